/* @precisions normal z -> s d c */
#include "magmablas/zblas1.h"

#include "blas/izamax.h"
#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"

void magma_zaxpy(magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dx,
                 magma_int_t incx, magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    const bool idle = n <= 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ANY, MB_ARRAY(queue, dx, idle), MB_ANY,
                                                 MB_ARRAY(queue, dy, idle), incy != 0, queue));
    if (!idle)
        MB_RUN(&call, mb_zaxpy_cuda, mb_zaxpy_host, alpha, mb_zvector_of(dx, n, incx),
               mb_zvector_of(dy, n, incy));
    mb_report(__func__, mb_call_end(&call));
}

void magma_zscal(magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex_ptr dx,
                 magma_int_t incx, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(MB_ANY, MB_ANY, MB_ARRAY(queue, dx, n <= 0), incx != 0, queue));
    if (n > 0 && !MAGMA_Z_EQUAL(alpha, MAGMA_Z_ONE))
        MB_RUN(&call, mb_zscal_cuda, mb_zscal_host, alpha, mb_zvector_of(dx, n, mb_abs(incx)));
    mb_report(__func__, mb_call_end(&call));
}

void magma_zcopy(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                 magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ARRAY(queue, dx, n <= 0), MB_ANY,
                                                 MB_ARRAY(queue, dy, n <= 0), incy != 0, queue));
    if (n > 0)
        MB_RUN(&call, mb_zcopy_cuda, mb_zcopy_host, mb_zvector_of(dx, n, incx),
               mb_zvector_of(dy, n, incy));
    mb_report(__func__, mb_call_end(&call));
}

void magma_zswap(magma_int_t n, magmaDoubleComplex_ptr dx, magma_int_t incx,
                 magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ARRAY(queue, dx, n <= 0), incx != 0,
                                                 MB_ARRAY(queue, dy, n <= 0), incy != 0, queue));
    if (n > 0)
        MB_RUN(&call, mb_zswap_cuda, mb_zswap_host, mb_zvector_of(dx, n, incx),
               mb_zvector_of(dy, n, incy));
    mb_report(__func__, mb_call_end(&call));
}

static magmaDoubleComplex dot(const char *routine, bool conjugate, magma_int_t n,
                              const magmaDoubleComplex *x, magma_int_t incx,
                              const magmaDoubleComplex *y, magma_int_t incy, magma_queue_t queue)
{
    magmaDoubleComplex result = MAGMA_Z_ZERO;
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ARRAY(queue, x, n <= 0), MB_ANY,
                                                 MB_ARRAY(queue, y, n <= 0), MB_ANY, queue));
    if (n > 0)
        MB_RUN(&call, mb_zdotc_cuda, mb_zdotc_host, conjugate, mb_zvector_of(x, n, incx),
               mb_zvector_of(y, n, incy), &result);
    return mb_report(routine, mb_call_end(&call)) ? MAGMA_Z_NAN : result;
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
    mb_call call =
        mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ARRAY(queue, dx, n <= 0), incx != 0, queue));
    if (n > 0)
        MB_RUN(&call, mb_dznrm2_cuda, mb_dznrm2_host, mb_zvector_of(dx, n, mb_abs(incx)), &result);
    return mb_report(__func__, mb_call_end(&call)) ? NAN : result;
}

magma_int_t magma_izamax(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                         magma_queue_t queue)
{
    int64_t place = 0;
    const bool idle = n <= 0 || incx <= 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ANY, MB_ARRAY(queue, dx, idle), MB_ANY, queue));
    if (!idle)
        MB_RUN(&call, mb_izamax_cuda, mb_izamax_host, mb_zvector_of(dx, n, incx), &place);
    return mb_report(__func__, mb_call_end(&call)) ? 0 : (magma_int_t)place;
}
