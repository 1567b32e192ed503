/* OpenBLAS's getrf multiplies by the reciprocal of a subnormal pivot, which overflows.
 * @precisions normal z -> s d c */
#include <math.h>

#include "blas/host/zblas_inline.h"
#include "common/zdivisor.h"
#include "lu/zlu.h"

/* A matrix up to the order WHOLE is one panel. */
enum { PANEL = 16, BLOCK = 128, WHOLE = 32 };

void mb_zgetf2_plan_host(mb_call *call, mb_zlu *lu)
{
    (void)call;
    lu->narrowest = lu->A.m <= WHOLE ? WHOLE : PANEL;
    lu->widest = BLOCK;
    lu->share = 4;
}

void mb_zgetf2_fit_host(mb_call *call, mb_zlu *lu)
{
    (void)call;
    lu->count = mb_min(lu->count, lu->narrowest);
}

/* The first of the largest elements, or the first NaN. */
MB_ALWAYS_INLINE int64_t find_pivot(int64_t n, const mb_zelement *x)
{
    magma_zreal_t largest = 0, sum = 0;
#pragma omp simd reduction(max : largest) reduction(+ : sum)
    for (int64_t i = 0; i < n; i++) {
        const magma_zreal_t size = MAGMA_Z_ABS1(x[i]);
        largest = size > largest ? size : largest;
        sum += size;
    }
    int64_t best = 0;
    while (isnan(sum) ? !isnan(MAGMA_Z_ABS1(x[best])) : MAGMA_Z_ABS1(x[best]) < largest)
        best++;
    return best;
}

/* One column at a time. */
MB_VECTORIZED static void factor_panel(mb_zlu *lu)
{
    const mb_zmatrix A = mb_zlu_panel(lu);
    for (int64_t j = 0; j < A.n; j++) {
        mb_zelement *x = A.data + j * A.ld;
        const int64_t p = j + find_pivot(A.m - j, x + j);
        lu->pivots.data[lu->first + j] = (magma_int_t)(lu->first + p + 1);
        for (int64_t c = 0; c < A.n; c++) {
            mb_zelement *column = A.data + c * A.ld;
            const magmaDoubleComplex old = column[j];
            column[j] = column[p];
            column[p] = old;
        }
        if (!*lu->info && MAGMA_Z_EQUAL(x[j], MAGMA_Z_ZERO))
            *lu->info = (magma_int_t)(lu->first + j + 1);
        const magmaDoubleComplex pivot = x[j];
        const mb_zdivisor divisor = mb_zdivisor_of_pivot(pivot);
#pragma omp simd
        for (int64_t i = j + 1; i < A.m; i++)
            x[i] = mb_zlu_multiplier(x[i], pivot, divisor);
        for (int64_t c = j + 1; c < A.n; c++) {
            mb_zelement *y = A.data + c * A.ld;
            mb_zblas_add_multiple(A.m - j - 1, MAGMA_Z_NEGATE(y[j]), x + j + 1, y + j + 1);
        }
    }
}

void mb_zgetf2_host(mb_call *call, mb_zlu *lu)
{
    (void)call;
    if (lu->first == 0)
        *lu->info = 0;
    factor_panel(lu);
}
