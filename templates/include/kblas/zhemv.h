/* @precisions normal z -> c */
#pragma once

#include "magma_types.h"

/* magmablas_zhemv, with uplo 'L' or 'U'. */
MAGMA_EXTERN int kblas_zhemv(char uplo, int n, magmaDoubleComplex alpha,
                             const magmaDoubleComplex *dA, int lda, const magmaDoubleComplex *dx,
                             int incx, magmaDoubleComplex beta, magmaDoubleComplex *dy, int incy);
MAGMA_EXTERN int kblas_zhemv_async(char uplo, int n, magmaDoubleComplex alpha,
                                   const magmaDoubleComplex *dA, int lda,
                                   const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                                   magmaDoubleComplex *dy, int incy, cudaStream_t stream);
