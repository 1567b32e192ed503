/* @precisions only z -> s d */
#include "magmablas/dstedc.h"

#include "blas/dblas.h"
#include "check.h"
#include "eigen/dstedc.h"
#include "magma/report.h"

/* The levels' eigenvectors take turns in two places, and the last level's go to Z. Before that
 * level, W is about half as wide, which leaves room for the smaller place beside it. */
typedef struct {
    int base, levels;       /* above the bases */
    int64_t larger, shared; /* the columns of the larger place, and of W with the smaller */
} tree;

/* Doubling a base reaches n or a little more, so that only the last piece of a level is short, and
 * the others can be multiplied as one stack. An even base keeps them aligned. */
static tree plan(int64_t n, int64_t columns)
{
    tree t = {0};
    while (n > (int64_t)MB_STEDC_BASE << t.levels)
        t.levels++;
    t.base = (int)mb_max(2, mb_roundup(mb_ceildiv(n, (int64_t)1 << t.levels), 2));
    t.larger = columns > 0 ? (int64_t)t.base << mb_max(0, t.levels - 1) : 0;
    t.shared = mb_max(columns, t.larger + t.larger / 2);
    return t;
}

int64_t mb_dstedc_scratch_bytes(int64_t n, int64_t columns, int64_t members)
{
    const tree t = plan(n, columns);
    const int64_t elements = mb_scratch_rows(n, members) * (t.larger + t.shared);
    return mb_max(members * elements * (int64_t)sizeof(magma_zreal_t),
                  mb_dstedc_lapack_bytes(n, columns)) +
           members * MB_STEDC_WORK(n) * (int64_t)sizeof(double) + 1024;
}

/* The eigenvectors of `count` pieces, from row `top` on, times their rows of W. The products take
 * no account of deflation, which only the device knows of. A product runs over the members of a
 * stack, or else over the pieces. */
static void multiply(mb_call *call, mb_dmatrix Q, mb_dmatrix W, mb_dmatrix product, int64_t top,
                     int64_t rows, int64_t count)
{
    if (Q.stack.count == 1)
        mb_dmatmul(call, MagmaNoTrans, MagmaNoTrans, 1,
                   mb_dmatrix_row_blocks(mb_dmatrix_columns(Q, 0, rows), top, rows, count),
                   mb_dmatrix_row_blocks(W, top, rows, count), 0,
                   mb_dmatrix_row_blocks(mb_dmatrix_columns(product, 0, W.n), top, rows, count));
    else
        for (int64_t i = top; i < top + count * rows; i += rows)
            mb_dmatmul(call, MagmaNoTrans, MagmaNoTrans, 1, mb_dmatrix_block(Q, i, 0, rows, rows),
                       mb_dmatrix_block(W, i, 0, rows, W.n), 0,
                       mb_dmatrix_block(product, i, 0, rows, W.n));
}

void mb_dstedc(mb_call *call, const mb_dstedc_args *a)
{
    MB_SCOPE(call);
    const int64_t n = a->d.n, members = a->d.stack.count;
    mb_note(call, n <= INT32_MAX / 4 ? MAGMA_SUCCESS : MAGMA_ERR_NOT_SUPPORTED);
    if (call->status)
        return;
    const tree t = plan(n, a->Z.n);
    const bool with_vectors = a->Z.n > 0;
    double *work = mb_scratch(call, members * MB_STEDC_WORK(n), sizeof *work);
    if (!call->status && mb_on_host(call) && mb_dstedc_by_lapack(call, a, work))
        return;
    const mb_dmatrix larger = mb_dmatrix_scratch_stack(call, n, t.larger, members),
                     W = mb_dmatrix_scratch_stack(call, n, t.shared, members);
    const mb_dmatrix smaller = mb_dmatrix_columns(W, t.larger, t.larger / 2);
    mb_dmatrix Q = t.levels > 0 && t.levels % 2 == 0 ? smaller : larger;

    MB_RUN(call, mb_dstedc_start_cuda, mb_dstedc_start_host, a, work, t.base, Q);
    if (t.levels == 0)
        MB_RUN(call, mb_dstedc_report_cuda, mb_dstedc_report_host, a, work, Q);
    for (int left = t.levels, piece = t.base; left > 0; left--, piece *= 2) {
        const mb_dmatrix product = left == 1 ? a->Z : left % 2 ? smaller : larger;
        const mb_dmatrix merged =
            mb_dmatrix_columns(W, 0, left == 1 || !with_vectors ? a->Z.n : 2 * piece);
        MB_RUN(call, mb_dstedc_values_cuda, mb_dstedc_values_host, a, work, piece);
        if (left == 1)
            MB_RUN(call, mb_dstedc_report_cuda, mb_dstedc_report_host, a, work, (mb_dmatrix){0});
        if (left > 1 || with_vectors)
            MB_RUN(call, mb_dstedc_vectors_cuda, mb_dstedc_vectors_host, a, work, piece, merged);
        multiply(call, Q, merged, product, 0, piece, n / piece);
        multiply(call, Q, merged, product, n - n % piece, n % piece, 1);
        Q = product;
    }
}

magma_int_t magmablas_dstedc(magma_int_t n, magma_zreal_t *dd, magma_zreal_t *de, magma_zreal_t *dZ,
                             magma_int_t lddz, magma_int_t *dinfo, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(n >= 0, MB_ARRAY(queue, dd, n < 1), MB_ARRAY(queue, de, n < 2),
                        MB_ARRAY(queue, dZ, !dZ), !dZ || mb_ld_holds(lddz, n),
                        MB_ARRAY(queue, dinfo, false), queue));
    const mb_dvector d = mb_dvector_of(dd, n, 1);
    mb_dstedc(&call, &(mb_dstedc_args){.d = d,
                                       .e = mb_dvector_of(de, (int64_t)n - 1, 1),
                                       .range = {.count = n},
                                       .w = d,
                                       .Z = mb_dmatrix_of(dZ, n, dZ ? n : 0, lddz),
                                       .info = dinfo});
    return mb_report(__func__, mb_call_end(&call));
}
