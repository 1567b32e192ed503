/* @precisions normal z -> s d c */
#pragma once

#include "magmablas_base.h"

/* magmablas_zgemv, with trans 'N', 'T', 'C', or 'R' for MagmaConjNoTrans. */
MAGMABLAS_EXTERN int kblas_zgemv(char trans, int m, int n, cuDoubleComplex alpha,
                                 const cuDoubleComplex *dA, int lda, const cuDoubleComplex *dx,
                                 int incx, cuDoubleComplex beta, cuDoubleComplex *dy, int incy);
MAGMABLAS_EXTERN int kblas_zgemv_async(char trans, int m, int n, cuDoubleComplex alpha,
                                       const cuDoubleComplex *dA, int lda,
                                       const cuDoubleComplex *dx, int incx, cuDoubleComplex beta,
                                       cuDoubleComplex *dy, int incy, cudaStream_t stream);
