/* @precisions normal z -> s d c */
#include "magmablas/zunmtr.h"

#include "api/zunmtr.h"
#include "magma/report.h"

magma_int_t magmablas_zunmtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                             magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dtau,
                             magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    return mb_report(__func__, mb_zunmtr(side, uplo, trans, m, n, dA, ldda, dtau, dC, lddc, queue));
}
