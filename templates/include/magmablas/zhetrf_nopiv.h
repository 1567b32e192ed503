/* Symmetric and Hermitian systems without pivoting, for matrices that need none, such as
 * quasi-definite ones. On others the factors may be inaccurate, or overflow. The drivers take no
 * queue, wait, and return *info.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = L D L^T for MagmaLower, or U^T D U for MagmaUpper. D is diagonal, and is stored in place of
 * the triangle's ones. *info = i > 0 says that D(i, i) is the first pivot that is exactly zero. The
 * factorization goes on, and is still that of A if only zeros had to be divided by such pivots. */
MAGMA_EXTERN magma_int_t magma_zsytrf_nopiv_gpu(magma_uplo_t uplo, magma_int_t n,
                                                magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                magma_int_t *info);

/* Solves A X = B with the factors of magma_zsytrf_nopiv_gpu, by plain substitution. A zero pivot
 * gives NaN. */
MAGMA_EXTERN magma_int_t magma_zsytrs_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                                magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                                magma_int_t *info);

#if MAGMA_Z_IS_COMPLEX
/* As magma_zsytrf_nopiv_gpu, for a Hermitian A = L D L^H or U^H D U. The diagonal's imaginary parts
 * are ignored and set to 0. */
MAGMA_EXTERN magma_int_t magma_zhetrf_nopiv_gpu(magma_uplo_t uplo, magma_int_t n,
                                                magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                magma_int_t *info);

/* As magma_zsytrs_nopiv_gpu, with the factors of a Hermitian A. */
MAGMA_EXTERN magma_int_t magma_zhetrs_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                                magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                                magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                                magma_int_t *info);
#endif

/* Counts the signs of the real parts on the diagonal. For the factors of a real symmetric or a
 * Hermitian matrix, those are the signs of its eigenvalues. NaN counts as zero. It does not wait.
 * @param dneig [out] three numbers: how many are positive, negative and zero */
MAGMA_EXTERN magma_int_t magmablas_zdiinertia(magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                              magma_int_t ldda, int *dneig, magma_queue_t queue);
