/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "cuda/cublas.h"
#include "stack.h"

void mb_zmatmul_cuda(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                     magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                     mb_zmatrix C)
{
    const cublasOperation_t opa = mb_cublas_trans(transa), opb = mb_cublas_trans(transb);
    const int64_t k = mb_transposes(transa) ? A.m : A.n;
    if (!mb_is_forward(A.stack) || !mb_is_forward(B.stack) || !mb_is_forward(C.stack)) {
        MB_SCOPE(call);
        void *a = mb_zmatrix_pointers(call, A), *b = mb_zmatrix_pointers(call, B),
             *c = mb_zmatrix_pointers(call, C);
        MB_CUBLAS(call, cublasZgemmBatched_64, opa, opb, C.m, C.n, k, &alpha, a, A.ld, b, B.ld,
                  &beta, c, C.ld, C.stack.count);
    } else if (C.stack.count == 1) {
        MB_CUBLAS(call, cublasZgemm_64, opa, opb, C.m, C.n, k, &alpha, A.data, A.ld, B.data, B.ld,
                  &beta, C.data, C.ld);
    } else {
        MB_CUBLAS(call, cublasZgemmStridedBatched_64, opa, opb, C.m, C.n, k, &alpha, A.data, A.ld,
                  A.stack.stride, B.data, B.ld, B.stack.stride, &beta, C.data, C.ld, C.stack.stride,
                  C.stack.count);
    }
}
