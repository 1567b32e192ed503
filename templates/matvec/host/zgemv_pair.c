/* @precisions normal z -> s d c dz sc */
#include "matvec/zmatvec.h"

#include <string.h>

#include "common/zscaled.h"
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
#pragma omp for nowait
    for (int64_t i = 0; i < p->inner; i++) {
        const magmaDoubleComplex x = a->x.data[i * a->x.inc];
        p->x[i] = mb_conjugates(a->trans) != a->conjugate_x ? MAGMA_Z_CONJ(x) : x;
    }
}

static magmaDoubleComplex *zeroed_sums(const product *p, int64_t part, int64_t first, int64_t count)
{
    return p->args ? memset(p->sums + part * p->length + first, 0, (size_t)count * sizeof *p->sums)
                   : NULL;
}

static void finish(const product *p)
{
    const mb_zgemv_args *a = p->args;
#pragma omp for nowait
    for (int64_t i = 0; i < p->length; i++) {
        magmaDoubleComplex sum = p->sums[i];
        for (int64_t part = 1; part < p->parts; part++)
            sum = MAGMA_Z_ADD(sum, p->sums[i + part * p->length]);
        a->z.data[i * a->z.inc] =
            mb_zscaled_update(a->alpha, mb_conjugates(a->trans) ? MAGMA_Z_CONJ(sum) : sum, a->beta,
                              a->y.data, i * a->y.inc);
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

#pragma omp parallel if (A.m * A.n >= MB_PARALLEL_ELEMENTS)
    {
        gather_x(&rows);
        gather_x(&cols);
#pragma omp barrier
#pragma omp for schedule(dynamic)
        for (int64_t part = 0; part < down * across; part++) {
            const int64_t top = part % down * height, bottom = mb_min(A.m, top + height);
            const int64_t left = part / down * width, n = mb_min(width, A.n - left);
            magmaDoubleComplex *col_sums = zeroed_sums(&cols, part % down, left, n);
            for (int64_t i = top; i < bottom; i += STRIP_ROWS) {
                const int64_t m = mb_min(STRIP_ROWS, bottom - i);
                mb_zsweep(m, n, A.data + i + left * A.ld, A.ld, plain ? rows.x + left : NULL,
                          zeroed_sums(&rows, part / down, i, m), transposed ? cols.x + i : NULL,
                          col_sums, false);
            }
        }
        finish(&rows);
        finish(&cols);
    }
}
