/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"

#include "magma/report.h"
#include "vbatched/zvbatched.h"

/* `skipped` arguments come before m. */
static magma_int_t solve(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA,
                         magma_diag_t diag, const magma_int_t *m, const magma_int_t *n,
                         magmaDoubleComplex alpha, magmaDoubleComplex **dA, const magma_int_t *ldda,
                         magmaDoubleComplex **dB, const magma_int_t *lddb, magma_int_t count,
                         magma_queue_t queue, mb_vbatched_form form, int skipped)
{
    const magma_int_t *order = side == MagmaLeft ? m : n;
    mb_ztrsm_vbatched_args a = {
        count,
        0,
        0,
        {.side = side, .uplo = uplo, .trans = transA, .diag = diag, .alpha = alpha},
        mb_zvbatched_of(dA, MagmaNoTrans, order, order, ldda),
        mb_zvbatched_of(dB, MagmaNoTrans, m, n, lddb)};
    const mb_size_rules rules = {{{5 + skipped, MB_IS_SIZE, m, NULL},
                                  {6 + skipped, MB_IS_SIZE, n, NULL},
                                  {9 + skipped, MB_IS_LD, ldda, order},
                                  {11 + skipped, MB_IS_LD, lddb, m}}};
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_side(side), mb_is_triangle(uplo),
                                                 mb_is_blas_trans(transA), mb_is_diag(diag)));
    mb_note(&call,
            MB_CHECK_FROM(5 + skipped, MB_FOR_MEMBERS(queue, m, count),
                          MB_FOR_MEMBERS(queue, n, count), MB_ANY, MB_FOR_MEMBERS(queue, dA, count),
                          MB_FOR_MEMBERS(queue, ldda, count), MB_FOR_MEMBERS(queue, dB, count),
                          MB_FOR_MEMBERS(queue, lddb, count)));
    mb_check_sizes(&call, &rules, count, &form);
    a.max_m = form.max_m;
    a.max_n = form.max_n;
    if (count > 0)
        MB_RUN(&call, mb_ztrsm_vbatched_cuda, mb_ztrsm_vbatched_host, &a);
    return mb_call_end(&call);
}

magma_int_t magmablas_ztrsm_vbatched(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA,
                                     magma_diag_t diag, const magma_int_t *m, const magma_int_t *n,
                                     magmaDoubleComplex alpha, magmaDoubleComplex **dA,
                                     const magma_int_t *ldda, magmaDoubleComplex **dB,
                                     const magma_int_t *lddb, magma_int_t count,
                                     magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(12, count >= 0, queue), true, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, solve(side, uplo, transA, diag, m, n, alpha, dA, ldda, dB, lddb,
                                     count, queue, form, 0));
}

magma_int_t magmablas_ztrsm_vbatched_max(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA,
                                         magma_diag_t diag, magma_int_t max_m, magma_int_t max_n,
                                         const magma_int_t *m, const magma_int_t *n,
                                         magmaDoubleComplex alpha, magmaDoubleComplex **dA,
                                         const magma_int_t *ldda, magmaDoubleComplex **dB,
                                         const magma_int_t *lddb, magma_int_t count,
                                         magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, queue), true, max_m, max_n};
    return mb_report(__func__, solve(side, uplo, transA, diag, m, n, alpha, dA, ldda, dB, lddb,
                                     count, queue, form, 2));
}

magma_int_t magmablas_ztrsm_vbatched_max_nocheck(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
    magma_int_t max_m, magma_int_t max_n, const magma_int_t *m, const magma_int_t *n,
    magmaDoubleComplex alpha, magmaDoubleComplex **dA, const magma_int_t *ldda,
    magmaDoubleComplex **dB, const magma_int_t *lddb, magma_int_t count, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, queue), false, max_m, max_n};
    return mb_report(__func__, solve(side, uplo, transA, diag, m, n, alpha, dA, ldda, dB, lddb,
                                     count, queue, form, 2));
}
