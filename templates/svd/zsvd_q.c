/* The Q that takes a tall matrix to a square one, and products with it.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "svd/zsvd.h"
#include "tuning.h"

/* The most reflectors of one block. */
enum { BLOCK = 256 };
/* A precise product with a tall Q would take three copies of it, and most of the time. */
enum { PRECISE_ELEMENTS = 1 << 14 };
enum { FIRST_TERMS = 4 };
/* Reflectors in rows are copied to columns in this many sets. geqrf and unmqr copy a set again. */
enum { ROW_SETS = 3 };

mb_zreflectors mb_zsvd_reflectors(mb_zmatrix A, mb_zvector tau)
{
    return (mb_zreflectors){.direct = MagmaForward,
                            .A = A,
                            .tau = tau,
                            .precise = A.m <= 2 * A.n || A.m * A.n <= PRECISE_ELEMENTS};
}

static mb_zmatrix from(mb_zmatrix X, bool of_rows, int64_t first)
{
    return mb_zmatrix_from(X, of_rows ? first : 0, of_rows ? 0 : first);
}

static mb_zmatrix until(mb_zmatrix X, bool of_rows, int64_t end)
{
    return mb_zmatrix_block(X, 0, 0, of_rows ? end : X.m, of_rows ? X.n : end);
}

static void copy(mb_call *call, magma_uplo_t uplo, bool is_back, mb_zmatrix X, mb_zmatrix Y)
{
    mb_zlacpy(call, uplo, is_back ? Y : X, is_back ? X : Y);
}

/* Copies the top of each of X's parts, and what is left over, to `shorter`, or back. */
static void gather(mb_call *call, magma_uplo_t uplo, bool is_back, mb_zmatrix parts, bool of_rows,
                   mb_zmatrix X, mb_zmatrix shorter)
{
    const int64_t count = parts.stack.count, n = parts.n;
    const mb_zmatrix tops = mb_zmatrix_blocks(shorter, of_rows, 0, n, count);
    copy(call, uplo, is_back,
         mb_zmatrix_block(mb_zmatrix_blocks(X, of_rows, 0, parts.m, count), 0, 0, tops.m, tops.n),
         tops);
    copy(call, MagmaFull, is_back, from(X, of_rows, count * parts.m),
         from(shorter, of_rows, count * n));
}

mb_zsvd_q mb_zsvd_qr(mb_call *call, mb_zmatrix A, const magma_zreal_t *negligible)
{
    const int arch = mb_call_arch(call);
    const int64_t n = A.n, rows = mb_tuned(MB_SVD_PART_ROWS, arch), count = A.m / rows;
    const bool is_single = mb_is_single(A.stack);
    mb_zsvd_q Q = {0};
    if (is_single && count >= mb_tuned(MB_SVD_PARTS, arch) && 8 * n <= rows) {
        const mb_zmatrix shorter = mb_zmatrix_scratch(call, count * n + A.m % rows, n);
        Q.parts = (mb_zreflectors){.direct = MagmaForward,
                                   .A = mb_zmatrix_blocks(A, true, 0, rows, count),
                                   .tau = mb_zvector_scratch_stack(call, n, count)};
        mb_zgeqrf(call, Q.parts.A, Q.parts.tau, NULL);
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, shorter);
        gather(call, MagmaUpper, false, Q.parts.A, true, A, shorter);
        A = shorter;
    }
    Q.H = mb_zsvd_reflectors(A, mb_zvector_scratch_stack(call, n, A.stack.count));
    mb_zgeqrf(call, A, Q.H.tau, is_single ? negligible : NULL);
    return Q;
}

static int64_t first_row(mb_zsvd_q Q, int64_t set)
{
    return Q.H.A.m * set / ROW_SETS;
}

/* Those rows from the diagonal on, as columns in scratch memory. */
static mb_zreflectors set_in_columns(mb_call *call, mb_zsvd_q Q, int64_t set)
{
    const int64_t j = first_row(Q, set), count = first_row(Q, set + 1) - j;
    const mb_zmatrix rows = until(mb_zmatrix_from(Q.H.A, j, j), true, count),
                     columns = mb_zmatrix_scratch_stack(call, rows.n, count, rows.stack.count);
    mb_ztranspose(call, MagmaFull, true, rows, columns);
    mb_zreflectors H = mb_zsvd_reflectors(columns, mb_zvector_part(Q.H.tau, j, count));
    H.precise_rows = true;
    return H;
}

