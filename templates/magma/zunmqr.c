/* @precisions normal z -> s d c */
#include "magmablas/zunmqr.h"

#include "api/zunmqr.h"
#include "magma/report.h"

magma_int_t magmablas_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                             magma_int_t lddc, magma_queue_t queue)
{
    return mb_report(__func__, mb_zunmqr(side, trans, m, n, k, dA, ldda, dtau, dC, lddc, queue));
}
