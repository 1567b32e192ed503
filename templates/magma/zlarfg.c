/* @precisions normal z -> s d c */
#include "magmablas/zlarfg.h"

#include "api/zlarfg.h"
#include "magma/report.h"

magma_int_t magmablas_zlarfg(magma_int_t n, magmaDoubleComplex_ptr dalpha,
                             magmaDoubleComplex_ptr dx, magma_int_t incx,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    return mb_report(__func__, mb_zlarfg(n, dalpha, dx, incx, dtau, queue));
}
MB_ALIAS(magmablas_zlarfg_q, magmablas_zlarfg);
