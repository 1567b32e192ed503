/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

static inline void scale_column(magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                                mb_zmatrix C, int64_t j)
{
    mb_zelement *column = C.data + j * C.ld;
    const int64_t end = mb_rows_end(uplo, C.m, j);
    for (int64_t i = mb_rows_begin(uplo, C.m, j); i < end; i++)
        column[i] = mb_zscaled_old(beta, column, i);
    if (hermitian && j < C.m)
        column[j] = MAGMA_Z_MAKE(MAGMA_Z_REAL(column[j]), 0);
}

/* Threads take the long columns of a triangle last. */
void mb_ztrscale_host(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                      mb_zmatrix C)
{
    MB_EACH(j, C.n, C.m * C.n >= mb_least_parallel(call),
            scale_column(uplo, hermitian, beta, C, uplo == MagmaLower ? C.n - 1 - j : j));
}
