/* @precisions normal z -> s d c */
#include "magmablas/zlarfb.h"

#include "api/zlarfb.h"
#include "magma/report.h"

magma_int_t magma_zlarfb_gpu(magma_side_t side, magma_trans_t trans, magma_direct_t direct,
                             magma_storev_t storev, magma_int_t m, magma_int_t n, magma_int_t k,
                             magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                             magmaDoubleComplex_const_ptr dT, magma_int_t lddt,
                             magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magmaDoubleComplex_ptr dwork, magma_int_t ldwork, magma_queue_t queue)
{
    const mb_zlarfb_args args = {side, trans, storev, m, n, k, dV, lddv, dT, lddt, dC, lddc};
    return mb_report(__func__, mb_zlarfb_gpu(&args, direct, dwork, ldwork, queue));
}
MB_ALIAS(magma_zlarfb_gpu_q, magma_zlarfb_gpu);
