/* @precisions normal z -> s d c */
#include "matvec/zgemv_stack.h"

#include "blas/cuda/zbatches.h"
#include "cuda/cublas.h"

static void multiply(mb_call *call, const void *arguments, mb_chunk batch)
{
    const mb_zgemv_args *a = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(a->A, batch),
                     x = mb_zmatrix_chunk(mb_zvector_row(a->x), batch),
                     y = mb_zmatrix_chunk(mb_zvector_row(a->y), batch);
    const cublasOperation_t trans = mb_cublas_trans(a->trans);
    if (mb_is_forward(A.stack) && mb_is_forward(x.stack) && mb_is_forward(y.stack)) {
        MB_CUBLAS(call, cublasZgemvStridedBatched_64, trans, A.m, A.n, &a->alpha, A.data, A.ld,
                  A.stack.stride, x.data, a->x.inc, x.stack.stride, &a->beta, y.data, a->y.inc,
                  y.stack.stride, y.stack.count);
        return;
    }
    MB_SCOPE(call);
    void *As = mb_zmatrix_pointers(call, A), *xs = mb_zmatrix_pointers(call, x),
         *ys = mb_zmatrix_pointers(call, y);
    MB_CUBLAS(call, cublasZgemvBatched_64, trans, A.m, A.n, &a->alpha, As, A.ld, xs, a->x.inc,
              &a->beta, ys, a->y.inc, y.stack.count);
}

void mb_zgemv_stack_cuda(mb_call *call, const mb_zgemv_args *a)
{
    mb_zbatches_run(call, mb_zvector_row(a->y), a->beta, multiply, a);
}
