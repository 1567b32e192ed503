/* Products, copies and scalings for the other families. Arguments are not checked, sizes are those
 * of the views, and any may be 0, except in a leaf. Entries take any stacks, with as many
 * members in each view.
 * @precisions normal z -> s d c */
#pragma once

#include "options.h"
#include "stack.h"

/* C = alpha op(A) op(B) + beta C, by cuBLAS, cuda/zpacked.h or OpenBLAS. */
typedef void mb_zmatmul_t(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                          magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B,
                          magmaDoubleComplex beta, mb_zmatrix C);
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul;
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul_cuda;
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul_whole; /* on the GPU, and not in parts */
MAGMA_EXTERN mb_zmatmul_t mb_zmatmul_host;

/* Its arguments, for work on part of a stack. */
typedef struct {
    magma_trans_t transa, transb;
    magmaDoubleComplex alpha, beta;
    mb_zmatrix A, B, C;
} mb_zmatmul_args;

/* Whether a product with these two factors is zero, so that the others are not read. */
static inline bool mb_zmatmul_is_zero(magmaDoubleComplex alpha, mb_zmatrix A)
{
    return A.m == 0 || A.n == 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
}

/* On the GPU, one plain product as a sum over parts of `length` terms, which it keeps in scratch
 * memory. cuBLAS adds all of an element's terms in one chain. */
MAGMA_EXTERN void mb_zmatmul_in_parts(mb_call *call, const mb_zmatmul_args *p, int64_t length);

/* C -= A B, for a chain of steps in which cuBLAS's longer start would count. The leaf takes only a
 * little work, and returns whether it has. */
MAGMA_EXTERN void mb_zmatmul_subtract(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C);
MAGMA_EXTERN bool mb_zmatmul_subtract_cuda(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C);
/* The same for any single C of 1 to 2^20 columns, while the kernel before still runs. That must
 * have called await_inputs_for_both(), and must leave these matrices alone. */
MAGMA_EXTERN void mb_zmatmul_subtract_beside_cuda(mb_call *call, mb_zmatrix A, mb_zmatrix B,
                                                  mb_zmatrix C);

/* Copies a triangle, or with MagmaFull all, of A to B. */
MAGMA_EXTERN void mb_zlacpy(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B);
/* The same, but not for members whose info is set. That is in the queue's memory, or NULL. */
typedef void mb_zlacpy_t(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                         mb_zmatrix B);
MAGMA_EXTERN mb_zlacpy_t mb_zlacpy_unless;
MAGMA_EXTERN mb_zlacpy_t mb_zlacpy_cuda;
MAGMA_EXTERN mb_zlacpy_t mb_zlacpy_host;

/* For a leaf that takes only plain arrays, in the chunks of mb_one_by_one. Only kernels can follow
 * an array of pointers, so such a member is copied to scratch memory, and a result is put back.
 * So is a matrix whose stride aligns the members differently, since cuBLAS chooses its kernel, and
 * so the bits, by that. A larger chunk stays where it is. */
MAGMA_EXTERN mb_zmatrix mb_zmatrix_plain(mb_call *call, mb_zmatrix A, mb_chunk chunk);
MAGMA_EXTERN mb_zvector mb_zvector_plain(mb_call *call, mb_zvector x, mb_chunk chunk);
MAGMA_EXTERN void mb_zmatrix_put_back(mb_call *call, magma_uplo_t uplo, mb_zmatrix plain,
                                      mb_zmatrix A, mb_chunk chunk);
MAGMA_EXTERN void mb_zvector_put_back(mb_call *call, mb_zvector plain, mb_zvector x,
                                      mb_chunk chunk);

typedef void mb_zlaset_t(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
                         magmaDoubleComplex diag, mb_zmatrix A);
MAGMA_EXTERN mb_zlaset_t mb_zlaset;
MAGMA_EXTERN mb_zlaset_t mb_zlaset_cuda;
MAGMA_EXTERN mb_zlaset_t mb_zlaset_host;

/* z = beta y, which is all that is left of a product when alpha is 0. y is not read for beta = 0,
 * and z may be y. */
typedef void mb_zrescale_t(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z);
MAGMA_EXTERN mb_zrescale_t mb_zrescale;
MAGMA_EXTERN mb_zrescale_t mb_zrescale_cuda;
MAGMA_EXTERN mb_zrescale_t mb_zrescale_host;

/* Likewise C = beta C, on a triangle or a full matrix. With `hermitian`, beta is real, and the
 * diagonal's imaginary parts are ignored and set to 0. */
