/* The algorithm of geev and gees.
 * @precisions normal z -> s d c */
#include "schur/zschur.h"

#include "qr/zqr.h"
#include "tuning.h"

/* The largest single matrix for which a call never waits. */
enum { NEVER_WAITS = 256 };
/* Up to this order, Q is formed with precise sums. A larger one's would take too much memory, and
 * LAPACK's then loses as much on a matrix of equal elements. */
enum { LARGEST_PRECISE = 1024 };

mb_zschur mb_zschur_of(mb_call *call, const mb_zgeev_args *a)
{
    const int64_t n = a->A.n, members = a->A.stack.count;
    mb_zschur s = {.args = *a, .H = mb_zmatrix_scratch_stack(call, n, n, members)};
    if (mb_zgeev_wants_vectors(a))
        s.Z = mb_zmatrix_scratch_stack(call, n, n, members);
    s.integers = mb_scratch(call, 3 * n * members, sizeof *s.integers);
    s.summary = mb_scratch(call, members, sizeof *s.summary);
    return s;
}

static void each_column(mb_call *call, const mb_zschur *s, mb_zschur_step step)
{
    MB_RUN(call, mb_zschur_columns_cuda, mb_zschur_columns_host, s, &step);
}

/* Q starts as the identity. */
static void form_q(mb_call *call, mb_zmatrix reflectors, mb_zvector tau, mb_zmatrix Q)
{
    if (Q.n < LARGEST_PRECISE) {
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans,
                  (mb_zreflectors){MagmaForward, reflectors, tau, .precise = true}, Q);
        return;
    }
    mb_zlacpy(call, MagmaLower, reflectors, Q);
    mb_zungqr(call, Q, tau);
}

static void reduce_to_hessenberg(mb_call *call, const mb_zschur *s)
{
    MB_SCOPE(call);
    const int64_t rest = s->H.n - 1;
    if (s->Z.m > 0)
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, s->Z);
    if (rest == 0)
        return;
    const mb_zvector tau = mb_zvector_scratch_stack(call, rest, s->H.stack.count);
    MB_PLAN(call, mb_zgehrd_cuda, mb_zgehrd_host, s, tau);
    if (s->Z.m > 0)
        form_q(call, mb_zmatrix_block(s->H, 1, 0, rest, rest), tau, mb_zmatrix_from(s->Z, 1, 1));
    mb_zlaset(call, MagmaLower, MAGMA_Z_ZERO, MAGMA_Z_ZERO,
              mb_zmatrix_block(s->H, 2, 0, rest - 1, rest - 1));
}

/* T's vectors, in the stages of ztrevc.h. Most of the work is in the products between them. */
static void substitute(mb_call *call, const mb_zschur *s, int side)
{
    MB_SCOPE(call);
    const mb_zmatrix T = s->H, X = s->args.V[side];
    const int n = (int)T.n, stage = mb_tuned(MB_TREVC_ROWS, mb_call_arch(call));
    const mb_zmatrix sums = mb_zmatrix_scratch_stack(call, mb_min(n, stage + 1), n, T.stack.count);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, X);
    for (int bottom = n; bottom > 0; bottom -= stage) {
        const int top = (int)mb_max(0, bottom - stage), known = n - bottom,
                  rows = bottom - (int)mb_max(0, top - 1);
        /* A complex pair can reach one column further than the rows that are known. */
        if (known > 0 && side == MB_RIGHT)
            mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE,
                       mb_zmatrix_block(T, bottom - rows, bottom, rows, known),
                       mb_zmatrix_from(X, bottom, bottom - 1), MAGMA_Z_ZERO,
                       mb_zmatrix_block(sums, 0, bottom - 1, rows, known + 1));
        else if (known > 0)
            mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE,
                       mb_zmatrix_block(T, 0, known, known, rows),
                       mb_zmatrix_block(X, 0, 0, known, known + 1), MAGMA_Z_ZERO,
                       mb_zmatrix_block(sums, 0, 0, rows, known + 1));
        each_column(
            call, s,
            (mb_zschur_step){
                .kind = MB_SUBSTITUTE, .side = side, .top = top, .bottom = bottom, .sums = sums});
    }
}

