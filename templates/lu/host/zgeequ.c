/* @precisions normal z -> s d c */
#include "lu/zgeequ.h"

#include <string.h>

#include "host/blas.h"

/* A thread takes a strip of columns. It reads a row-major source in runs of a few elements. */
enum { STRIP = 32, RUN = 4 };
/* Up to this order, starting the vector loop takes longer than the full test of each element. */
enum { FEW = 3 };

static inline void copy_strip(const mb_zmatrix *A, const mb_zmatrix *source, bool is_row_major,
                              int64_t left, int64_t end)
{
    const int64_t n = A->n, ld = A->ld, from_ld = source->ld;
    const mb_zelement *restrict from = source->data;
    mb_zelement *restrict to = A->data;
    int64_t j = left;
    for (; j < end && !is_row_major; j++)
        memcpy(to + j * ld, from + j * from_ld, (size_t)n * sizeof *to);
    for (; j + RUN <= end; j += RUN)
        for (int64_t i = 0; i < n; i++)
#pragma GCC unroll 4
            for (int c = 0; c < RUN; c++)
                to[i + (j + c) * ld] = from[j + c + i * from_ld];
    for (; j < end; j++)
        for (int64_t i = 0; i < n; i++)
            to[i + j * ld] = from[j + i * from_ld];
}

/* Each part of a complex number is tested on its own. */
MB_VECTORIZED static bool has_outside(int64_t count, const mb_zelement *elements)
{
    const magma_zreal_t *x = (const magma_zreal_t *)elements;
    int found = 0;
#pragma omp simd reduction(| : found)
    for (int64_t i = 0; i < count * (MAGMA_Z_IS_COMPLEX ? 2 : 1); i++)
        found |= mb_zgeequ_is_outside(magma_zscalar_abs_part(x[i]));
    return found;
}

/* The test is the same for a transpose, so it goes down the source's own columns. */
static inline void scan_strip(const mb_zgeequ *e, const mb_zmatrix *source, bool is_row_major,
                              int64_t left)
{
    const int64_t n = source->n, ld = source->ld, end = mb_min(left + STRIP, n),
                  run = ld == n ? end - left : 1;
    const mb_zelement *a = source->data;
    bool found = false;
    /* Columns without gaps are tested at once. */
    for (int64_t first = left; first < end && !found; first += run) {
        if (n > FEW && !has_outside(run * n, a + first * ld))
            continue;
        for (int64_t j = first; j < first + run; j++)
            for (int64_t i = 0; i < n; i++)
                found |= mb_zgeequ_may_be_extreme(e->uplo, a[i + j * ld], i, j, a, ld + 1);
    }
    if (a != e->A.data)
        copy_strip(&e->A, source, is_row_major, left, end);
    if (found) {
#pragma omp atomic write
        e->integers.data[MB_GEEQU_MAY_BE_EXTREME] = 1;
    }
}

void mb_zgeequ_scan_host(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                         bool is_row_major)
{
    (void)call;
    MB_EACH(k, mb_ceildiv(e->A.n, STRIP), e->A.n * e->A.n >= MB_PARALLEL_BESIDE_BLAS,
            scan_strip(e, source, is_row_major, k * STRIP));
}

void mb_zgeequ_matrix_host(mb_call *call, const mb_zgeequ *e)
{
    MB_SCOPE(call);
    int64_t *gains = mb_scratch(call, e->A.n, sizeof *gains);
    if (mb_is_idle(call) || !e->integers.data[MB_GEEQU_MAY_BE_EXTREME])
        return;
    for (int step = 0; step < MB_GEEQU_STEPS; step++)
        for (int64_t i = 0; i < e->A.n; i++)
            mb_zgeequ_step(step, mb_zgeequ_member_of(e, 0), i, gains);
}

void mb_zgeequ_sides_host(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                          bool is_solved)
{
    (void)call;
    for (int64_t j = 0; j < sides->B.n && e->integers.data[MB_GEEQU_IS_SCALED]; j++)
        mb_zgeequ_side(e, sides, is_solved, j, 0);
}

void mb_zgeequ_factors_host(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                            mb_integers pivots)
{
    mb_zgeequ_sides_host(call, e, sides, true);
    const mb_zgeequ_member m = mb_zgeequ_member_of(e, 0);
    if (!m.flags[MB_GEEQU_IS_SCALED])
        return;
    mb_zgeequ_swap_rows(m, pivots.data);
    for (int64_t i = 0; i < e->A.n; i++)
        mb_zgeequ_restore_row(m, i);
}
