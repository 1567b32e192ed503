/* @precisions normal z -> s d c */
#include "magmablas/zlarf.h"

#include "api/zlarf.h"
#include "magma/report.h"

magma_int_t magmablas_zlarf(magma_side_t side, magma_int_t m, magma_int_t n,
                            magmaDoubleComplex_const_ptr dv, magma_int_t incv,
                            magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                            magma_int_t lddc, magma_queue_t queue)
{
    const mb_zlarf_args args = {side, m, n, dv, incv, dtau, dC, lddc, .conjugate_tau = false};
    return mb_report(__func__, mb_zlarf(&args, queue));
}

magma_int_t magma_zlarf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dv,
                            magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                            magma_int_t lddc, magma_queue_t queue)
{
    return mb_report(__func__, mb_zlarf_gpu(m, n, dv, dtau, dC, lddc, queue, false));
}

magma_int_t magma_zlarf_sm(magma_int_t m, magma_int_t n, magmaDoubleComplex *dv,
                           magmaDoubleComplex *dtau, magmaDoubleComplex *dC, magma_int_t lddc,
                           magma_queue_t queue)
{
    return mb_report(__func__, mb_zlarf_gpu(m, n, dv, dtau, dC, lddc, queue, true));
}
