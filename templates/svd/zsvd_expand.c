/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "svd/zsvd.h"

/* The most reflectors of one block. */
enum { BLOCK = 256 };

/* A very tall Q is one block I - V T V^H, and only V's first rows meet X. So the result is written
 * once, and V needs no copy: what its triangle held has been copied out. */
static void by_one_block(mb_call *call, mb_zreflectors Q, mb_zmatrix X, bool as_adjoint,
                         mb_zmatrix result)
{
    MB_SCOPE(call);
    const int64_t n = X.m, members = X.stack.count;
    const mb_zmatrix V = Q.A, top = mb_zmatrix_block(V, 0, 0, n, n),
                     G = mb_zmatrix_scratch_stack(call, n, n, members),
                     T = mb_zmatrix_scratch_stack(call, n, n, members),
                     W = mb_zmatrix_scratch_stack(call, X.n, n, members),
                     Y = mb_zmatrix_scratch_stack(call, X.n, n, members);
    mb_zlaset(call, MagmaUpper, MAGMA_Z_ZERO, MAGMA_Z_ONE, top);
    if (members == 1)
        MB_RUN(call, mb_zlarfb_precise_cuda, mb_zlarfb_precise_host, V, V, G);
    else
        mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, V, V, MAGMA_Z_ZERO, G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, MagmaForward, G, Q.tau, T,
           true);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, X, top, MAGMA_Z_ZERO, W);
    mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_ONE, W, T, MAGMA_Z_ZERO, Y);
    mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_NEG_ONE, as_adjoint ? Y : V,
               as_adjoint ? V : Y, MAGMA_Z_ZERO, result);
    if (as_adjoint)
        mb_ztranspose(call, MagmaFull, true, X, W);
    const mb_zmatrix corner = as_adjoint ? W : X;
    mb_zgeadd(call, MAGMA_Z_ONE, corner, MAGMA_Z_ONE,
              mb_zmatrix_block(result, 0, 0, corner.m, corner.n));
}

void mb_zsvd_expand(mb_call *call, mb_zreflectors Q, mb_zmatrix X, magmaDoubleComplex rest,
                    bool as_adjoint, mb_zmatrix result)
{
    if (X.n > 0 && X.n == (as_adjoint ? result.m : result.n) && Q.A.n > 0 && Q.A.n <= BLOCK &&
        !Q.precise) {
        by_one_block(call, Q, X, as_adjoint, result);
        return;
    }
    if (result.m * result.n > X.m * X.n)
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, rest, result);
    if (as_adjoint) {
        mb_ztranspose(call, MagmaFull, true, X, result);
        mb_zunmqr(call, MagmaRight, MagmaConjTrans, Q, result);
    } else {
        mb_zlacpy(call, MagmaFull, X, result);
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans, Q, result);
    }
}