/* Takes a step on each side that is wanted, after H = op(Z) V. */
static void multiply_and(mb_call *call, const mb_zschur *s, mb_zschur_step step)
{
    for (step.side = 0; step.side < MB_SIDES; step.side++) {
        if (s->args.V[step.side].n == 0)
            continue;
        const bool adjoint = step.kind == MB_CORRECT && step.side == MB_LEFT;
        mb_zmatmul(call, adjoint ? MagmaConjTrans : MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE, s->Z,
                   s->args.V[step.side], MAGMA_Z_ZERO, s->H);
        each_column(call, s, step);
    }
}

static bool wants_eigenvectors(const mb_zschur *s)
{
    return s->Z.m > 0 && !s->args.wants_form;
}

static void decompose(mb_call *call, const mb_zschur *s, bool scales)
{
    MB_RUN(call, mb_zgebal_cuda, mb_zgebal_host, s, scales);
    if (mb_is_over(call, s->args.info))
        return;
    each_column(call, s, (mb_zschur_step){.kind = MB_COPY_BALANCED});
    reduce_to_hessenberg(call, s);
    MB_PLAN(call, mb_zhseqr_cuda, mb_zhseqr_host, s);
    if (!wants_eigenvectors(s))
        return;
    for (int side = 0; side < MB_SIDES; side++)
        if (s->args.V[side].n > 0)
            substitute(call, s, side);
    multiply_and(call, s, (mb_zschur_step){.kind = MB_UNBALANCE});
}

static bool may_hold(mb_call *call, bool may_wait, const int *flag)
{
    return call->is_planning ||
           MB_TRY(call, mb_zschur_may_hold_cuda, mb_zschur_may_hold_host, may_wait, flag);
}

/* Returns whether scaling may have spoiled some vector for good. */
static bool correct(mb_call *call, const mb_zschur *s, bool may_wait)
{
    if (!wants_eigenvectors(s) || call->status || !may_hold(call, may_wait, &s->summary->is_scaled))
        return false;
    each_column(call, s, (mb_zschur_step){.kind = MB_COPY_PLAIN});
    for (int round = 0; round < MB_GEEV_ROUNDS; round++) {
        multiply_and(call, s, (mb_zschur_step){.kind = MB_CORRECT, .round = round});
        if (!may_hold(call, may_wait, s->summary->is_spoiled + round))
            return false;
    }
    return true;
}

static mb_zgeev_args chunk_of(mb_zgeev_args a, mb_chunk chunk)
{
    a.A = mb_zmatrix_chunk(a.A, chunk);
    for (int part = 0; part < 2 - MAGMA_Z_IS_COMPLEX; part++)
        a.w[part] = mb_zvector_chunk(a.w[part], chunk);
    for (int side = 0; side < MB_SIDES; side++)
        if (a.V[side].n > 0)
            a.V[side] = mb_zmatrix_chunk(a.V[side], chunk);
    a.info += chunk.first;
    return a;
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgeev_args *all = arguments, a = chunk_of(*all, chunk);
    if (MB_TRY(call, mb_zgeev_small_cuda, mb_zgeev_small_host, &a))
        return;
    const mb_zschur s = mb_zschur_of(call, &a);
    const bool may_wait = all->A.stack.count == 1 && a.A.n > NEVER_WAITS;
    decompose(call, &s, !a.wants_form);
    const bool is_spoiled = correct(call, &s, may_wait);
    each_column(call, &s, (mb_zschur_step){.kind = MB_CONCLUDE});
    if (is_spoiled && !call->is_planning && !MB_TRY_CUDA(call, mb_zgeev_again_cuda, &s, may_wait)) {
        decompose(call, &s, false);
        each_column(call, &s, (mb_zschur_step){.kind = MB_CONCLUDE});
    }
}

void mb_zgeev(mb_call *call, const mb_zgeev_args *a)
{
    const int64_t n = a->A.n;
    if (n > 0)
        mb_in_chunks(call, a->A.stack.count, (mb_member_cost){.elements = n * (n + 64)},
                     solve_chunk, a);
    else
        mb_clear_infos(call, a->info, a->A.stack.count);
}
