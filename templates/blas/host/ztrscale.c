/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

void mb_ztrscale_host(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                      mb_zmatrix C)
{
#pragma omp parallel for schedule(static, 8) if (C.m * C.n >= mb_least_parallel(call))
    for (int64_t j = 0; j < C.n; j++) {
        mb_zelement *column = C.data + j * C.ld;
        const int64_t end = mb_rows_end(uplo, C.m, j);
        for (int64_t i = mb_rows_begin(uplo, C.m, j); i < end; i++)
            column[i] = mb_zscaled_old(beta, column, i);
        if (hermitian && j < C.m)
            column[j] = MAGMA_Z_MAKE(MAGMA_Z_REAL(column[j]), 0);
    }
}
