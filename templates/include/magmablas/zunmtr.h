/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = op(Q) C (MagmaLeft) or C op(Q) (MagmaRight) for the m x n matrix C, with the Q that
 * magmablas_zhetrd left in A and tau for the same uplo. A has order m (MagmaLeft) or n
 * (MagmaRight), and T's elements in it are not read. trans is MagmaNoTrans or MagmaConjTrans, or
 * for real data also MagmaTrans. */
MAGMA_EXTERN magma_int_t magmablas_zunmtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                          magma_int_t m, magma_int_t n,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_const_ptr dtau,
                                          magmaDoubleComplex_ptr dC, magma_int_t lddc,
                                          magma_queue_t queue);
