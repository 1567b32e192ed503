/* OpenBLAS's getrf multiplies by the reciprocal of a subnormal pivot, which overflows.
 * @precisions normal z -> s d c */
#include "lu/zgetf2.h"

#include <math.h>

#include "blas/zblas.h"
#include "lu/zlu.h"

enum { PANEL = 16, BLOCK = 128 };

void mb_zgetf2_plan_host(mb_call *call, mb_zlu *lu)
{
    (void)call;
    lu->narrowest = PANEL;
    lu->widest = BLOCK;
    lu->share = 4;
}

void mb_zgetf2_fit_host(mb_call *call, mb_zlu *lu)
{
    (void)call;
    lu->count = mb_min(lu->count, PANEL);
}

static int64_t find_pivot(mb_zvector x)
{
    int64_t best = 0;
    magma_zreal_t largest = -1;
    for (int64_t i = 0; i < x.n && !isnan(largest); i++)
        if (!(MAGMA_Z_ABS1(x.data[i]) <= largest)) {
            largest = MAGMA_Z_ABS1(x.data[i]);
            best = i;
        }
    return best;
}

/* One column at a time. */
void mb_zgetf2_host(mb_call *call, mb_zlu *lu)
{
    const mb_zmatrix A = mb_zlu_panel(lu);
    for (int64_t j = 0; j < A.n; j++) {
        const mb_zvector x = {.data = A.data + j + j * A.ld, .n = A.m - j, .inc = 1};
        const int64_t p = j + find_pivot(x);
        lu->pivots.data[lu->first + j] = (magma_int_t)(lu->first + p + 1);
        if (p != j)
            mb_zswap_host(call, mb_zvector_of(A.data + j, A.n, A.ld),
                          mb_zvector_of(A.data + p, A.n, A.ld));
        if (!*lu->info && MAGMA_Z_EQUAL(x.data[0], MAGMA_Z_ZERO))
            *lu->info = (magma_int_t)(lu->first + j + 1);
        const mb_zgetf2_divisor divisor = mb_zgetf2_divisor_of(x.data[0]);
        for (int64_t i = 1; i < x.n; i++)
            x.data[i] = mb_zgetf2_divide(x.data[i], divisor);
        for (int64_t c = 1; j + c < A.n; c++)
            mb_zaxpy_host(call, MAGMA_Z_NEGATE(x.data[c * A.ld]),
                          mb_zvector_of(x.data + 1, x.n - 1, 1),
                          mb_zvector_of(x.data + 1 + c * A.ld, x.n - 1, 1));
    }
}
