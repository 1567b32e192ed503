/* Threads share the items of each phase of a large merge.
 * @precisions only z -> s d */
#include "host/blas.h"
#include "spectral/host/dconquer_summary.h"

enum { BASE = MB_TREE_BASE };
static const mb_group alone = {.lane = 0, .size = 1};

static bool is_worth_threads(const mb_dconquer_state *s)
{
    return (int64_t)s->n * s->piece >= MB_PARALLEL_BESIDE_BLAS;
}

/* Runs a statement on a copy `own` of the state, whose kind is a constant. */
#define OF_KIND(s, statement)                                                                      \
    do {                                                                                           \
        mb_dconquer_state own = *(s);                                                              \
        if (own.kind == MB_SECULAR_LINEAR) {                                                       \
            statement;                                                                             \
        } else {                                                                                   \
            own.kind = MB_SECULAR_SQUARES;                                                         \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

MB_VECTORIZED static void find_root(const mb_dconquer_state *s, int item)
{
    OF_KIND(s, mb_dconquer_find_root(&own, item, true, alone));
}

MB_VECTORIZED static void reweigh(const mb_dconquer_state *s, int item)
{
    OF_KIND(s, mb_dconquer_reweigh(&own, item, true, alone));
}

MB_VECTORIZED static void form_vector(const mb_dconquer_state *s, int item, int first, int side,
                                      const mb_dmatrix *W, int left)
{
    if (side == MB_LEFT_VECTORS)
        OF_KIND(s,
                mb_dconquer_form_vector(&own, item, true, first, MB_LEFT_VECTORS, *W, left, alone));
    else
        OF_KIND(
            s, mb_dconquer_form_vector(&own, item, true, first, MB_RIGHT_VECTORS, *W, left, alone));
}

static void each_item(const mb_dconquer_state *s, void (*phase)(const mb_dconquer_state *, int))
{
    MB_EACH(item, s->n, is_worth_threads(s), phase(s, (int)item));
}

static void find_values(const mb_dconquer_state *s)
{
    for (int item = 0; item < s->n; item++)
        mb_dconquer_sort(s, item);
    for (int item = 0; item < s->n; item++)
        mb_dconquer_deflate(s, item);
    each_item(s, find_root);
    each_item(s, reweigh);
}

/* Replaces a base's vectors Q on one side by those of the next level. */
static void merge_vectors(const mb_dconquer_state *s, int side, const mb_dmatrix *W,
                          magma_zreal_t *Q)
{
    magma_zreal_t product[BASE * BASE];
    for (int item = 0; item < s->n; item++)
        form_vector(s, item, 0, side, W, 0);
    const int columns = (int)mb_min(2 * s->piece, W->n);
    for (int j = 0; j < columns; j++)
        for (int i = 0; i < s->n; i++)
            product[i + j * BASE] = mb_dconquer_product(s, Q, W->data, BASE, i, j);
    for (int j = 0; j < columns; j++)
        for (int i = 0; i < s->n; i++)
            Q[i + j * BASE] = product[i + j * BASE];
}

/* `block` is that of the row before, and moves on. */
static void solve_base(const mb_dconquer_matrix *T, const mb_dconquer_state *whole,
                       mb_dconquer_block *block, int top, int rows,
                       const mb_dconquer_sides *results)
{
    magma_zreal_t work[MB_CONQUER_WORK(MB_SECULAR_SQUARES, BASE)];
    magma_zreal_t Q[2][BASE * BASE], W[BASE * BASE] = {0};
    const int sides = results->of[MB_LEFT_VECTORS].n > 0 ? 2 : 1;
    const mb_dmatrix merged = mb_dmatrix_of(W, rows, results->of[0].n ? BASE : 0, BASE);
    mb_dconquer_state s = mb_dconquer_state_in(T->kind, work, rows, 1);
    s.order = T->n;
    for (int i = 0; i < rows; i++) {
        if (top + i == block->end)
            *block = mb_dconquer_block_of(T, top + i);
        mb_dconquer_tear(&s, i, T, whole->summary->is_bad, *block, top + i);
        for (int side = 0; side < sides; side++)
            Q[side][i] = mb_dconquer_first_vector(&s, i, side, whole->summary->is_bad);
    }
    for (; s.piece < rows; s.piece *= 2) {
        find_values(&s);
        for (int side = 0; side < sides; side++)
            merge_vectors(&s, side, &merged, Q[side]);
    }
    for (int i = 0; i < rows; i++)
        mb_dconquer_hand_on(&s, i, whole, top + i);
    for (int side = 0; side < sides; side++) {
        const mb_dmatrix result = results->of[side];
        for (int j = 0; j < mb_min(rows, result.n); j++)
            for (int i = 0; i < rows; i++)
                result.data[top + i + j * result.ld] = Q[side][i + j * BASE];
    }
}

void mb_dconquer_start_host(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work, int base,
                            mb_dconquer_sides Q)
{
    (void)call;
    const mb_dconquer_matrix T = mb_dconquer_matrix_of(a, 0);
    const mb_dconquer_state s = mb_dconquer_summarized(&T, work);
    mb_dconquer_block block = {0};
    for (int top = 0; top < s.n; top += base)
        solve_base(&T, &s, &block, top, (int)mb_min(base, s.n - top), &Q);
}

void mb_dconquer_values_host(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work,
                             int piece)
{
    (void)call;
    const mb_dconquer_state s = mb_dconquer_state_in(a->kind, work, (int)a->d.n, piece);
    find_values(&s);
}

void mb_dconquer_vectors_host(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work,
                              int piece, int side, mb_dmatrix W, int left)
{
    (void)call;
    const mb_dconquer_state s = mb_dconquer_state_in(a->kind, work, (int)a->d.n, piece);
    MB_EACH(item, s.n, is_worth_threads(&s),
            form_vector(&s, (int)item, s.summary->first, side, &W, left));
}

void mb_dconquer_report_host(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work,
                             mb_dconquer_sides Q)
{
    (void)call;
    const mb_dconquer_state s = mb_dconquer_state_in(a->kind, work, (int)a->d.n, 0);
    mb_dconquer_report(&s, a, 0, Q, 0, 1);
}
