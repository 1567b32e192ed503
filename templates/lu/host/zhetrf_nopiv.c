/* @precisions normal z -> s d c */
#include "lu/zhetrf_nopiv.h"

#include "host/blas.h"

static inline void divide_column(const mb_zhetrf_nopiv_division *d, int64_t j)
{
    for (int64_t i = 0; i < d->B.m; i++)
        mb_zhetrf_nopiv_divide_at(d, i, j, 0);
}

void mb_zhetrf_nopiv_divide_host(mb_call *call, const mb_zhetrf_nopiv_division *d)
{
    MB_EACH(j, d->B.n, d->B.m * d->B.n >= mb_least_parallel(call), divide_column(d, j));
}
