/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

void mb_zgeadd_host(mb_call *call, magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                    mb_zmatrix B)
{
#pragma omp parallel for if (A.m * A.n >= mb_least_parallel(call))
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i < A.m; i++)
            B.data[i + j * B.ld] =
                mb_zscaled_update(alpha, A.data[i + j * A.ld], beta, B.data, i + j * B.ld);
}
