/* Matrix products, with the meaning that BLAS gives them. The factors are
 * not read for alpha = 0, nor C for beta = 0.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = alpha op(A) op(B) + beta C, where op(A) is m x k and op(B) is k x n. */
MAGMA_EXTERN magma_int_t magma_zgemm(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                     magma_int_t n, magma_int_t k, magmaDoubleComplex alpha,
                                     magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                     magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                     magmaDoubleComplex beta, magmaDoubleComplex_ptr dC,
                                     magma_int_t lddc, magma_queue_t queue);
MAGMA_SPELLING(magmablas_zgemm, magma_zgemm);

/* C = alpha A B + beta C for MagmaLeft, or alpha B A + beta C, where C is m x n and A is symmetric,
 * given by its triangle uplo. */
typedef magma_int_t magma_zsymm_t(magma_side_t side, magma_uplo_t uplo, magma_int_t m,
                                  magma_int_t n, magmaDoubleComplex alpha,
                                  magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                  magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                                  magmaDoubleComplex beta, magmaDoubleComplex_ptr dC,
                                  magma_int_t lddc, magma_queue_t queue);
MAGMA_EXTERN magma_zsymm_t magma_zsymm;
MAGMA_SPELLING(magmablas_zsymm, magma_zsymm);

/* C = alpha op(A) op(A)^T + beta C on the triangle uplo, where op(A) is n x k. */
MAGMA_EXTERN magma_int_t magma_zsyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                     magma_int_t k, magmaDoubleComplex alpha,
                                     magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                     magmaDoubleComplex beta, magmaDoubleComplex_ptr dC,
                                     magma_int_t lddc, magma_queue_t queue);
MAGMA_SPELLING(magmablas_zsyrk, magma_zsyrk);

#if MAGMA_Z_IS_COMPLEX
/* As magma_zsymm, for a Hermitian A. */
MAGMA_EXTERN magma_zsymm_t magma_zhemm;
MAGMA_SPELLING(magmablas_zhemm, magma_zhemm);

/* C = alpha op(A) op(A)^H + beta C. The diagonal's imaginary parts are ignored and set to 0, unless
 * beta = 1 and there is nothing to add. */
MAGMA_EXTERN magma_int_t magma_zherk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                     magma_int_t k, magma_zreal_t alpha,
                                     magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                     magma_zreal_t beta, magmaDoubleComplex_ptr dC,
                                     magma_int_t lddc, magma_queue_t queue);
MAGMA_SPELLING(magmablas_zherk, magma_zherk);
#endif

/* B = alpha op(A)^-1 B for MagmaLeft, or alpha B op(A)^-1, where B is m x n and A is triangular. */
typedef magma_int_t magma_ztrsm_t(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                  magma_diag_t diag, magma_int_t m, magma_int_t n,
                                  magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                                  magma_int_t ldda, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                  magma_queue_t queue);
MAGMA_EXTERN magma_ztrsm_t magma_ztrsm;
MAGMA_SPELLING(magmablas_ztrsm, magma_ztrsm);

/* The same with op(A) in place of its inverse. */
MAGMA_EXTERN magma_ztrsm_t magma_ztrmm;
MAGMA_SPELLING(magmablas_ztrmm, magma_ztrmm);
