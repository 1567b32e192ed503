/* @precisions normal z -> s d c */
#include "magmablas/zungqr.h"

#include "api/zungqr.h"
#include "magma/report.h"

magma_int_t magmablas_zungqr(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dtau,
                             magma_queue_t queue)
{
    return mb_report(__func__, mb_zungqr(m, n, k, dA, ldda, dtau, queue));
}
