/* Each of these passes over what has nothing to do, and leaves the rest to a leaf.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"

#include "stack.h"

static void multiply_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zmatmul_args *p = arguments;
    const mb_zmatrix C = mb_zmatrix_chunk(p->C, chunk);
    if (mb_zmatmul_adds_nothing(p))
        mb_ztrscale_unless_one(call, MagmaFull, false, p->beta, C);
    else
        MB_RUN(call, mb_zmatmul_cuda, mb_zmatmul_host, p->transa, p->transb, p->alpha,
               mb_zmatrix_chunk(p->A, chunk), mb_zmatrix_chunk(p->B, chunk), p->beta, C);
}

void mb_zmatmul(mb_call *call, magma_trans_t transa, magma_trans_t transb, magmaDoubleComplex alpha,
                mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta, mb_zmatrix C)
{
    if (C.m == 0 || C.n == 0)
        return;
    if (mb_is_single(C.stack))
        MB_RUN(call, mb_zmatmul_cuda, mb_zmatmul_host, transa, transb, alpha, A, B, beta, C);
    else
        mb_in_chunks(call, C.stack.count, (mb_member_cost){.elements = C.m * C.n}, multiply_chunk,
                     &(mb_zmatmul_args){transa, transb, alpha, beta, A, B, C});
}

void mb_zmatmul_subtract(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C)
{
    if (!MB_TRY_CUDA(call, mb_zmatmul_subtract_cuda, A, B, C))
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE, A, B, MAGMA_Z_ONE, C);
}

void mb_zlacpy(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    mb_zlacpy_unless(call, NULL, uplo, A, B);
}

void mb_zlacpy_unless(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                      mb_zmatrix B)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_zlacpy_cuda, mb_zlacpy_host, info, uplo, A, B);
}

void mb_zlaset(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
               magmaDoubleComplex diag, mb_zmatrix A)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_zlaset_cuda, mb_zlaset_host, uplo, offdiag, diag, A);
}

void mb_zrescale(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z)
{
    if (z.n > 0 && !(z.data == y.data && z.inc == y.inc && MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE)))
        MB_RUN(call, mb_zrescale_cuda, mb_zrescale_host, beta, y, z);
}

void mb_ztrscale(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                 mb_zmatrix C)
{
    if (C.m > 0 && C.n > 0)
        MB_RUN(call, mb_ztrscale_cuda, mb_ztrscale_host, uplo, hermitian, beta, C);
}

void mb_zgeadd(mb_call *call, magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
               mb_zmatrix B)
{
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        mb_ztrscale_unless_one(call, MagmaFull, false, beta, B);
    else if (B.m > 0 && B.n > 0)
        MB_RUN(call, mb_zgeadd_cuda, mb_zgeadd_host, alpha, A, beta, B);
}

void mb_ztranspose(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A, mb_zmatrix B)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_ztranspose_cuda, mb_ztranspose_host, uplo, conjugate, A, B);
}

void mb_ztrscale_unless_one(mb_call *call, magma_uplo_t uplo, bool hermitian,
                            magmaDoubleComplex beta, mb_zmatrix C)
{
    if (!MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE))
        mb_ztrscale(call, uplo, hermitian, beta, C);
}
