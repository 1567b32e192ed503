/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* magmablas_zgemv, with trans 'N', 'T', 'C', or 'R' for MagmaConjNoTrans. */
MAGMA_EXTERN int kblas_zgemv(char trans, int m, int n, magmaDoubleComplex alpha,
                             const magmaDoubleComplex *dA, int lda, const magmaDoubleComplex *dx,
                             int incx, magmaDoubleComplex beta, magmaDoubleComplex *dy, int incy);
MAGMA_EXTERN int kblas_zgemv_async(char trans, int m, int n, magmaDoubleComplex alpha,
                                   const magmaDoubleComplex *dA, int lda,
                                   const magmaDoubleComplex *dx, int incx, magmaDoubleComplex beta,
                                   magmaDoubleComplex *dy, int incy, cudaStream_t stream);
