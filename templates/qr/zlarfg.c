/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zlarfg.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

magma_int_t magmablas_zlarfg(magma_int_t n, magmaDoubleComplex_ptr dalpha,
                             magmaDoubleComplex_ptr dx, magma_int_t incx,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(n >= 0, MB_ARRAY(queue, dalpha, n == 0),
                                                 MB_ARRAY(queue, dx, n <= 1), incx != 0,
                                                 MB_ARRAY(queue, dtau, false), queue));
    /* Every element of x is treated alike, so their order does not matter. */
    if (n > 0)
        MB_RUN(&call, mb_zlarfg_cuda, mb_zlarfg_host, dalpha,
               mb_zvector_of(dx, n - 1, mb_abs(incx)), dtau);
    else
        mb_zlaset(&call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, mb_zmatrix_of(dtau, 1, 1, 1));
    return mb_report(__func__, mb_call_end(&call));
}
