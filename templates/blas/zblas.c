/* Each of these passes over what has nothing to do, and leaves the rest to a leaf.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"

#include "stack.h"

static void multiply_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zmatmul_args *p = arguments;
    MB_RUN(call, mb_zmatmul_cuda, mb_zmatmul_host, p->transa, p->transb, p->alpha,
           mb_zmatrix_chunk(p->A, chunk), mb_zmatrix_chunk(p->B, chunk), p->beta,
           mb_zmatrix_chunk(p->C, chunk));
}

void mb_zmatmul(mb_call *call, magma_trans_t transa, magma_trans_t transb, magmaDoubleComplex alpha,
                mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta, mb_zmatrix C)
{
    const mb_zmatmul_args p = {transa, transb, alpha, beta, A, B, C};
    if (C.m == 0 || C.n == 0)
        return;
    if (mb_zmatmul_is_zero(alpha, A))
        mb_ztrscale_unless_one(call, MagmaFull, false, beta, C);
    else if (mb_is_single(C.stack))
        MB_RUN(call, mb_zmatmul_cuda, mb_zmatmul_host, transa, transb, alpha, A, B, beta, C);
    else
        mb_in_chunks(call, C.stack.count, (mb_member_cost){.elements = C.m * C.n}, multiply_chunk,
                     &p);
}

void mb_zmatmul_subtract(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C)
{
    if (!MB_TRY_CUDA(call, mb_zmatmul_subtract_cuda, A, B, C))
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE, A, B, MAGMA_Z_ONE, C);
}

void mb_zrescale(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z)
{
    if (z.n > 0 && !(z.data == y.data && z.inc == y.inc && MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE)))
        MB_RUN(call, mb_zrescale_cuda, mb_zrescale_host, beta, y, z);
}
