/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = op(H) C (MagmaLeft) or C op(H) (MagmaRight) for the m x n matrix C and the block H of k
 * reflectors that magmablas_zlarft describes. Here V must hold its ones and zeros. Only T's
 * triangle is read. trans is MagmaNoTrans or MagmaConjTrans, or for real data also MagmaTrans.
 * dwork is ldwork x k, with ldwork >= n (MagmaLeft) or m (MagmaRight). */
typedef magma_int_t magma_zlarfb_gpu_t(
    magma_side_t side, magma_trans_t trans, magma_direct_t direct, magma_storev_t storev,
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
    magmaDoubleComplex_const_ptr dT, magma_int_t lddt, magmaDoubleComplex_ptr dC, magma_int_t lddc,
    magmaDoubleComplex_ptr dwork, magma_int_t ldwork, magma_queue_t queue);
MAGMA_EXTERN magma_zlarfb_gpu_t magma_zlarfb_gpu;
MAGMA_SPELLING(magma_zlarfb_gpu_q, magma_zlarfb_gpu);