typedef void mb_ztrscale_t(mb_call *call, magma_uplo_t uplo, bool hermitian,
                           magmaDoubleComplex beta, mb_zmatrix C);
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale;
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale_cuda;
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale_host;
/* For beta = 1 it does not touch C, like a product of BLAS that has nothing to add. */
MAGMA_EXTERN mb_ztrscale_t mb_ztrscale_unless_one;
/* Sets the imaginary parts of the diagonal to 0. */
MAGMA_EXTERN void mb_ztrscale_real_diagonal_cuda(mb_call *call, mb_zmatrix C);

/* B = alpha A + beta B. A is not read for alpha = 0, nor B for beta = 0. */
typedef void mb_zgeadd_t(mb_call *call, magmaDoubleComplex alpha, mb_zmatrix A,
                         magmaDoubleComplex beta, mb_zmatrix B);
MAGMA_EXTERN mb_zgeadd_t mb_zgeadd;
MAGMA_EXTERN mb_zgeadd_t mb_zgeadd_cuda;
MAGMA_EXTERN mb_zgeadd_t mb_zgeadd_host;

/* B becomes this triangle of op(A), and zero elsewhere. The leaf is for MB_TRY_CUDA. */
MAGMA_EXTERN void mb_ztriangle_copy(mb_call *call, magma_uplo_t uplo, magma_trans_t trans,
                                    mb_zmatrix A, mb_zmatrix B);
MAGMA_EXTERN bool mb_ztriangle_copy_cuda(mb_call *call, magma_uplo_t uplo, magma_trans_t trans,
                                         mb_zmatrix A, mb_zmatrix B);

/* Makes a square matrix the Hermitian one that its lower triangle stands for. */
MAGMA_EXTERN void mb_zmirror(mb_call *call, mb_zmatrix H);

/* Sets the info of each member to 1 that holds NaN, or a part whose size is not below the limit. */
typedef void mb_zflag_beyond_t(mb_call *call, mb_zmatrix A, magma_zreal_t limit, magma_int_t *info);
MAGMA_EXTERN mb_zflag_beyond_t mb_zflag_beyond;
MAGMA_EXTERN mb_zflag_beyond_t mb_zflag_beyond_cuda;
MAGMA_EXTERN mb_zflag_beyond_t mb_zflag_beyond_host;

MAGMA_INLINE bool mb_zflag_is_beyond(magmaDoubleComplex a, magma_zreal_t limit)
{
    return !(magma_zscalar_abs_part(MAGMA_Z_REAL(a)) < limit &&
             magma_zscalar_abs_part(MAGMA_Z_IMAG(a)) < limit);
}

/* Writes the transpose of a triangle, or with MagmaFull all, of A to B. If A is square and full,
 * B may be A, except in a stack. */
typedef void mb_ztranspose_t(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                             mb_zmatrix B);
MAGMA_EXTERN mb_ztranspose_t mb_ztranspose;
MAGMA_EXTERN mb_ztranspose_t mb_ztranspose_cuda;
MAGMA_EXTERN mb_ztranspose_t mb_ztranspose_host;

/* The leaves of the public vector operations. scal and nrm2 need a positive increment. */
typedef void mb_zaxpy_t(mb_call *call, magmaDoubleComplex alpha, mb_zvector x, mb_zvector y);
typedef void mb_zscal_t(mb_call *call, magmaDoubleComplex alpha, mb_zvector x);
typedef void mb_zdotc_t(mb_call *call, bool conjugate, mb_zvector x, mb_zvector y,
                        magmaDoubleComplex *result);
typedef void mb_dznrm2_t(mb_call *call, mb_zvector x, magma_zreal_t *result);
typedef void mb_zcopy_t(mb_call *call, mb_zvector x, mb_zvector y);
MAGMA_EXTERN mb_zcopy_t mb_zcopy_cuda;
MAGMA_EXTERN mb_zcopy_t mb_zcopy_host;
MAGMA_EXTERN mb_zcopy_t mb_zswap_cuda;
MAGMA_EXTERN mb_zcopy_t mb_zswap_host;
MAGMA_EXTERN mb_zaxpy_t mb_zaxpy_cuda;
MAGMA_EXTERN mb_zaxpy_t mb_zaxpy_host;
MAGMA_EXTERN mb_zscal_t mb_zscal_cuda;
MAGMA_EXTERN mb_zscal_t mb_zscal_host;
MAGMA_EXTERN mb_zdotc_t mb_zdotc_cuda;
MAGMA_EXTERN mb_zdotc_t mb_zdotc_host;
MAGMA_EXTERN mb_dznrm2_t mb_dznrm2_cuda;
MAGMA_EXTERN mb_dznrm2_t mb_dznrm2_host;
