/* @precisions only z -> s d */
#include "spectral/dconquer.h"

#include "tuning.h"

/* The two places of dtree.h for one side's vectors. */
typedef struct {
    mb_dmatrix larger, smaller;
} places;

/* The columns of W, which could use `all`. A large matrix takes its merges' vectors in parts. */
static int64_t columns_of_w(const mb_call *call, int64_t n, int64_t all)
{
    const int64_t least = mb_tuned(MB_CONQUER_COLUMNS, mb_call_arch(call));
    return n <= 2 * least ? all : mb_min(all, mb_max(least, mb_scratch_aligned(mb_ceildiv(n, 4))));
}

/* The flag for a level's products, or NULL where looking for a sparse W would not pay. */
static const int *find_sparse(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work,
                              int piece)
{
    const int64_t least = mb_tuned(MB_CONQUER_COLUMNS, mb_call_arch(call));
    if (a->d.n <= 2 * least || piece < least / 2 ||
        mb_max(a->d.stack.count, call->chunk_members) > 1)
        return NULL;
    int *is_sparse = mb_scratch(call, 1, sizeof *is_sparse);
    return MB_TRY_CUDA(call, mb_dconquer_choose_cuda, a, work, piece, is_sparse) ? is_sparse : NULL;
}

/* The first `columns` vectors of each merge of a level, on one side. */
static void merge_vectors(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work, int piece,
                          int side, mb_dmatrix Q, mb_dmatrix W, mb_dmatrix product, int64_t columns)
{
    MB_SCOPE(call);
    const int *is_sparse = columns > 0 ? find_sparse(call, a, work, piece) : NULL;
    const int64_t parts = mb_max(1, mb_ceildiv(columns, mb_max(1, W.n))),
                  width = mb_min(W.n, mb_scratch_aligned(mb_ceildiv(columns, parts)));
    for (int64_t part = 0; part < parts; part++) {
        const int64_t left = part * width, count = mb_min(width, columns - left);
        const mb_dmatrix merged = mb_dmatrix_columns(W, 0, count);
        MB_RUN(call, mb_dconquer_vectors_cuda, mb_dconquer_vectors_host, a, work, piece, side,
               merged, (int)left);
        mb_dtree_multiply(call, is_sparse, Q, merged, mb_dmatrix_columns(product, left, count),
                          piece);
    }
}

static void solve(mb_call *call, const mb_dconquer_args *a)
{
    const int64_t n = a->d.n, members = a->d.stack.count;
    const mb_dtree t = mb_dtree_plan(n, a->Z.n);
    const int sides = a->U.n > 0 ? 2 : 1;
    magma_zreal_t *work = mb_scratch(call, members * MB_CONQUER_WORK(a->kind, n), sizeof *work);
    if (MB_TRY_HOST(call, mb_dconquer_by_lapack, a, work))
        return;
    MB_WITH(call, is_normwise, true);
    const int64_t half = t.larger / 2, both = t.larger + sides * half;
    const mb_dmatrix W =
        mb_dmatrix_scratch_stack(call, n, columns_of_w(call, n, mb_max(a->Z.n, both)), members);
    /* The smaller places are done with when the last level needs all of W, and writes Z. */
    const mb_dmatrix spare = W.n >= both ? mb_dmatrix_columns(W, t.larger, sides * half)
                             : a->Z.n >= sides * half
                                 ? a->Z
                                 : mb_dmatrix_scratch_stack(call, n, sides * half, members);
    places at[2];
    mb_dconquer_sides Q = {0};
    for (int side = 0; side < sides; side++) {
        /* U is written last, so it can hold the other side until then. */
        const bool borrows =
            side == MB_RIGHT_VECTORS && t.levels > 0 && a->U.n >= mb_max(1, t.larger);
        at[side].larger = borrows ? mb_dmatrix_columns(a->U, 0, t.larger)
                                  : mb_dmatrix_scratch_stack(call, n, t.larger, members);
        at[side].smaller = mb_dmatrix_columns(spare, side * half, half);
        Q.of[side] = t.levels > 0 && t.levels % 2 == 0 ? at[side].smaller : at[side].larger;
    }

    MB_RUN(call, mb_dconquer_start_cuda, mb_dconquer_start_host, a, work, t.base, Q);
    if (t.levels == 0)
        MB_RUN(call, mb_dconquer_report_cuda, mb_dconquer_report_host, a, work, Q);
    for (int left = t.levels, piece = t.base; left > 0; left--, piece *= 2) {
        const int64_t columns = left == 1 || a->Z.n == 0 ? a->Z.n : 2 * piece;
        MB_RUN(call, mb_dconquer_values_cuda, mb_dconquer_values_host, a, work, piece);
        if (left == 1)
            MB_RUN(call, mb_dconquer_report_cuda, mb_dconquer_report_host, a, work,
                   (mb_dconquer_sides){0});
        for (int side = 0; side < sides && (left > 1 || a->Z.n > 0); side++) {
            const mb_dmatrix result = side == MB_RIGHT_VECTORS ? a->Z : a->U,
                             product = left == 1  ? result
                                       : left % 2 ? at[side].smaller
                                                  : at[side].larger;
            merge_vectors(call, a, work, piece, side, Q.of[side], W, product, columns);
            Q.of[side] = product;
        }
    }
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_dconquer_args a = *(const mb_dconquer_args *)arguments;
    a.d = mb_dvector_chunk(a.d, chunk);
    a.e = mb_dvector_chunk(a.e, chunk);
    a.w = mb_dvector_chunk(a.w, chunk);
    a.Z = mb_dmatrix_chunk(a.Z, chunk);
    a.U = mb_dmatrix_chunk(a.U, chunk);
    a.exponents = a.exponents ? a.exponents + chunk.first * a.d.n : NULL;
    a.info += chunk.first;
    a.found = a.found ? a.found + chunk.first : NULL;
    solve(call, &a);
}

void mb_dconquer(mb_call *call, const mb_dconquer_args *a)
{
    const int64_t n = a->d.n;
    mb_note(call, n <= INT32_MAX / 4 ? MAGMA_SUCCESS : MAGMA_ERR_NOT_SUPPORTED);
    if (!call->status)
        mb_in_chunks(call, a->d.stack.count, (mb_member_cost){.elements = n * n}, solve_chunk, a);
}
