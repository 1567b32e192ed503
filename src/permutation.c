#include "permutation.h"

static void on_host(mb_call *call, int64_t n, bool backward, mb_integers pivots, int *sources)
{
    (void)call;
    bool is_valid = true;
    for (int64_t i = 0; i < n; i++)
        is_valid &= mb_is_pivot(pivots.data[i], n);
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
