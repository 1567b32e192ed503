/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = op(Q) C (MagmaLeft) or C op(Q) (MagmaRight) for the m x n matrix C, where Q is the product of
 * the first k reflectors that magmablas_zgeqrf left in A and tau. A has m rows (MagmaLeft) or n
 * (MagmaRight), at least k, and is read only below its diagonal. trans is MagmaNoTrans or
 * MagmaConjTrans, or for real data also MagmaTrans. */
MAGMA_EXTERN magma_int_t magmablas_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m,
                                          magma_int_t n, magma_int_t k,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_const_ptr dtau,
                                          magmaDoubleComplex_ptr dC, magma_int_t lddc,
                                          magma_queue_t queue);
