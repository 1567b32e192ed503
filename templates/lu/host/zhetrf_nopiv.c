/* @precisions normal z -> s d c */
#include "lu/zhetrf_nopiv.h"

#include "host/blas.h"

void mb_zhetrf_nopiv_divide_host(mb_call *call, const mb_zhetrf_nopiv_division *d)
{
#pragma omp parallel for if (d->B.m * d->B.n >= mb_least_parallel(call))
    for (int64_t j = 0; j < d->B.n; j++)
        for (int64_t i = 0; i < d->B.m; i++)
            mb_zhetrf_nopiv_divide_at(d, i, j, 0);
}
