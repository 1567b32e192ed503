#include "permutation.h"

static void on_host(mb_call *call, int64_t n, bool backward, mb_integers pivots, int *sources)
{
    (void)call;
    const bool is_valid = mb_are_pivots(pivots.data, n);
    for (int64_t i = 0; i < n; i++)
        sources[i] = is_valid ? (int)i : -1;
    for (int64_t step = 0; step < n && is_valid; step++) {
        const int64_t i = backward ? n - 1 - step : step, p = pivots.data[i] - 1;
        const int old = sources[i];
        sources[i] = sources[p];
        sources[p] = old;
    }
}

void mb_permutation(mb_call *call, int64_t n, bool backward, mb_integers pivots, int *sources)
{
    MB_RUN(call, mb_permutation_cuda, on_host, n, backward, pivots, sources);
}

static void from_zero_on_host(mb_call *call, int64_t n, mb_integers pivots, magma_int_t *to,
                              magma_int_t *info)
{
    (void)call;
    for (int64_t i = 0; i < n * pivots.stack.count; i++)
        mb_pivot_from_zero(n, pivots.data, to, info, i);
}

mb_integers mb_pivots_from_zero(mb_call *call, int64_t n, mb_integers pivots, magma_int_t *info)
{
    magma_int_t *to = mb_scratch(call, n * pivots.stack.count, sizeof *to);
    if (n * pivots.stack.count > 0)
        MB_RUN(call, mb_pivots_from_zero_cuda, from_zero_on_host, n, pivots, to, info);
    return mb_integers_of(to, pivots.stack);
}
