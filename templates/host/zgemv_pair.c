/* @precisions normal z -> s d c dz sc */
#include "api/zgemv_pair.h"

#include <string.h>

#include "host/blas.h"
#include "host/zpanel.h"
#include "host/zscalar.h"

/* The matrix is cut into about PARTS rectangles, each with sums of its own. The cut depends on the
 * sizes alone, so the bits do not depend on the number of threads. A rectangle is read in slabs
 * whose vectors stay in cache. */
enum { PARTS = 64, SLAB_ROWS = 2048, LEAST_WIDTH = 64 };

/* One of the two products. All is NULL or 0 for one that is not wanted. */
typedef struct {
    const mb_zgemv_args *args;
    int64_t inner, length, parts;
    magmaDoubleComplex *x, *sums;
} product;

static product describe(const mb_zgemv_args *a, int64_t parts)
{
    return a ? (product){a, mb_zgemv_x_length(a), mb_zgemv_y_length(a), .parts = parts}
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
        const magmaDoubleComplex x = a->x[mb_origin(p->inner, a->incx) + i * a->incx];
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
        a->z[mb_origin(p->length, a->incz) + i * a->incz] =
            mb_zscalar_update(a->alpha, mb_conjugates(a->trans) ? MAGMA_Z_CONJ(sum) : sum, a->beta,
                              a->y, mb_origin(p->length, a->incy) + i * a->incy);
    }
}

magma_int_t mb_zgemv_pair_host(const mb_zgemv_args *plain, const mb_zgemv_args *transposed,
                               magma_queue_t queue)
{
    const mb_zgemv_args *a = plain ? plain : transposed;
    const int64_t height = mb_roundup(mb_ceildiv(a->m, PARTS), SLAB_ROWS),
                  down = mb_ceildiv(a->m, height);
    const int64_t width = mb_roundup(mb_ceildiv(a->n, PARTS / down), LEAST_WIDTH),
                  across = mb_ceildiv(a->n, width);
    product rows = describe(plain, across), cols = describe(transposed, down);
    void *scratch = NULL;
    const magma_int_t status = mb_scratch_acquire(
        queue, (size_t)(elements_needed(&rows) + elements_needed(&cols)) * sizeof *a->x, &scratch);
    if (status)
        return status;
    rows.x = scratch;
    rows.sums = rows.x + rows.inner;
    cols.x = rows.x + elements_needed(&rows);
    cols.sums = cols.x + cols.inner;

#pragma omp parallel if (a->m * a->n >= MB_PARALLEL_ELEMENTS)
    {
        gather_x(&rows);
        gather_x(&cols);
#pragma omp barrier
#pragma omp for schedule(dynamic)
        for (int64_t part = 0; part < down * across; part++) {
            const int64_t top = part % down * height, bottom = mb_min(a->m, top + height);
            const int64_t left = part / down * width, n = mb_min(width, a->n - left);
            magmaDoubleComplex *col_sums = zeroed_sums(&cols, part % down, left, n);
            for (int64_t i = top; i < bottom; i += SLAB_ROWS) {
                const int64_t m = mb_min(SLAB_ROWS, bottom - i);
                mb_zpanel(m, n, a->A + i + left * a->lda, a->lda, plain ? rows.x + left : NULL,
                          zeroed_sums(&rows, part / down, i, m), transposed ? cols.x + i : NULL,
                          col_sums, false);
            }
        }
        finish(&rows);
        finish(&cols);
    }
    mb_scratch_release(queue, scratch);
    return MAGMA_SUCCESS;
}
