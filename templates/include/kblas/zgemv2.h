/* A square real matrix and real scalars with complex vectors of unit stride.
 * @precisions only z -> dz sc */
#pragma once

#include "magmablas_base.h"

/* y = alpha op(A) x + beta y, with trans 'N' or 'T'; 'C' is the same as 'T'. */
MAGMABLAS_EXTERN int kblas_zgemv2(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA,
                                  int lda, const cuDoubleComplex *dx, magma_zreal_t beta,
                                  cuDoubleComplex *dy);
MAGMABLAS_EXTERN int kblas_zgemv2_async(char trans, int n, magma_zreal_t alpha,
                                        const magma_zmatrix_t *dA, int lda,
                                        const cuDoubleComplex *dx, magma_zreal_t beta,
                                        cuDoubleComplex *dy, cudaStream_t stream);

/* z = alpha op(A) x + beta y. y is kept, unless z is y. */
MAGMABLAS_EXTERN int kblas_zgemv2_oop(char trans, int n, magma_zreal_t alpha,
                                      const magma_zmatrix_t *dA, int lda, const cuDoubleComplex *dx,
                                      magma_zreal_t beta, const cuDoubleComplex *dy,
                                      cuDoubleComplex *dz);
MAGMABLAS_EXTERN int kblas_zgemv2_oop_async(char trans, int n, magma_zreal_t alpha,
                                            const magma_zmatrix_t *dA, int lda,
                                            const cuDoubleComplex *dx, magma_zreal_t beta,
                                            const cuDoubleComplex *dy, cuDoubleComplex *dz,
                                            cudaStream_t stream);

/* x = alpha x. For alpha = 0, x is not read. */
MAGMABLAS_EXTERN int kblas_zscal(int n, magma_zreal_t alpha, cuDoubleComplex *dx);
MAGMABLAS_EXTERN int kblas_zscal_async(int n, magma_zreal_t alpha, cuDoubleComplex *dx,
                                       cudaStream_t stream);

/* y = alpha x */
MAGMABLAS_EXTERN int kblas_zscal_oop(int n, magma_zreal_t alpha, const cuDoubleComplex *dx,
                                     cuDoubleComplex *dy);
MAGMABLAS_EXTERN int kblas_zscal_oop_async(int n, magma_zreal_t alpha, const cuDoubleComplex *dx,
                                           cuDoubleComplex *dy, cudaStream_t stream);
