/* Within a block of columns this is Crout's order: a panel gets its updates just before it is
 * factored, and its rows of U just after. The rest of the matrix is updated once for each block, by
 * a product of high rank, and no large triangle is ever solved with.
 * @precisions normal z -> s d c */
#include "magmablas/zgetrf.h"

#include "blas/zblas3.h"
#include "blas/zheadroom.h"
#include "check.h"
#include "lu/zlu.h"
#include "magma/report.h"
#include "overlap.h"

/* Updates `count` columns from (j, j) on by the block's columns before them. */
static void update(mb_call *call, mb_zlu *lu, int64_t j, int64_t count, bool may_lag)
{
    const int64_t rows = lu->A.m - j, rank = j - lu->block;
    const mb_zmatrix L = mb_zmatrix_block(lu->A, j, lu->block, rows, rank),
                     U = mb_zmatrix_block(lu->A, lu->block, j, rank, count),
                     C = mb_zmatrix_block(lu->A, j, j, rows, count);
    if (rank > 0 && !(may_lag && MB_TRY_CUDA(call, mb_zgetrf_put_off_cuda, lu, L, U, C)))
        mb_zmatmul_subtract(call, L, U, C);
}

static void factor_block(mb_call *call, mb_zlu *lu, const mb_zheadroom *room)
{
    const int64_t end = lu->end;
    for (lu->first = lu->block; lu->first < end; lu->first += lu->count) {
        lu->count = end - lu->first;
        MB_PLAN(call, mb_zgetf2_fit_cuda, mb_zgetf2_fit_host, lu);
        update(call, lu, lu->first, lu->count, false);
        MB_RUN(call, mb_zgetf2_cuda, mb_zgetf2_host, lu);
        if (lu->first == 0 && lu->scaled > 0)
            mb_zheadroom_make(call, room, true);
        if (lu->count < lu->A.n)
            MB_RUN(call, mb_zgetrf_rows_cuda, mb_zgetrf_rows_host, lu);
    }
    update(call, lu, end, lu->right - end, end < mb_min(lu->A.m, lu->right));
}

/* Factors the columns from `block` up to `right`, as far as they have a diagonal. */
static void factor_columns(mb_call *call, mb_zlu *lu, const mb_zheadroom *room)
{
    const int64_t k = mb_min(lu->A.m, lu->right);
    for (; lu->block < k && !call->status; lu->block = lu->first) {
        const int64_t rows = lu->A.m - lu->block, columns = lu->right - lu->block,
                      width = rows * columns <= lu->lagging_elements
                                  ? 1
                                  : mb_ceildiv(mb_max(rows, columns), lu->share);
        lu->end = mb_min(k, lu->block + mb_min(mb_roundup(width, lu->narrowest), lu->widest));
        factor_block(call, lu, room);
    }
}

/* Columns that a finished block's panels have not reached. */
typedef struct {
    mb_zlu block;
    int64_t first, end;
} columns;

static void catch_up(mb_call *call, const columns *c)
{
    const mb_zlu *lu = &c->block;
    const int64_t top = lu->left, rank = lu->right - top;
    const mb_zmatrix B = mb_zmatrix_columns(lu->A, c->first, c->end - c->first),
                     U = mb_zmatrix_lines(B, true, top, rank),
                     L = mb_zmatrix_block(lu->A, top, top, lu->A.m - top, rank);
    if (B.n == 0 || !MB_TRY_CUDA(call, mb_zlaswp_cuda, lu, B) || c->first < top)
        return;
    mb_ztrsm(call, MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE,
             mb_zmatrix_block(L, 0, 0, rank, rank), U);
    mb_zmatmul_subtract(call, mb_zmatrix_from(L, rank, 0), U, mb_zmatrix_from(B, lu->right, 0));
}

/* Those, and all to the left of the block. */
static void catch_up_both_sides(mb_call *call, const void *arguments)
{
    const columns *c = arguments;
    catch_up(call, c);
    catch_up(call, &(columns){c->block, 0, c->block.left});
}

