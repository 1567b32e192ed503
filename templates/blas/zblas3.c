/* With nothing to add, no factor is read. cuBLAS and OpenBLAS differ there, so they are not asked.
 * @precisions normal z -> s d c */
#include "blas/zblas3.h"

#include "blas/ztrsm.h"
#include "stack.h"

typedef struct {
    bool hermitian;
    magma_side_t side;   /* of symm */
    magma_trans_t trans; /* of syrk, whose B is A */
    magma_uplo_t uplo;
    magmaDoubleComplex alpha, beta;
    mb_zmatrix A, B, C;
} product;

static void symm_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const product *p = arguments;
    const mb_zmatrix A = mb_zmatrix_plain(call, p->A, chunk),
                     B = mb_zmatrix_plain(call, p->B, chunk),
                     C = mb_zmatrix_plain(call, p->C, chunk);
    MB_RUN(call, mb_zsymm_cuda, mb_zsymm_host, p->hermitian, p->side, p->uplo, p->alpha, A, B,
           p->beta, C);
    mb_zmatrix_put_back(call, MagmaFull, C, p->C, chunk);
}

static void syrk_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const product *p = arguments;
    const mb_zmatrix A = mb_zmatrix_plain(call, p->A, chunk),
                     C = mb_zmatrix_plain(call, p->C, chunk);
    MB_RUN(call, mb_zsyrk_cuda, mb_zsyrk_host, p->hermitian, p->uplo, p->trans, p->alpha, A,
           p->beta, C);
    mb_zmatrix_put_back(call, p->uplo, C, p->C, chunk);
}

static void each_member(mb_call *call, mb_chunk_work *work, const product *p)
{
    mb_one_by_one(call,
                  mb_is_single(p->A.stack) && mb_is_single(p->B.stack) && mb_is_single(p->C.stack),
                  p->C.stack.count, p->C.m * p->C.n, work, p);
}

void mb_zsymm(mb_call *call, bool hermitian, magma_side_t side, magma_uplo_t uplo,
              magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
              mb_zmatrix C)
{
    if (mb_zmatmul_is_zero(alpha, B))
        mb_ztrscale_unless_one(call, MagmaFull, false, beta, C);
    else
        each_member(call, symm_member,
                    &(product){hermitian, side, MagmaNoTrans, uplo, alpha, beta, A, B, C});
}

void mb_zsyrk(mb_call *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
              magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta, mb_zmatrix C)
{
    hermitian &= MAGMA_Z_IS_COMPLEX;
    if (mb_zmatmul_is_zero(alpha, A))
        mb_ztrscale_unless_one(call, uplo, hermitian, beta, C);
    else
        each_member(call, syrk_member,
                    &(product){hermitian, MagmaLeft, trans, uplo, alpha, beta, A, A, C});
}

/* cuBLAS has no trmm for stacks. */
static void multiply_as_full(mb_call *call, const mb_ztrsm_args *p, mb_zmatrix A, mb_zmatrix B)
{
    const mb_zmatrix full = mb_zmatrix_scratch_stack(call, A.n, A.n, B.stack.count),
                     old = mb_zmatrix_scratch_stack(call, B.m, B.n, B.stack.count);
    const int64_t i = p->diag == MagmaUnit && p->uplo == MagmaLower,
                  j = p->diag == MagmaUnit && p->uplo == MagmaUpper;
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, full);
    mb_zlacpy(call, p->uplo, mb_zmatrix_from(A, i, j), mb_zmatrix_from(full, i, j));
    mb_zlacpy(call, MagmaFull, B, old);
    if (p->side == MagmaLeft)
        mb_zmatmul(call, p->trans, MagmaNoTrans, p->alpha, full, old, MAGMA_Z_ZERO, B);
    else
        mb_zmatmul(call, MagmaNoTrans, p->trans, p->alpha, old, full, MAGMA_Z_ZERO, B);
}

static void multiply_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_ztrsm_args *p = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(p->A, chunk), B = mb_zmatrix_chunk(p->B, chunk);
    if (mb_is_single(A.stack) && mb_is_single(B.stack))
        MB_RUN(call, mb_ztrmm_cuda, mb_ztrmm_host, p->side, p->uplo, p->trans, p->diag, p->alpha, A,
               B);
    else
        multiply_as_full(call, p, A, B);
}

void mb_ztrmm(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
              magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    if (mb_zmatmul_is_zero(alpha, B))
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, B);
    else
        mb_in_chunks(call, B.stack.count, (mb_member_cost){.elements = B.m * B.n}, multiply_chunk,
                     &(mb_ztrsm_args){side, uplo, trans, diag, alpha, A, B});
}
