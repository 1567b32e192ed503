/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "host/blas.h"
#include "lu/zlu.h"

/* Swaps from number `first` up to `end` only, in a few columns, or for MagmaRight in a few rows. */
static inline void swap_in_few(bool of_rows, bool backward, const magma_int_t *pivots,
                               int64_t first, int64_t end, mb_zmatrix B)
{
    const int64_t length = of_rows ? B.m : B.n, along = of_rows ? 1 : B.ld;
    const int64_t lines = of_rows ? B.n : B.m, apart = of_rows ? B.ld : 1;
    for (int64_t step = first; step < end; step++) {
        const int64_t i = backward ? first + end - 1 - step : step, p = pivots[i];
        if (p < 1 || p > length)
            continue;
        for (int64_t l = 0; l < lines; l++) {
            mb_zelement *x = B.data + l * apart;
            const magmaDoubleComplex old = x[i * along];
            x[i * along] = x[(p - 1) * along];
            x[(p - 1) * along] = old;
        }
    }
}

static void swap(magma_side_t side, bool backward, const magma_int_t *pivots, int64_t first,
                 int64_t end, mb_zmatrix B)
{
    const bool of_rows = side == MagmaLeft;
    const int64_t lines = of_rows ? B.n : B.m, few = of_rows ? 8 : 64;
    MB_EACH(k, mb_ceildiv(lines, few), lines * (end - first) >= MB_PARALLEL_ELEMENTS,
            swap_in_few(of_rows, backward, pivots, first, end,
                        of_rows
                            ? mb_zmatrix_columns(B, k * few, mb_min(few, lines - k * few))
                            : mb_zmatrix_block(B, k * few, 0, mb_min(few, lines - k * few), B.n)));
}

void mb_zlaswp_host(mb_call *call, magma_side_t side, bool backward, mb_integers pivots,
                    mb_zmatrix B)
{
    (void)call;
    swap(side, backward, pivots.data, 0, side == MagmaLeft ? B.m : B.n, B);
}

void mb_zgetrf_rows_host(mb_call *call, mb_zlu *lu)
{
    const mb_zmatrix A = lu->A;
    const int64_t j = lu->first, end = j + lu->count, rank = j - lu->block;
    const mb_zmatrix U = mb_zmatrix_block(A, j, end, lu->count, A.n - end);
    swap(MagmaLeft, false, lu->pivots.data, j, end, mb_zmatrix_columns(A, 0, j));
    swap(MagmaLeft, false, lu->pivots.data, j, end, mb_zmatrix_columns(A, end, U.n));
    if (rank > 0)
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE,
                   mb_zmatrix_block(A, j, lu->block, U.m, rank),
                   mb_zmatrix_block(A, lu->block, end, rank, U.n), MAGMA_Z_ONE, U);
    mb_ztrsm(call, MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE,
             mb_zmatrix_block(A, j, j, U.m, U.m), U);
}
