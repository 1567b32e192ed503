/* @precisions normal z -> s d c dz sc */
#include "matvec/zmatvec.h"

#include <string.h>

#include "host/blas.h"
#include "matvec/host/zsweep.h"

/* The matrix is cut into about PARTS rectangles, each with sums of its own. The cut depends on the
 * sizes alone, so the bits do not depend on the number of threads. A rectangle is read in strips
 * whose vectors stay in cache. */
enum { PARTS = 64, STRIP_ROWS = 2048, LEAST_WIDTH = 64 };

/* One of the two products. All is NULL or 0 for one that is not wanted. */
typedef struct {
    const mb_zgemv_args *args;
    int64_t inner, length, parts;
    magmaDoubleComplex *x, *sums;
} product;

static product describe(const mb_zgemv_args *a, int64_t parts)
{
    return a ? (product){.args = a, .inner = a->x.n, .length = a->z.n, .parts = parts}
             : (product){0};
}

static int64_t elements_needed(const product *p)
{
    return p->inner + p->parts * p->length;
}

/* conj(A) x is conj(A conj(x)). */
static void gather_x(const product *p)
{
    const mb_zgemv_args *a = p->args;
    if (!a)
        return;
    const mb_zelement *const from = a->x.data;
    const int64_t inc = a->x.inc;
    const bool conjugates = mb_conjugates(a->trans) != a->conjugate_x;
    MB_EACH(i, p->inner, p->inner >= MB_PARALLEL_ELEMENTS,
            p->x[i] = conjugates ? MAGMA_Z_CONJ(from[i * inc]) : from[i * inc]);
}

static magmaDoubleComplex *zeroed_sums(const product *p, int64_t part, int64_t first, int64_t count)
{
    return p->args ? memset(p->sums + part * p->length + first, 0, (size_t)count * sizeof *p->sums)
                   : NULL;
}

static void finish(const product *p)
{
    const mb_zgemv_args *a = p->args;
    if (a)
        mb_zsweep_finish(&(mb_zsweep_result){p->sums, p->parts, mb_conjugates(a->trans), a->alpha,
                                             a->beta, a->y, a->z});
}

/* Rectangle (i, j), of at most this height and width. */
static void multiply_part(const mb_zoperator *A, const product *rows, const product *cols,
                          int64_t height, int64_t width, int64_t i, int64_t j)
{
    const int64_t bottom = mb_min(A->m, (i + 1) * height), left = j * width,
                  n = mb_min(width, A->n - left);
    magmaDoubleComplex *col_sums = zeroed_sums(cols, i, left, n);
    for (int64_t top = i * height; top < bottom; top += STRIP_ROWS) {
        const int64_t m = mb_min(STRIP_ROWS, bottom - top);
        mb_zsweep(m, n, A->data + top + left * A->ld, A->ld, rows->args ? rows->x + left : NULL,
                  zeroed_sums(rows, j, top, m), cols->args ? cols->x + top : NULL, col_sums, false);
    }
}

void mb_zgemv_pair_host(mb_call *call, const mb_zgemv_args *plain, const mb_zgemv_args *transposed)
{
    const mb_zoperator A = (plain ? plain : transposed)->A;
    const int64_t height = mb_roundup(mb_ceildiv(A.m, PARTS), STRIP_ROWS),
                  down = mb_ceildiv(A.m, height);
    const int64_t width = mb_roundup(mb_ceildiv(A.n, PARTS / down), LEAST_WIDTH),
                  across = mb_ceildiv(A.n, width);
    product rows = describe(plain, across), cols = describe(transposed, down);
    MB_SCOPE(call);
    rows.x = mb_scratch(call, elements_needed(&rows) + elements_needed(&cols), sizeof *rows.x);
    if (mb_is_idle(call))
        return;
    rows.sums = rows.x + rows.inner;
    cols.x = rows.x + elements_needed(&rows);
    cols.sums = cols.x + cols.inner;

    gather_x(&rows);
    gather_x(&cols);
    MB_EACH(part, down * across, A.m * A.n >= MB_PARALLEL_ELEMENTS,
            multiply_part(&A, &rows, &cols, height, width, part % down, part / down));
    finish(&rows);
    finish(&cols);
}