mb_zsvd_q mb_zsvd_lq(mb_call *call, mb_zmatrix A, const magma_zreal_t *negligible)
{
    const mb_zsvd_q Q = {.H = {.A = A, .tau = mb_zvector_scratch_stack(call, A.m, A.stack.count)},
                         .is_in_rows = true};
    for (int64_t set = 0; set < ROW_SETS; set++) {
        MB_SCOPE(call);
        const mb_zreflectors H = set_in_columns(call, Q, set);
        const mb_zmatrix rest = mb_zmatrix_from(A, first_row(Q, set), first_row(Q, set));
        mb_zgeqrf(call, H.A, H.tau, mb_is_single(A.stack) ? negligible : NULL);
        mb_ztranspose(call, MagmaFull, true, H.A, until(rest, true, H.A.n));
        mb_zunmqr(call, MagmaRight, MagmaNoTrans, H, from(rest, true, H.A.n));
    }
    return Q;
}

static void apply_from_rows(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zsvd_q Q,
                            mb_zmatrix C)
{
    const bool left = side == MagmaLeft, ascends = left != (trans == MagmaNoTrans);
    for (int64_t step = 0; step < ROW_SETS && C.m > 0 && C.n > 0; step++) {
        MB_SCOPE(call);
        const int64_t set = ascends ? step : ROW_SETS - 1 - step;
        mb_zunmqr(call, side, trans, set_in_columns(call, Q, set),
                  from(C, left, first_row(Q, set)));
    }
}

void mb_zsvd_apply(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zsvd_q Q, mb_zmatrix C)
{
    if (Q.is_in_rows) {
        apply_from_rows(call, side, trans, Q, C);
        return;
    }
    if (Q.parts.A.n == 0) {
        mb_zunmqr(call, side, trans, Q.H, C);
        return;
    }
    MB_SCOPE(call);
    const bool left = side == MagmaLeft, parts_first = left != (trans == MagmaNoTrans);
    const mb_zmatrix parts = mb_zmatrix_blocks(C, left, 0, Q.parts.A.m, Q.parts.A.stack.count),
                     shorter = mb_zmatrix_scratch(call, left ? Q.H.A.m : C.m, left ? C.n : Q.H.A.m);
    if (parts_first)
        mb_zunmqr(call, side, trans, Q.parts, parts);
    gather(call, MagmaFull, false, Q.parts.A, left, C, shorter);
    mb_zunmqr(call, side, trans, Q.H, shorter);
    gather(call, MagmaFull, true, Q.parts.A, left, C, shorter);
    if (!parts_first)
        mb_zunmqr(call, side, trans, Q.parts, parts);
}

typedef struct {
    mb_zreflectors Q;
    mb_zmatrix X, result;
    bool as_adjoint, is_in_rows;
} products;

/* C = A^H B, or else A B^H. For a matrix of low rank the first terms are the large ones, and the
 * others would each be rounded beside them. */
static void multiply_first_last(mb_call *call, bool of_rows, mb_zmatrix A, mb_zmatrix B,
                                mb_zmatrix C)
{
    const magma_trans_t transa = of_rows ? MagmaConjTrans : MagmaNoTrans,
                        transb = of_rows ? MagmaNoTrans : MagmaConjTrans;
    const int64_t first = B.n > 2 * FIRST_TERMS ? FIRST_TERMS : 0;
    mb_zmatmul(call, transa, transb, MAGMA_Z_ONE, from(A, of_rows, first), from(B, of_rows, first),
               MAGMA_Z_ZERO, C);
    if (first > 0)
        mb_zmatmul(call, transa, transb, MAGMA_Z_ONE, until(A, of_rows, first),
                   until(B, of_rows, first), MAGMA_Z_ONE, C);
}

/* A very tall Q is one block I - V T V^H, and only V's first rows meet X. So the result is written
 * once, and V needs no copy: what its triangle held has been copied out. */
