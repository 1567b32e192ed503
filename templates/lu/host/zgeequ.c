/* @precisions normal z -> s d c */
#include "lu/zgeequ.h"

#include <string.h>

#include "host/blas.h"

/* A row-major source has this many columns copied at once, which share its cache lines. */
enum { STRIP = 8 };

/* Copies the columns from `left` on, and tells whether an element is outside the limits. The other
 * triangle comes along, and is never used. */
MB_VECTORIZED static bool copy_strip(const mb_zmatrix *A, const mb_zmatrix *source,
                                     bool is_row_major, int64_t left)
{
    const int64_t n = A->n, ld = A->ld, end = mb_min(left + STRIP, n), from_ld = source->ld;
    const mb_zelement *from = source->data;
    mb_zelement *to = A->data;
    if (is_row_major)
        for (int64_t i = 0; i < n; i++)
            for (int64_t j = left; j < end; j++)
                to[i + j * ld] = from[j + i * from_ld];
    else if (to != from)
        for (int64_t j = left; j < end; j++)
            memcpy(to + j * ld, from + j * from_ld, (size_t)n * sizeof *to);
    /* Columns without gaps are one run. Each part of a complex number is tested on its own. */
    const int64_t runs = ld == n ? 1 : end - left,
                  length = (ld == n ? end - left : 1) * n * (MAGMA_Z_IS_COMPLEX ? 2 : 1);
    magma_zreal_t outside = 0;
    for (int64_t run = 0; run < runs; run++) {
        const magma_zreal_t *x = (const magma_zreal_t *)(to + (left + run) * ld);
#pragma omp simd reduction(+ : outside)
        for (int64_t i = 0; i < length; i++)
            outside += mb_zgeequ_is_outside((magma_zreal_t)fabs((double)x[i])) ? 1 : 0;
    }
    return outside > 0;
}

static void scan_strip(const mb_zgeequ *e, const mb_zmatrix *source, bool is_row_major,
                       int64_t left)
{
    if (!copy_strip(&e->A, source, is_row_major, left))
        return;
    bool found = false;
    for (int64_t j = left; j < mb_min(left + STRIP, e->A.n); j++)
        for (int64_t i = 0; i < e->A.n && !found; i++)
            found = mb_zgeequ_may_be_extreme(e->uplo, e->A.data[i + j * e->A.ld], i, j,
                                             source->data, source->ld + 1);
    if (found) {
#pragma omp atomic write
        e->integers.data[MB_GEEQU_MAY_BE_EXTREME] = 1;
    }
}

void mb_zgeequ_scan_host(mb_call *call, const mb_zgeequ *e, mb_zmatrix source, bool is_row_major)
{
    (void)call;
    MB_EACH(k, mb_ceildiv(e->A.n, STRIP), e->A.n * e->A.n >= MB_PARALLEL_BESIDE_BLAS,
            scan_strip(e, &source, is_row_major, k * STRIP));
}

void mb_zgeequ_matrix_host(mb_call *call, const mb_zgeequ *e)
{
    if (!e->integers.data[MB_GEEQU_MAY_BE_EXTREME])
        return;
    MB_SCOPE(call);
    int64_t *gains = mb_scratch(call, e->A.n, sizeof *gains);
    for (int step = 0; step < MB_GEEQU_STEPS && !call->status; step++)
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
