/* Products with a symmetric or triangular matrix, on the terms of zblas.h.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"

/* C = alpha A B + beta C, or alpha B A + beta C, for a symmetric or Hermitian A. */
typedef void mb_zsymm_t(mb_call *call, bool hermitian, magma_side_t side, magma_uplo_t uplo,
                        magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B,
                        magmaDoubleComplex beta, mb_zmatrix C);
MAGMA_EXTERN mb_zsymm_t mb_zsymm;
MAGMA_EXTERN mb_zsymm_t mb_zsymm_cuda;
MAGMA_EXTERN mb_zsymm_t mb_zsymm_host;

/* On the GPU, from the left, for few columns. It takes up to this many C in scratch memory.
 * `has_equal_rows` is NULL, or a flag on the device that B has many. The roundings of equal terms
 * add up, so it then sums each tile by itself, which is slower. With a flag, an element's
 * two parts may share their error. */
#define MB_SYMM_MOST_SHARES 16
MAGMA_EXTERN bool mb_zsymm_thin_fits(const mb_call *call);
MAGMA_EXTERN void mb_zsymm_thin(mb_call *call, bool hermitian, magma_uplo_t uplo,
                                magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B,
                                magmaDoubleComplex beta, mb_zmatrix C, const int *has_equal_rows);

/* Likewise C = A B or A^H B, for a general A that is not empty, and with a flag. */
MAGMA_EXTERN void mb_zmatmul_thin(mb_call *call, bool adjoint, mb_zmatrix A, mb_zmatrix B,
                                  mb_zmatrix C, const int *has_equal_rows);

/* C = alpha op(A) op(A)^T + beta C. With `hermitian` it is op(A)^H, and the scalars are real. */
typedef void mb_zsyrk_t(mb_call *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                        magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                        mb_zmatrix C);
MAGMA_EXTERN mb_zsyrk_t mb_zsyrk;
MAGMA_EXTERN mb_zsyrk_t mb_zsyrk_cuda;
MAGMA_EXTERN mb_zsyrk_t mb_zsyrk_host;

/* For MB_TRY_CUDA: the first columns C of a lower triangle lose their part of A A^H, or the first
 * rows of an upper one theirs of A^H A. */
MAGMA_EXTERN bool mb_zsyrk_columns_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A,
                                        mb_zmatrix C);

/* trmm multiplies B from one side by alpha op(A), for a triangular A, and trsm by alpha op(A)^-1.
 * Both take any stacks, for which trmm takes scratch memory for a copy of A and of B. */
typedef void mb_ztrsm_t(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                        magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B);
MAGMA_EXTERN mb_ztrsm_t mb_ztrsm;
MAGMA_EXTERN mb_ztrsm_t mb_ztrmm;
MAGMA_EXTERN mb_ztrsm_t mb_ztrmm_cuda;
MAGMA_EXTERN mb_ztrsm_t mb_ztrmm_host;
