/* @precisions normal z -> s d c */
#include "magmablas/zlarft.h"

#include "api/zlarft.h"
#include "magma/report.h"

magma_int_t magmablas_zlarft(magma_direct_t direct, magma_storev_t storev, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                             magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dT,
                             magma_int_t lddt, magma_queue_t queue)
{
    return mb_report(__func__, mb_zlarft(direct, storev, n, k, dV, lddv, dtau, dT, lddt, queue));
}
