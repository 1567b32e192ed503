/* @precisions normal z -> s d c */
#include "eigen/zheevd.h"

#include "host/blas.h"

MB_VECTORIZED static unsigned long long largest_of(const mb_zelement *column, int64_t begin,
                                                   int64_t end, int64_t diagonal,
                                                   unsigned long long largest)
{
    for (int64_t i = begin; i < end; i++) {
        const unsigned long long size = mb_zheevd_size(column[i], i == diagonal);
        largest = size > largest ? size : largest;
    }
    return largest;
}

mb_zheevd_scaling mb_zheevd_scaling_host(magma_uplo_t uplo, mb_zmatrix A)
{
    unsigned long long largest = 0;
    for (int64_t j = 0; j < A.n; j++)
        largest = largest_of(A.data + j * A.ld, mb_rows_begin(uplo, A.m, j),
                             mb_rows_end(uplo, A.m, j), j, largest);
    return mb_zheevd_scaling_for(largest);
}

void mb_zheevd_divide_host(magma_uplo_t uplo, mb_zmatrix A, double unit)
{
    for (int64_t j = 0; j < A.n && unit != 1; j++)
        for (int64_t i = mb_rows_begin(uplo, A.m, j); i < mb_rows_end(uplo, A.m, j); i++)
            A.data[i + j * A.ld] = mb_zheevd_in_units(A.data[i + j * A.ld], unit);
}

void mb_zheevd_scale_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, double *units,
                          double *negligibles)
{
    (void)call;
    const mb_zheevd_scaling scaling = mb_zheevd_scaling_host(uplo, A);
    *units = scaling.unit;
    *negligibles = scaling.negligible;
    mb_zheevd_divide_host(uplo, A, scaling.unit);
}

#if MAGMA_Z_IS_COMPLEX
void mb_zheevd_widen_host(mb_call *call, mb_dmatrix from, mb_zmatrix to)
{
    (void)call;
    for (int64_t j = 0; j < to.n; j++)
        for (int64_t i = 0; i < to.m; i++)
            to.data[i + j * to.ld] = MAGMA_Z_MAKE(from.data[i + j * from.ld], 0);
}
#endif
