/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"

#include "magma/report.h"
#include "vbatched/zvbatched.h"

static magma_int_t multiply(magma_trans_t transA, magma_trans_t transB, const magma_int_t *m,
                            const magma_int_t *n, const magma_int_t *k, magmaDoubleComplex alpha,
                            magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
                            magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
                            magmaDoubleComplex beta, magmaDoubleComplex **dC,
                            const magma_int_t *lddc, magma_int_t count, magma_queue_t queue,
                            mb_vbatched_form form)
{
    mb_zgemm_vbatched_args a = {count,
                                0,
                                0,
                                MagmaFull,
                                transA,
                                transB,
                                false,
                                false,
                                alpha,
                                beta,
                                mb_zvbatched_of(dA, transA, m, k, ldda),
                                mb_zvbatched_of(dB, transB, k, n, lddb),
                                mb_zvbatched_of(dC, MagmaNoTrans, m, n, lddc)};
    const mb_size_rules rules = {{{3, MB_IS_SIZE, m, NULL},
                                  {4, MB_IS_SIZE, n, NULL},
                                  {5, MB_IS_SIZE, k, NULL},
                                  {8, MB_IS_LD, ldda, a.A.m},
                                  {10, MB_IS_LD, lddb, a.B.m},
                                  {13, MB_IS_LD, lddc, m}}};
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_blas_trans(transA), mb_is_blas_trans(transB),
                        MB_FOR_MEMBERS(queue, m, count), MB_FOR_MEMBERS(queue, n, count),
                        MB_FOR_MEMBERS(queue, k, count), MB_ANY, MB_FOR_MEMBERS(queue, dA, count),
                        MB_FOR_MEMBERS(queue, ldda, count), MB_FOR_MEMBERS(queue, dB, count),
                        MB_FOR_MEMBERS(queue, lddb, count), MB_ANY,
                        MB_FOR_MEMBERS(queue, dC, count), MB_FOR_MEMBERS(queue, lddc, count)));
    mb_check_sizes(&call, &rules, count, &form);
    a.max_m = form.max_m;
    a.max_n = form.max_n;
    if (count > 0)
        MB_RUN(&call, mb_zgemm_vbatched_cuda, mb_zgemm_vbatched_host, &a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgemm_vbatched(magma_trans_t transA, magma_trans_t transB,
                                     const magma_int_t *m, const magma_int_t *n,
                                     const magma_int_t *k, magmaDoubleComplex alpha,
                                     magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
                                     magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
                                     magmaDoubleComplex beta, magmaDoubleComplex **dC,
                                     const magma_int_t *lddc, magma_int_t count,
                                     magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, queue), true, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, multiply(transA, transB, m, n, k, alpha, dA, ldda, dB, lddb, beta,
                                        dC, lddc, count, queue, form));
}

magma_int_t magmablas_zgemm_vbatched_nocheck(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, queue), false, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, multiply(transA, transB, m, n, k, alpha, dA, ldda, dB, lddb, beta,
                                        dC, lddc, count, queue, form));
}

magma_int_t magmablas_zgemm_vbatched_max(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_int_t max_m, magma_int_t max_n, magma_int_t max_k, magma_queue_t queue)
{
    (void)max_k;
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, MB_ANY, MB_ANY, MB_ANY, queue),
                                   true, max_m, max_n};
    return mb_report(__func__, multiply(transA, transB, m, n, k, alpha, dA, ldda, dB, lddb, beta,
                                        dC, lddc, count, queue, form));
}

magma_int_t magmablas_zgemm_vbatched_max_nocheck(
    magma_trans_t transA, magma_trans_t transB, const magma_int_t *m, const magma_int_t *n,
    const magma_int_t *k, magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA,
    const magma_int_t *ldda, magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
    magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count,
    magma_int_t max_m, magma_int_t max_n, magma_int_t max_k, magma_queue_t queue)
{
    (void)max_k;
    const mb_vbatched_form form = {MB_CHECK_FROM(14, count >= 0, MB_ANY, MB_ANY, MB_ANY, queue),
                                   false, max_m, max_n};
    return mb_report(__func__, multiply(transA, transB, m, n, k, alpha, dA, ldda, dB, lddb, beta,
                                        dC, lddc, count, queue, form));
}
