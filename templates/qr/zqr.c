/* @precisions normal z -> s d c */
#include "qr/zqr.h"

#include "blas/zblas.h"
#include "qr/zgeqp3.h"

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zqr_args *all = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(all->A, chunk), Q = mb_zmatrix_chunk(all->Q, chunk),
                     R = mb_zmatrix_chunk(all->R, chunk);
    const int64_t k = mb_min(A.m, A.n);
    const mb_zvector tau = mb_zvector_scratch_stack(call, k, chunk.count);
    if (all->jpvt.data)
        mb_zgeqp3(call, &(mb_zgeqp3_args){
                            .A = A, .jpvt = mb_integers_chunk(all->jpvt, chunk), .tau = tau});
    else
        mb_zgeqrf(call, A, tau, NULL);
    mb_ztriangle_copy(call, MagmaUpper, MagmaNoTrans, A, R);
    if (!Q.data)
        return;
    if (Q.data != A.data)
        mb_zlacpy(call, MagmaLower, mb_zmatrix_columns(A, 0, k), Q);
    mb_zungqr(call, Q, tau);
}

void mb_zqr(mb_call *call, const mb_zqr_args *args)
{
    const mb_zmatrix A = args->A;
    mb_in_chunks(call, A.stack.count, (mb_member_cost){.elements = A.m * A.n}, factor_chunk, args);
}
