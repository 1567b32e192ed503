/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Updates the triangle uplo of a symmetric n x n matrix:
 *     C = alpha A B^T + alpha B A^T + beta C    for MagmaNoTrans, with A and B n x k;
 *     C = alpha A^T B + alpha B^T A + beta C    for MagmaTrans, with A and B k x n.
 * The real variants take MagmaConjTrans for MagmaTrans. With k = 0, C is still scaled. */
typedef magma_int_t magma_zsyr2k_t(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                   magma_int_t k, magmaDoubleComplex alpha,
                                   magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                   magmaDoubleComplex beta, magmaDoubleComplex_ptr dC,
                                   magma_int_t lddc, magma_queue_t queue);
MAGMA_EXTERN magma_zsyr2k_t magmablas_zsyr2k;
MAGMA_SPELLING(magmablas_zsyr2k_q, magmablas_zsyr2k);
MAGMA_SPELLING(magma_zsyr2k, magmablas_zsyr2k);
