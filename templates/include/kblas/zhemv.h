/* @precisions normal z -> c */
#pragma once

#include "magmablas_base.h"

/* magmablas_zhemv, with uplo 'L' or 'U'. */
MAGMABLAS_EXTERN int kblas_zhemv(char uplo, int n, cuDoubleComplex alpha, const cuDoubleComplex *dA,
                                 int lda, const cuDoubleComplex *dx, int incx, cuDoubleComplex beta,
                                 cuDoubleComplex *dy, int incy);
MAGMABLAS_EXTERN int kblas_zhemv_async(char uplo, int n, cuDoubleComplex alpha,
                                       const cuDoubleComplex *dA, int lda,
                                       const cuDoubleComplex *dx, int incx, cuDoubleComplex beta,
                                       cuDoubleComplex *dy, int incy, cudaStream_t stream);
