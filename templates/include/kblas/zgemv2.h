/* A square real matrix and real scalars with complex vectors of unit stride.
 * @precisions only z -> dz sc */
#pragma once

#include "magma_types.h"

/* y = alpha op(A) x + beta y, with trans 'N' or 'T'; 'C' is the same as 'T'. */
MAGMA_EXTERN int kblas_zgemv2(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA,
                              int lda, const magmaDoubleComplex *dx, magma_zreal_t beta,
                              magmaDoubleComplex *dy);
MAGMA_EXTERN int kblas_zgemv2_async(char trans, int n, magma_zreal_t alpha,
                                    const magma_zmatrix_t *dA, int lda,
                                    const magmaDoubleComplex *dx, magma_zreal_t beta,
                                    magmaDoubleComplex *dy, cudaStream_t stream);

/* z = alpha op(A) x + beta y. y is kept, unless z is y. */
MAGMA_EXTERN int kblas_zgemv2_oop(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA,
                                  int lda, const magmaDoubleComplex *dx, magma_zreal_t beta,
                                  const magmaDoubleComplex *dy, magmaDoubleComplex *dz);
MAGMA_EXTERN int kblas_zgemv2_oop_async(char trans, int n, magma_zreal_t alpha,
                                        const magma_zmatrix_t *dA, int lda,
                                        const magmaDoubleComplex *dx, magma_zreal_t beta,
                                        const magmaDoubleComplex *dy, magmaDoubleComplex *dz,
                                        cudaStream_t stream);

/* x = alpha x. For alpha = 0, x is not read. */
MAGMA_EXTERN int kblas_zscal(int n, magma_zreal_t alpha, magmaDoubleComplex *dx);
MAGMA_EXTERN int kblas_zscal_async(int n, magma_zreal_t alpha, magmaDoubleComplex *dx,
                                   cudaStream_t stream);

/* y = alpha x */
MAGMA_EXTERN int kblas_zscal_oop(int n, magma_zreal_t alpha, const magmaDoubleComplex *dx,
                                 magmaDoubleComplex *dy);
MAGMA_EXTERN int kblas_zscal_oop_async(int n, magma_zreal_t alpha, const magmaDoubleComplex *dx,
                                       magmaDoubleComplex *dy, cudaStream_t stream);
