/* The triangle T of a block of reflectors, in three steps: write V out in full, form V^H V by one
 * product, and run LAPACK's recurrence on that small matrix. For a small V, the GPU takes the first
 * two in one launch.
 * @precisions normal z -> s d c */
#include "magmablas/zlarft.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

static void form_gram(mb_call *call, mb_zmatrix E, mb_zmatrix G)
{
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, E, E, MAGMA_Z_ZERO, G);
}

void mb_zlarft_of_expanded(mb_call *call, magma_direct_t direct, mb_zmatrix E, mb_zvector tau,
                           mb_zmatrix T, bool full)
{
    MB_SCOPE(call);
    const mb_zmatrix G = mb_zmatrix_scratch_stack(call, E.n, E.n, E.stack.count);
    form_gram(call, E, G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, direct, G, tau, T, full);
}

static mb_zmatrix expanded(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                           mb_zmatrix V)
{
    const mb_zmatrix E = storev == MagmaColumnwise
                             ? mb_zmatrix_scratch_stack(call, V.m, V.n, V.stack.count)
                             : mb_zmatrix_scratch(call, V.n, V.m);
    MB_RUN(call, mb_zlarft_expand_cuda, mb_zlarft_expand_host, direct, storev, V, E);
    return E;
}

/* Forms T, and returns V. With V = high + low, V^H V is the exact high^H high, plus the small
 * high^H low + low^H V. */
static mb_zmatrix form_precisely(mb_call *call, mb_zreflectors H, mb_zmatrix T)
{
    const int64_t k = H.A.n, rows = mb_scratch_aligned(H.A.m);
    const mb_zmatrix S = mb_zmatrix_scratch_stack(call, 3 * rows, k, T.stack.count),
                     high = mb_zmatrix_block(S, 0, 0, rows, k);
    MB_SCOPE(call);
    const mb_zmatrix G = mb_zmatrix_scratch_stack(call, k, k, T.stack.count);
    MB_RUN(call, mb_zlarft_split_cuda, mb_zlarft_split_host, H.direct, H.A, S);
    form_gram(call, high, G);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE,
               mb_zmatrix_block(S, 0, 0, 2 * rows, k), mb_zmatrix_from(S, rows, 0), MAGMA_Z_ONE, G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, H.direct, G, H.tau, T, true);
    return mb_zmatrix_block(S, 2 * rows, 0, H.A.m, k);
}

/* A matrix as a stack of this many blocks of columns. */
static mb_zmatrix side_by_side(mb_zmatrix A, int64_t blocks)
{
    return blocks > 1 ? mb_zmatrix_blocks(A, false, 0, A.n / blocks, blocks) : A;
}

mb_zblock_set mb_zblock_form(mb_call *call, mb_zreflectors H, mb_zblock_cuts cuts, int64_t set)
{
    const int64_t first = mb_zblock_start(cuts, set),
                  count = mb_zblock_start(cuts, set + 1) - first;
    const int64_t size = mb_min(count, cuts.block), blocks = count > size ? count / size : 1;
    H = mb_zreflectors_part(H, first, count);
    const mb_zmatrix T = mb_zmatrix_scratch_stack(call, size, count, H.A.stack.count);
    if (H.precise) {
        H.A = form_precisely(call, H, T);
        return (mb_zblock_set){H, T};
    }
    H.A = expanded(call, H.direct, MagmaColumnwise, H.A);
    mb_zvector tau = mb_zvector_part(H.tau, 0, size);
    if (blocks > 1)
        tau.stack = mb_strided(size * tau.inc, blocks);
    mb_zlarft_of_expanded(call, H.direct, side_by_side(H.A, blocks), tau, side_by_side(T, blocks),
                          true);
    return (mb_zblock_set){H, T};
}

mb_zblock mb_zblock_at(mb_zblock_set set, int64_t j)
{
    return (mb_zblock){.V = mb_zreflectors_part(set.H, j, set.T.m).A,
                       .T = mb_zmatrix_columns(set.T, j, set.T.m),
                       .precise = set.H.precise,
                       .precise_rows = set.H.precise_rows};
}

mb_zblock_cuts mb_zblock_cut(mb_call *call, mb_zreflectors H, int64_t width)
{
    mb_zblock_cuts cuts = {.reflectors = H.A.n, .block = 1, .set = 1};
    MB_PLAN(call, mb_zblock_plan_cuda, mb_zblock_plan_host, H, width, &cuts);
    const int64_t rest = H.A.n % cuts.block;
    cuts.sets = call->status ? 0 : mb_ceildiv(H.A.n - rest, cuts.set) + (rest > 0);
    return cuts;
}

typedef struct {
    const mb_zlarft_args *H;
    mb_zvector tau;
} triangles;

static void form_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const triangles *all = arguments;
    const mb_zlarft_args *H = all->H;
    const mb_zmatrix V = mb_zmatrix_plain(call, H->V, chunk),
                     T = mb_zmatrix_plain(call, H->T, chunk);
    const mb_zvector tau = mb_zvector_plain(call, all->tau, chunk);
    const mb_zmatrix G = mb_zmatrix_scratch(call, T.n, T.n);
    if (!MB_TRY_CUDA(call, mb_zlarft_gram_cuda, &(mb_zlarft_args){H->direct, H->storev, V, T}, G))
        form_gram(call, expanded(call, H->direct, H->storev, V), G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, H->direct, G, tau, T, false);
    mb_zmatrix_put_back(call, H->direct == MagmaForward ? MagmaUpper : MagmaLower, T, H->T, chunk);
}

void mb_zlarft(mb_call *call, const mb_zlarft_args *H, mb_zvector tau)
{
    MB_SCOPE(call);
    if (tau.n > 0)
        mb_one_by_one(
            call, mb_is_single(H->V.stack) && mb_is_single(H->T.stack) && mb_is_single(tau.stack),
            H->T.stack.count, H->V.m * H->V.n, form_member, &(triangles){H, tau});
}

magma_int_t magmablas_zlarft(magma_direct_t direct, magma_storev_t storev, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                             magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dT,
                             magma_int_t lddt, magma_queue_t queue)
{
    const bool empty = k == 0;
    const mb_zmatrix V =
        storev == MagmaColumnwise ? mb_zmatrix_of(dV, n, k, lddv) : mb_zmatrix_of(dV, k, n, lddv);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_direct(direct), mb_is_storev(storev), n >= 0,
                                      k >= 0 && k <= n, MB_ARRAY(queue, dV, empty),
                                      mb_ld_holds(lddv, V.m), MB_ARRAY(queue, dtau, empty),
                                      MB_ARRAY(queue, dT, empty), mb_ld_holds(lddt, k), queue));
    mb_zlarft(&call, &(mb_zlarft_args){direct, storev, V, mb_zmatrix_of(dT, k, k, lddt)},
              mb_zvector_of(dtau, k, 1));
    return mb_report(__func__, mb_call_end(&call));
}