static void factor_alone(mb_call *call, mb_zlu *lu, const mb_zheadroom *room, int64_t end)
{
    lu->left = lu->block;
    lu->right = end;
    factor_columns(call, lu, room);
}

/* Where the next block of factor_overlapped ends. Half of the widest keeps the chain of its panels
 * short. */
static int64_t overlapped_end(const mb_zlu *lu)
{
    const int64_t left = mb_min(lu->A.m, lu->A.n) - lu->block,
                  width = left >= lu->share * lu->widest
                              ? lu->widest
                              : mb_roundup(lu->widest / 2, lu->narrowest);
    return lu->block + mb_min(left, mb_min(width, MB_LU_WIDEST));
}

/* While much is left, a block is factored by itself. The other columns catch up with it beside the
 * next one. */
static void factor_overlapped(mb_call *call, mb_zlu *lu, const mb_zheadroom *room)
{
    const int64_t n = lu->A.n, k = mb_min(lu->A.m, n);
    if (!mb_is_single(lu->A.stack) || !mb_is_single(lu->pivots.stack) ||
        !mb_can_overlap(call, k - lu->widest))
        return;
    factor_alone(call, lu, room, overlapped_end(lu));
    while (mb_can_overlap(call, k - lu->block)) {
        MB_SCOPE(call);
        const mb_zlu last = *lu;
        const int64_t rows = lu->A.m - lu->block, end = overlapped_end(lu),
                      beside = mb_min(
                          n, end + mb_overlap_columns(call, rows * (int64_t)sizeof *lu->A.data));
        catch_up(call, &(columns){last, lu->block, end});
        mb_overlap_begin(call, mb_ceildiv(rows, lu->block_rows), catch_up_both_sides,
                         &(columns){last, end, beside});
        factor_alone(call, lu, room, end);
        catch_up(call, &(columns){last, beside, n});
        mb_overlap_end(call);
    }
    catch_up_both_sides(call, &(columns){*lu, lu->right, n});
    lu->left = 0;
    lu->right = n;
}

static void factor(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    if (MB_TRY_CUDA(call, mb_zgetrf_small_cuda, A, pivots, info) ||
        MB_TRY_CUDA(call, mb_zgetrf_shared_cuda, A, pivots, info))
        return;
    MB_WITH(call, packs_doubles, true);
    mb_zlu lu = {.A = A, .pivots = pivots, .info = info, .right = A.n};
    MB_PLAN(call, mb_zgetf2_plan_cuda, mb_zgetf2_plan_host, &lu);
    if (call->status)
        return;
    /* A large column can overflow on the way to a U that fits. Its small elements may be pivots. */
    mb_zheadroom room = {0};
    if (A.n > lu.scaled)
        room = mb_zheadroom_of(call, mb_zmatrix_from(A, 0, lu.scaled), false);
    room.is_exact = true;
    if (lu.scaled == 0)
        mb_zheadroom_make(call, &room, false);
    factor_overlapped(call, &lu, &room);
    factor_columns(call, &lu, &room);
    mb_zheadroom_undo(call, &room, lu.scaled + 1);
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgetrf_args *a = arguments;
    factor(call, mb_zmatrix_chunk(a->A, chunk), mb_integers_chunk(a->pivots, chunk),
           a->info + chunk.first);
}

void mb_zgetrf(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    const mb_member_cost cost = {.elements = A.m * A.n,
                                 .in_one_launch =
                                     mb_max(A.m, A.n) <= MB_GETRF_SMALL(magmaDoubleComplex)};
    if (A.m > 0 && A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk, &(mb_zgetrf_args){A, pivots, info});
    else
        mb_clear_infos(call, info, A.stack.count);
}

magma_int_t magmablas_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dipiv, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const bool empty = m == 0 || n == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(m >= 0, n >= 0, MB_MATRIX(queue, A, empty),
                                                 MB_ARRAY(queue, dipiv, empty),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    mb_zgetrf(&call, A, mb_integers_single(dipiv), dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
