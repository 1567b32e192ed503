/* @precisions normal z -> s d c */
#include "spectral/zscaling.h"

#include "host/blas.h"

/* The part of the largest magnitude, or a NaN. The bits of magnitudes sort as integers. */
MB_VECTORIZED static magma_zreal_t largest_part(int64_t n, const mb_zelement *x)
{
    const magma_zreal_t *parts = (const magma_zreal_t *)x;
    mb_zscaling_bits largest = 0, bits;
    for (int64_t i = 0; i < n * (1 + MAGMA_Z_IS_COMPLEX); i++) {
        memcpy(&bits, parts + i, sizeof bits);
        bits = bits << 1 >> 1;
        largest = bits > largest ? bits : largest;
    }
    magma_zreal_t part;
    memcpy(&part, &largest, sizeof part);
    return part;
}

/* Without L, a column whose last element is not zero needs only its largest part. */
static mb_zscaling_column measure(const mb_zscaling *s, int j, mb_group alone)
{
    const int n = (int)s->A.n, across = mb_zscaling_place(s, j);
    const mb_zelement *column = s->A.data + across * s->A.ld;
    if (s->power || j == n - 1 || MAGMA_Z_EQUAL(column[mb_zscaling_place(s, n - 1)], MAGMA_Z_ZERO))
        return mb_zscaling_measure(s, j, alone);
    const magma_zreal_t part =
        largest_part(n - 1 - j, column + (s->uplo == MagmaLower ? j + 1 : 0));
    return (mb_zscaling_column){.size =
                                    mb_larger_int(mb_zscaling_size(column[across], true),
                                                  mb_zscaling_size(MAGMA_Z_MAKE(part, 0), true)),
                                .end = n};
}

static void find_exponents(const mb_zscaling *s)
{
    const mb_group alone = {.lane = 0, .size = 1};
    int largest = MB_SIZE_OF_ZERO;
    for (int j = 0; j < s->A.n; j++) {
        const mb_zscaling_column column = measure(s, j, alone);
        mb_zscaling_keep(s, j, column);
        largest = mb_larger_int(largest, column.size);
    }
    mb_zscaling_find_blocks(s, largest, alone);
    *s->negligible = mb_zscaling_negligible(largest);
}

MB_VECTORIZED static void multiply(const mb_zscaling *s, int sign)
{
    const int64_t n = s->A.n;
    for (int64_t j = 0; j < n; j++) {
        const mb_zscaling_factor factor = mb_zscaling_factor_for(s->exponents[j], sign);
        const int64_t begin = s->uplo == MagmaLower ? j + 1 : 0,
                      end = s->uplo == MagmaLower ? n : j;
        mb_zelement *column = s->A.data + j * s->A.ld;
        column[j] = mb_zscaling_times(column[j], factor, true);
        if (s->exponents[j])
            for (int64_t i = begin; i < end; i++)
                column[i] = mb_zscaling_times(column[i], factor, false);
    }
}

void mb_zscaling_apply_host(mb_call *call, const mb_zscaling *s)
{
    (void)call;
    find_exponents(s);
    multiply(s, -1);
}

void mb_zscaling_undo_host(mb_call *call, const mb_zscaling *s)
{
    (void)call;
    multiply(s, 1);
}

void mb_zscaling_undo_tridiagonal_host(mb_call *call, const mb_zscaling *s, mb_dvector d,
                                       mb_dvector e)
{
    (void)call;
    for (int64_t i = 0; i < s->A.n; i++)
        mb_zscaling_undo_row(s, d.data, e.data, i);
}
