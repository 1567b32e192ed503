/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"
#if MAGMA_Z_IS_COMPLEX
#include "magmablas/zher2k_vbatched.h"
#endif

#include "blas/zsyr2k.h"
#include "magma/report.h"
#include "vbatched/zvbatched.h"

static magma_int_t update(bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                          const magma_int_t *n, const magma_int_t *k, magmaDoubleComplex alpha,
                          magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
                          magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
                          magmaDoubleComplex beta, magmaDoubleComplex **dC, const magma_int_t *lddc,
                          magma_int_t count, magma_queue_t queue, mb_vbatched_form form)
{
    const magma_trans_t opposite =
        trans == MagmaNoTrans ? mb_zsyr2k_transposition(hermitian) : MagmaNoTrans;
    mb_zgemm_vbatched_args a = {count,
                                0,
                                0,
                                uplo,
                                trans,
                                opposite,
                                true,
                                hermitian,
                                alpha,
                                beta,
                                mb_zvbatched_of(dA, trans, n, k, ldda),
                                mb_zvbatched_of(dB, trans, n, k, lddb),
                                mb_zvbatched_of(dC, MagmaNoTrans, n, n, lddc)};
    const mb_size_rules rules = {{{3, MB_IS_SIZE, n, NULL},
                                  {4, MB_IS_SIZE, k, NULL},
                                  {7, MB_IS_LD, ldda, a.A.m},
                                  {9, MB_IS_LD, lddb, a.B.m},
                                  {12, MB_IS_LD, lddc, n}}};
    mb_call call = mb_call_begin(
        queue,
        MB_CHECK(mb_is_triangle(uplo), mb_zsyr2k_takes(trans, hermitian),
                 MB_FOR_MEMBERS(queue, n, count), MB_FOR_MEMBERS(queue, k, count), MB_ANY,
                 MB_FOR_MEMBERS(queue, dA, count), MB_FOR_MEMBERS(queue, ldda, count),
                 MB_FOR_MEMBERS(queue, dB, count), MB_FOR_MEMBERS(queue, lddb, count), MB_ANY,
                 MB_FOR_MEMBERS(queue, dC, count), MB_FOR_MEMBERS(queue, lddc, count)));
    mb_check_sizes(&call, &rules, count, &form);
    a.max_m = a.max_n = form.max_m;
    if (count > 0)
        MB_RUN(&call, mb_zgemm_vbatched_cuda, mb_zgemm_vbatched_host, &a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zsyr2k_vbatched(magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n,
                                      const magma_int_t *k, magmaDoubleComplex alpha,
                                      magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
                                      magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
                                      magmaDoubleComplex beta, magmaDoubleComplex **dC,
                                      const magma_int_t *lddc, magma_int_t count,
                                      magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, queue), true, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, update(false, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC,
                                      lddc, count, queue, form));
}

magma_int_t magmablas_zsyr2k_vbatched_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, queue), false, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, update(false, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC,
                                      lddc, count, queue, form));
}

magma_int_t magmablas_zsyr2k_vbatched_max(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, MB_ANY, MB_ANY, queue), true,
                                   max_n, max_k};
    return mb_report(__func__, update(false, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC,
                                      lddc, count, queue, form));
}

magma_int_t magmablas_zsyr2k_vbatched_max_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magmaDoubleComplex beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, MB_ANY, MB_ANY, queue), false,
                                   max_n, max_k};
    return mb_report(__func__, update(false, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC,
                                      lddc, count, queue, form));
}

#if MAGMA_Z_IS_COMPLEX
magma_int_t magmablas_zher2k_vbatched(magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n,
                                      const magma_int_t *k, magmaDoubleComplex alpha,
                                      magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
                                      magmaDoubleComplex const *const *dB, const magma_int_t *lddb,
                                      magma_zreal_t beta, magmaDoubleComplex **dC,
                                      const magma_int_t *lddc, magma_int_t count,
                                      magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, queue), true, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, update(true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                                      MAGMA_Z_MAKE(beta, 0), dC, lddc, count, queue, form));
}

magma_int_t magmablas_zher2k_vbatched_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, queue), false, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, update(true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                                      MAGMA_Z_MAKE(beta, 0), dC, lddc, count, queue, form));
}

magma_int_t magmablas_zher2k_vbatched_max(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, MB_ANY, MB_ANY, queue), true,
                                   max_n, max_k};
    return mb_report(__func__, update(true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                                      MAGMA_Z_MAKE(beta, 0), dC, lddc, count, queue, form));
}

magma_int_t magmablas_zher2k_vbatched_max_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(13, count >= 0, MB_ANY, MB_ANY, queue), false,
                                   max_n, max_k};
    return mb_report(__func__, update(true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                                      MAGMA_Z_MAKE(beta, 0), dC, lddc, count, queue, form));
}
#endif