static void by_one_block(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const products *p = arguments;
    const bool as_adjoint = p->as_adjoint, in_rows = p->is_in_rows;
    const mb_zmatrix X = mb_zmatrix_chunk(p->X, chunk), result = mb_zmatrix_chunk(p->result, chunk);
    const int64_t n = X.m, members = X.stack.count;
    const mb_zmatrix V = mb_zmatrix_chunk(p->Q.A, chunk), top = mb_zmatrix_block(V, 0, 0, n, n),
                     G = mb_zmatrix_scratch_stack(call, n, n, members),
                     T = mb_zmatrix_scratch_stack(call, n, n, members),
                     W = mb_zmatrix_scratch_stack(call, X.n, n, members),
                     Y = mb_zmatrix_scratch_stack(call, X.n, n, members);
    mb_zlaset(call, in_rows ? MagmaLower : MagmaUpper, MAGMA_Z_ZERO, MAGMA_Z_ONE, top);
    MB_PLAN(call, mb_zlarfb_precise_cuda, mb_zlarfb_precise_host,
            (mb_zlarfb_sums){in_rows, in_rows, V, V, G});
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, MagmaForward, G,
           mb_zvector_chunk(p->Q.tau, chunk), T, true);
    if (in_rows)
        mb_ztranspose(call, MagmaFull, true, top, G);
    multiply_first_last(call, true, X, in_rows ? G : top, W);
    multiply_first_last(call, false, W, T, Y);
    mb_zmatmul(call, in_rows && !as_adjoint ? MagmaConjTrans : MagmaNoTrans,
               in_rows && as_adjoint ? MagmaNoTrans : MagmaConjTrans, MAGMA_Z_NEG_ONE,
               as_adjoint ? Y : V, as_adjoint ? V : Y, MAGMA_Z_ZERO, result);
    if (as_adjoint)
        mb_ztranspose(call, MagmaFull, true, X, W);
    const mb_zmatrix corner = as_adjoint ? W : X;
    mb_zgeadd(call, MAGMA_Z_ONE, corner, MAGMA_Z_ONE,
              mb_zmatrix_block(result, 0, 0, corner.m, corner.n));
}

static void expand_by_one_block(mb_call *call, mb_zsvd_q Q, mb_zmatrix X, bool as_adjoint,
                                mb_zmatrix result)
{
    mb_in_chunks(call, X.stack.count, (mb_member_cost){.elements = Q.H.A.m * Q.H.A.n}, by_one_block,
                 &(products){Q.H, X, result, as_adjoint, Q.is_in_rows});
}

static void expand_in_parts(mb_call *call, mb_zsvd_q Q, mb_zmatrix X, bool as_adjoint,
                            mb_zmatrix result)
{
    MB_SCOPE(call);
    const int64_t count = Q.parts.A.stack.count, rows = Q.parts.A.m;
    const mb_zmatrix shorter = mb_zmatrix_scratch(call, Q.H.A.m, X.n),
                     rest = from(shorter, true, count * X.m),
                     end = from(result, !as_adjoint, count * rows);
    mb_zsvd_expand(call, (mb_zsvd_q){.H = Q.H}, X, MAGMA_Z_ZERO, false, shorter);
    expand_by_one_block(call, (mb_zsvd_q){.H = Q.parts},
                        mb_zmatrix_blocks(shorter, true, 0, X.m, count), as_adjoint,
                        mb_zmatrix_blocks(result, !as_adjoint, 0, rows, count));
    if (as_adjoint)
        mb_ztranspose(call, MagmaFull, true, rest, end);
    else
        mb_zlacpy(call, MagmaFull, rest, end);
}

void mb_zsvd_expand(mb_call *call, mb_zsvd_q Q, mb_zmatrix X, magmaDoubleComplex rest,
                    bool as_adjoint, mb_zmatrix result)
{
    const bool is_thin =
        X.n > 0 && X.n == (as_adjoint ? result.m : result.n) && Q.H.tau.n > 0 && Q.H.tau.n <= BLOCK;
    if (is_thin && Q.parts.A.n > 0) {
        expand_in_parts(call, Q, X, as_adjoint, result);
        return;
    }
    if (is_thin && !Q.H.precise) {
        expand_by_one_block(call, Q, X, as_adjoint, result);
        return;
    }
    if (result.m == 0 || result.n == 0)
        return;
    if (result.m * result.n > X.m * X.n)
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, rest, result);
    if (as_adjoint) {
        mb_ztranspose(call, MagmaFull, true, X, result);
        mb_zsvd_apply(call, MagmaRight, MagmaConjTrans, Q, result);
    } else {
        mb_zlacpy(call, MagmaFull, X, result);
        mb_zsvd_apply(call, MagmaLeft, MagmaNoTrans, Q, result);
    }
}
