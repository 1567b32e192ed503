/* The back ends' vector operations, for n > 0. Pointers are BLAS's: the lowest address.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef magma_int_t mb_zaxpy_t(int64_t n, magmaDoubleComplex alpha, const magmaDoubleComplex *x,
                               int64_t incx, magmaDoubleComplex *y, int64_t incy,
                               magma_queue_t queue);
typedef magma_int_t mb_zscal_t(int64_t n, magmaDoubleComplex alpha, magmaDoubleComplex *x,
                               int64_t incx, magma_queue_t queue);
typedef magma_int_t mb_zdotc_t(bool conjugate, int64_t n, const magmaDoubleComplex *x, int64_t incx,
                               const magmaDoubleComplex *y, int64_t incy,
                               magmaDoubleComplex *result, magma_queue_t queue);
typedef magma_int_t mb_dznrm2_t(int64_t n, const magmaDoubleComplex *x, int64_t incx,
                                magma_zreal_t *result, magma_queue_t queue);

MAGMA_EXTERN mb_zaxpy_t mb_zaxpy_cuda;
MAGMA_EXTERN mb_zaxpy_t mb_zaxpy_host;
MAGMA_EXTERN mb_zscal_t mb_zscal_cuda; /* incx > 0 */
MAGMA_EXTERN mb_zscal_t mb_zscal_host; /* incx > 0 */
MAGMA_EXTERN mb_zdotc_t mb_zdotc_cuda;
MAGMA_EXTERN mb_zdotc_t mb_zdotc_host;
MAGMA_EXTERN mb_dznrm2_t mb_dznrm2_cuda; /* incx > 0 */
MAGMA_EXTERN mb_dznrm2_t mb_dznrm2_host; /* incx > 0 */
