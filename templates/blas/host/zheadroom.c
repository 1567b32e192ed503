/* @precisions normal z -> s d c */
#include "blas/zheadroom.h"

#include <tgmath.h>

#include "host/blas.h"

enum { LANES = 16, SHORT_COLUMN = 32 };

/* The lanes are added up only once, since columns can be as short as one vector. */
MB_VECTORIZED static magma_zreal_t sum_sizes(const mb_zmatrix *A)
{
    const int64_t parts = A->m * (1 + MAGMA_Z_IS_COMPLEX), whole = parts / LANES * LANES;
    magma_zreal_t sums[LANES] = {0}, total = 0;
    for (int64_t j = 0; j < A->n; j++) {
        const magma_zreal_t *x = (const magma_zreal_t *)(A->data + j * A->ld);
        for (int64_t i = 0; i < whole; i += LANES)
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += fabs(x[i + lane]);
        for (int64_t i = whole; i < parts; i++)
            total += fabs(x[i]);
    }
    for (int lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

magma_zreal_t mb_zheadroom_sum_host(const mb_zmatrix *A)
{
    return sum_sizes(A);
}

MB_ALWAYS_INLINE magma_zreal_t larger(magma_zreal_t size, magmaDoubleComplex a)
{
    return MAGMA_Z_ABS1(a) > size ? MAGMA_Z_ABS1(a) : size;
}

/* Either way, A is read column by column. */
MB_VECTORIZED static void find_sizes(const mb_zheadroom *room, magma_zreal_t *sizes)
{
    const mb_zmatrix A = room->A;
    for (int64_t j = 0; j < A.n; j++) {
        const mb_zelement *x = A.data + j * A.ld;
        if (room->of_rows) {
#pragma omp simd
            for (int64_t i = 0; i < A.m; i++)
                sizes[i] = larger(j > 0 ? sizes[i] : 0, x[i]);
            continue;
        }
        magma_zreal_t size = 0;
        if (A.m < SHORT_COLUMN) {
            for (int64_t i = 0; i < A.m; i++)
                size = larger(size, x[i]);
        } else {
#pragma omp simd reduction(max : size)
            for (int64_t i = 0; i < A.m; i++)
                size = larger(size, x[i]);
        }
        sizes[j] = size;
    }
}

void mb_zheadroom_make_host(mb_call *call, const mb_zheadroom *room, bool beside)
{
    (void)call;
    (void)beside;
    const magma_zreal_t shrink = mb_zheadroom_shrink(room->of_rows ? room->A.n : room->A.m);
    find_sizes(room, room->scales);
    for (int64_t j = 0; j < mb_zheadroom_lines(room); j++) {
        room->scales[j] = mb_zheadroom_scale(room->scales[j], shrink);
        if (room->scales[j] != 1 && room->is_exact)
            room->scales[j] = mb_zheadroom_exact_scale(
                mb_zheadroom_measure(mb_zheadroom_line(room, j, 0), 0, 1), shrink);
        if (room->scales[j] != 1)
            mb_zheadroom_multiply(mb_zheadroom_line(room, j, 0), room->scales[j], 0, 1);
    }
}

void mb_zheadroom_undo_host(mb_call *call, const mb_zheadroom *room, int64_t top)
{
    (void)call;
    for (int64_t j = 0; j < mb_zheadroom_lines(room); j++) {
        if (room->scales[j] == 1)
            continue;
        mb_zvector x = mb_zheadroom_line(room, j, 0);
        x.n = mb_min(x.n, top + j);
        mb_zheadroom_multiply(x, 1 / room->scales[j], 0, 1);
    }
}
