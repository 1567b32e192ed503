/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"

#include "magma/report.h"
#include "vbatched/zvbatched.h"

static magma_int_t multiply(magma_trans_t trans, const magma_int_t *m, const magma_int_t *n,
                            magmaDoubleComplex alpha, magmaDoubleComplex **dA,
                            const magma_int_t *ldda, magmaDoubleComplex **dx,
                            const magma_int_t *incx, magmaDoubleComplex beta,
                            magmaDoubleComplex **dy, const magma_int_t *incy, magma_int_t count,
                            magma_queue_t queue, mb_vbatched_form form)
{
    mb_zgemv_vbatched_args a = {
        count, 0,  0,    trans, alpha, beta, mb_zvbatched_of(dA, MagmaNoTrans, m, n, ldda),
        dx,    dy, incx, incy};
    const mb_size_rules rules = {{{2, MB_IS_SIZE, m, NULL},
                                  {3, MB_IS_SIZE, n, NULL},
                                  {6, MB_IS_LD, ldda, m},
                                  {8, MB_IS_INCREMENT, incx, NULL},
                                  {11, MB_IS_INCREMENT, incy, NULL}}};
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_blas_trans(trans), MB_FOR_MEMBERS(queue, m, count),
                        MB_FOR_MEMBERS(queue, n, count), MB_ANY, MB_FOR_MEMBERS(queue, dA, count),
                        MB_FOR_MEMBERS(queue, ldda, count), MB_FOR_MEMBERS(queue, dx, count),
                        MB_FOR_MEMBERS(queue, incx, count), MB_ANY,
                        MB_FOR_MEMBERS(queue, dy, count), MB_FOR_MEMBERS(queue, incy, count)));
    mb_check_sizes(&call, &rules, count, &form);
    a.max_m = form.max_m;
    a.max_n = form.max_n;
    if (count > 0)
        MB_RUN(&call, mb_zgemv_vbatched_cuda, mb_zgemv_vbatched_host, &a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgemv_vbatched(magma_trans_t trans, const magma_int_t *m,
                                     const magma_int_t *n, magmaDoubleComplex alpha,
                                     magmaDoubleComplex **dA, const magma_int_t *ldda,
                                     magmaDoubleComplex **dx, const magma_int_t *incx,
                                     magmaDoubleComplex beta, magmaDoubleComplex **dy,
                                     const magma_int_t *incy, magma_int_t count,
                                     magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(12, count >= 0, queue), true, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, multiply(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy,
                                        count, queue, form));
}

magma_int_t magmablas_zgemv_vbatched_nocheck(magma_trans_t trans, const magma_int_t *m,
                                             const magma_int_t *n, magmaDoubleComplex alpha,
                                             magmaDoubleComplex **dA, const magma_int_t *ldda,
                                             magmaDoubleComplex **dx, const magma_int_t *incx,
                                             magmaDoubleComplex beta, magmaDoubleComplex **dy,
                                             const magma_int_t *incy, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(12, count >= 0, queue), false, MB_UNKNOWN_SIZE,
                                   MB_UNKNOWN_SIZE};
    return mb_report(__func__, multiply(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy,
                                        count, queue, form));
}

magma_int_t magmablas_zgemv_vbatched_max(magma_trans_t trans, const magma_int_t *m,
                                         const magma_int_t *n, magmaDoubleComplex alpha,
                                         magmaDoubleComplex **dA, const magma_int_t *ldda,
                                         magmaDoubleComplex **dx, const magma_int_t *incx,
                                         magmaDoubleComplex beta, magmaDoubleComplex **dy,
                                         const magma_int_t *incy, magma_int_t count,
                                         magma_int_t max_m, magma_int_t max_n, magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(12, count >= 0, MB_ANY, MB_ANY, queue), true,
                                   max_m, max_n};
    return mb_report(__func__, multiply(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy,
                                        count, queue, form));
}

magma_int_t magmablas_zgemv_vbatched_max_nocheck(magma_trans_t trans, const magma_int_t *m,
                                                 const magma_int_t *n, magmaDoubleComplex alpha,
                                                 magmaDoubleComplex **dA, const magma_int_t *ldda,
                                                 magmaDoubleComplex **dx, const magma_int_t *incx,
                                                 magmaDoubleComplex beta, magmaDoubleComplex **dy,
                                                 const magma_int_t *incy, magma_int_t count,
                                                 magma_int_t max_m, magma_int_t max_n,
                                                 magma_queue_t queue)
{
    const mb_vbatched_form form = {MB_CHECK_FROM(12, count >= 0, MB_ANY, MB_ANY, queue), false,
                                   max_m, max_n};
    return mb_report(__func__, multiply(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy,
                                        count, queue, form));
}
