/* @precisions normal z -> s d c */
#include "magmablas/zblas1.h"

#include "api/zblas1.h"
#include "check.h"
#include "magma/report.h"

void magma_zaxpy(magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dx,
                 magma_int_t incx, magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const bool idle = n <= 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    magma_int_t status = MB_CHECK(MB_ANY, MB_ANY, dx || idle, MB_ANY, dy || idle, incy != 0, queue);
    if (!status && !idle)
        status =
            MB_SELECT(queue, mb_zaxpy_cuda, mb_zaxpy_host)(n, alpha, dx, incx, dy, incy, queue);
    mb_report(__func__, status);
}

void magma_zscal(magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex_ptr dx,
                 magma_int_t incx, magma_queue_t queue)
{
    magma_int_t status = MB_CHECK(MB_ANY, MB_ANY, dx || n <= 0, incx != 0, queue);
    if (!status && n > 0 && !MAGMA_Z_EQUAL(alpha, MAGMA_Z_ONE))
        status = MB_SELECT(queue, mb_zscal_cuda, mb_zscal_host)(n, alpha, dx, mb_abs(incx), queue);
    mb_report(__func__, status);
}

static magmaDoubleComplex dot(const char *routine, bool conjugate, magma_int_t n,
                              const magmaDoubleComplex *x, magma_int_t incx,
                              const magmaDoubleComplex *y, magma_int_t incy, magma_queue_t queue)
{
    magmaDoubleComplex result = MAGMA_Z_ZERO;
    magma_int_t status = MB_CHECK(MB_ANY, x || n <= 0, MB_ANY, y || n <= 0, MB_ANY, queue);
    if (!status && n > 0)
        status = MB_SELECT(queue, mb_zdotc_cuda, mb_zdotc_host)(conjugate, n, x, incx, y, incy,
                                                                &result, queue);
    return mb_report(routine, status) ? MAGMA_Z_NAN : result;
}

magmaDoubleComplex magma_zdotc(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                               magmaDoubleComplex_const_ptr dy, magma_int_t incy,
                               magma_queue_t queue)
{
    return dot(__func__, true, n, dx, incx, dy, incy, queue);
}

#if MAGMA_Z_IS_COMPLEX
magmaDoubleComplex magma_zdotu(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                               magmaDoubleComplex_const_ptr dy, magma_int_t incy,
                               magma_queue_t queue)
{
    return dot(__func__, false, n, dx, incx, dy, incy, queue);
}
#endif

magma_zreal_t magma_dznrm2(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                           magma_queue_t queue)
{
    magma_zreal_t result = 0;
    magma_int_t status = MB_CHECK(MB_ANY, dx || n <= 0, incx != 0, queue);
    if (!status && n > 0)
        status =
            MB_SELECT(queue, mb_dznrm2_cuda, mb_dznrm2_host)(n, dx, mb_abs(incx), &result, queue);
    return mb_report(__func__, status) ? NAN : result;
}
