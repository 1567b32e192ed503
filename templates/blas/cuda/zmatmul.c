/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "cuda/cublas.h"

void mb_zmatmul_cuda(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                     magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                     mb_zmatrix C)
{
    MB_CUBLAS(call, cublasZgemm_64, mb_cublas_trans(transa), mb_cublas_trans(transb), C.m, C.n,
              mb_transposes(transa) ? A.m : A.n, &alpha, A.data, A.ld, B.data, B.ld, &beta, C.data,
              C.ld);
}
