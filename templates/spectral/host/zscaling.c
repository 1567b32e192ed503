/* @precisions normal z -> s d c */
#include "spectral/zscaling.h"

static void find_exponents(const mb_zscaling *s)
{
    const mb_group alone = {.lane = 0, .size = 1};
    int largest = MB_SIZE_OF_ZERO;
    for (int j = 0; j < s->A.n; j++) {
        const mb_zscaling_column column = mb_zscaling_measure(s, j, alone);
        mb_zscaling_keep(s, j, column);
        largest = mb_larger_int(largest, column.size);
    }
    mb_zscaling_find_blocks(s, largest, alone);
    *s->negligible = mb_zscaling_negligible(largest);
}

static void multiply(const mb_zscaling *s, int sign)
{
    const int64_t n = s->A.n;
    for (int64_t j = 0; j < n; j++) {
        const mb_zscaling_factor factor = mb_zscaling_factor_for(s->exponents[j], sign);
        const int64_t begin = s->exponents[j] ? mb_rows_begin(s->uplo, n, j) : j,
                      end = s->exponents[j] ? mb_rows_end(s->uplo, n, j) : j + 1;
        mb_zelement *column = s->A.data + j * s->A.ld;
        for (int64_t i = begin; i < end; i++)
            column[i] = mb_zscaling_times(column[i], factor, i == j);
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
