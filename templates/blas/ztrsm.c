/* @precisions normal z -> s d c */
#include "blas/ztrsm.h"

#include "stack.h"

static void solve(mb_call *call, mb_ztrsm_args s);

/* The solve for the `count` unknowns from `first` on, without the others. */
static mb_ztrsm_args part_of(mb_ztrsm_args s, int64_t first, int64_t count)
{
    s.A = mb_zmatrix_block(s.A, first, first, count, count);
    s.B = s.side == MagmaLeft ? mb_zmatrix_block(s.B, first, 0, count, s.B.n)
                              : mb_zmatrix_columns(s.B, first, count);
    return s;
}

/* Nearly all the work is then in the product between the halves. */
static void solve_halves(mb_call *call, mb_ztrsm_args s)
{
    const int64_t n = s.A.n, k = mb_roundup(n / 2, n > 512 ? 128 : MB_TRSM_LEAST_HALF);
    const mb_ztrsm_args leading = part_of(s, 0, k), trailing = part_of(s, k, n - k);
    const mb_ztrsm_args first = mb_ztrsm_is_backward(&s) ? trailing : leading;
    mb_ztrsm_args second = mb_ztrsm_is_backward(&s) ? leading : trailing;
    const mb_zmatrix between = mb_zmatrix_between(s.A, s.uplo, k);
    solve(call, first);
    if (s.side == MagmaLeft)
        mb_zmatmul(call, s.trans, MagmaNoTrans, MAGMA_Z_NEG_ONE, between, first.B, s.alpha,
                   second.B);
    else
        mb_zmatmul(call, MagmaNoTrans, s.trans, MAGMA_Z_NEG_ONE, first.B, between, s.alpha,
                   second.B);
    second.alpha = MAGMA_Z_ONE;
    solve(call, second);
}

static void solve(mb_call *call, mb_ztrsm_args s)
{
    if (!MB_TRY(call, mb_ztrsm_cuda, mb_ztrsm_host, &s) && !call->status)
        solve_halves(call, s);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_ztrsm_args s = *(const mb_ztrsm_args *)arguments;
    s.B = mb_zmatrix_chunk(s.B, chunk);
    s.A = mb_zmatrix_chunk(s.A, chunk);
    solve(call, s);
}

void mb_ztrsm(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
              magma_diag_t diag, magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B)
{
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, B);
    else if (B.m > 0 && B.n > 0)
        mb_in_chunks(call, B.stack.count, (mb_member_cost){.elements = B.m * B.n}, solve_chunk,
                     &(mb_ztrsm_args){side, uplo, trans, diag, alpha, A, B});
}
