/* The comments speak of a lower triangle. In an upper one, rows and columns change places.
 * @precisions normal z -> s d c */
#include "lu/zhetrf_nopiv.h"

#include "blas/zblas3.h"
#include "lu/zgetrf_nopiv.h"

enum { MOST_UNHALVED = 64 };

/* C -= L D L^H, as the rank-2k update by L and L D / 2. That has twice the work of one product, so
 * it only gets blocks on the diagonal. */
static void update(mb_call *call, mb_zsyr2k_args u)
{
    if (MB_TRY_CUDA(call, mb_zhetrf_nopiv_update_cuda, &u))
        return;
    if (u.C.n <= MOST_UNHALVED) {
        mb_zsyr2k(call, &u);
        return;
    }
    const bool lower = u.uplo == MagmaLower;
    const int64_t half = mb_roundup(u.C.n / 2, MB_NOPIV_LEAF);
    const mb_zmatmul_args p = mb_zhetrf_nopiv_product(&u);
    mb_zsyr2k_args first = u, second = u;
    first.A = mb_zmatrix_lines(u.A, lower, 0, half);
    first.B = mb_zmatrix_lines(u.B, lower, 0, half);
    first.C = mb_zmatrix_block(u.C, 0, 0, half, half);
    second.A = mb_zmatrix_lines(u.A, lower, half, u.C.n - half);
    second.B = mb_zmatrix_lines(u.B, lower, half, u.C.n - half);
    second.C = mb_zmatrix_from(u.C, half, half);
    update(call, first);
    mb_zmatmul(call, p.transa, p.transb, p.alpha, lower ? second.A : first.A,
               lower ? first.B : second.B, p.beta, mb_zmatrix_between(u.C, u.uplo, half));
    update(call, second);
}

/* Finds L below the factored block with which `rest` starts, and updates what is beside that. */
static void eliminate(mb_call *call, mb_zgetrf_nopiv_args block, mb_zmatrix rest)
{
    MB_SCOPE(call);
    const bool lower = block.uplo == MagmaLower;
    const magma_trans_t mirror = mb_zsyr2k_transposition(block.hermitian);
    const mb_zmatrix L = mb_zmatrix_between(rest, block.uplo, block.A.n),
                     halves = mb_zmatrix_scratch_stack(call, L.m, L.n, L.stack.count);
    mb_ztrsm(call, lower ? MagmaRight : MagmaLeft, block.uplo, mirror, MagmaUnit, MAGMA_Z_ONE,
             block.A, L);
    MB_RUN(call, mb_zhetrf_nopiv_divide_cuda, mb_zhetrf_nopiv_divide_host,
           &(mb_zhetrf_nopiv_division){block.hermitian, !lower, true, block.A, L, halves});
    update(call, (mb_zsyr2k_args){.uplo = block.uplo,
                                  .trans = lower ? MagmaNoTrans : mirror,
                                  .hermitian = block.hermitian,
                                  .alpha = MAGMA_Z_NEG_ONE,
                                  .beta = MAGMA_Z_ONE,
                                  .A = L,
                                  .B = halves,
                                  .C = mb_zmatrix_from(rest, block.A.n, block.A.n)});
}

static void factor(mb_call *call, mb_zgetrf_nopiv_args f)
{
    for (int64_t j = 0, width = 0; j < f.A.n && !call->status; j += width) {
        width = mb_zgetrf_nopiv_width(f.A.n - j);
        const mb_zgetrf_nopiv_args block = mb_zgetrf_nopiv_block(f, j, width);
        if (width > MB_NOPIV_LEAF)
            factor(call, block);
        else
            MB_RUN(call, mb_zgetf2_nopiv_cuda, mb_zgetf2_nopiv_host, block);
        if (j + width < f.A.n)
            eliminate(call, block, mb_zmatrix_from(f.A, j, j));
    }
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    MB_WITH(call, packs_doubles, true);
    factor(call, mb_zgetrf_nopiv_chunk(*(const mb_zgetrf_nopiv_args *)arguments, chunk));
}

void mb_zhetrf_nopiv(mb_call *call, bool hermitian, magma_uplo_t uplo, mb_zmatrix A,
                     magma_int_t *info)
{
    const mb_member_cost cost = {.elements = A.n * A.n, .in_one_launch = A.n <= MB_NOPIV_LEAF};
    if (A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk,
                     &(mb_zgetrf_nopiv_args){uplo, MAGMA_Z_IS_COMPLEX && hermitian, A, info, 0});
    else
        mb_clear_infos(call, info, A.stack.count);
}

typedef struct {
    bool hermitian;
    magma_uplo_t uplo;
    mb_zmatrix A, B;
} systems;

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const systems *s = arguments;
    const bool lower = s->uplo == MagmaLower;
    const magma_trans_t mirror = mb_zsyr2k_transposition(s->hermitian);
    const mb_zmatrix A = mb_zmatrix_chunk(s->A, chunk), B = mb_zmatrix_chunk(s->B, chunk);
    mb_ztrsm(call, MagmaLeft, s->uplo, lower ? MagmaNoTrans : mirror, MagmaUnit, MAGMA_Z_ONE, A, B);
    MB_RUN(call, mb_zhetrf_nopiv_divide_cuda, mb_zhetrf_nopiv_divide_host,
           &(mb_zhetrf_nopiv_division){.hermitian = s->hermitian, .of_rows = true, .D = A, .B = B});
    mb_ztrsm(call, MagmaLeft, s->uplo, lower ? mirror : MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE, A, B);
}

void mb_zhetrs_nopiv(mb_call *call, bool hermitian, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    if (B.m > 0 && B.n > 0)
        mb_in_chunks(call, B.stack.count, (mb_member_cost){.elements = B.m * B.m}, solve_chunk,
                     &(systems){hermitian, uplo, A, B});
}
