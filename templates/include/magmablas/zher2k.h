/* @precisions normal z -> c */
#pragma once

#include "magma_types.h"

/* Updates the triangle uplo of a Hermitian n x n matrix:
 *     C = alpha A B^H + conj(alpha) B A^H + beta C    for MagmaNoTrans, with A and B n x k;
 *     C = alpha A^H B + conj(alpha) B^H A + beta C    for MagmaConjTrans, with A and B k x n.
 * The diagonal's imaginary parts are ignored and set to 0. As in reference BLAS, a call with
 * beta = 1 and nothing to add (alpha = 0 or k = 0) does not touch C at all. */
typedef magma_int_t magma_zher2k_t(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                   magma_int_t k, magmaDoubleComplex alpha,
                                   magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                   magma_zreal_t beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                                   magma_queue_t queue);
MAGMA_EXTERN magma_zher2k_t magmablas_zher2k;
MAGMA_SPELLING(magmablas_zher2k_q, magmablas_zher2k);
MAGMA_SPELLING(magma_zher2k, magmablas_zher2k);
