/* OpenBLAS's potrf takes a NaN for positive.
 * @precisions normal z -> s d c */
#include <math.h>

#include "blas/host/zblas_inline.h"
#include "blas/zblas3.h"
#include "cholesky/zcholesky.h"

enum { PANEL = 32 };

void mb_zpotrf_plan_host(mb_call *call, mb_zmatrix A, mb_zpotrf_plan *plan)
{
    (void)call;
    (void)A;
    *plan = (mb_zpotrf_plan){.width = PANEL, .wide_n = INT64_MAX, .tall = INT64_MAX};
}

/* Of a lower triangle. Returns the info. */
MB_VECTORIZED static int64_t factor_by_columns(mb_zmatrix A)
{
    for (int64_t j = 0; j < A.n; j++) {
        mb_zelement *x = A.data + j * A.ld;
        const magma_zreal_t pivot = MAGMA_Z_REAL(x[j]);
        if (!(pivot > 0))
            return j + 1;
        const magma_zreal_t root = (magma_zreal_t)sqrt((double)pivot);
        x[j] = MAGMA_Z_MAKE(root, 0);
#pragma omp simd
        for (int64_t i = j + 1; i < A.n; i++)
            x[i] = MAGMA_Z_MAKE(MAGMA_Z_REAL(x[i]) / root, MAGMA_Z_IMAG(x[i]) / root);
        for (int64_t c = j + 1; c < A.n; c++)
            mb_zblas_add_multiple(A.n - c, MAGMA_Z_NEGATE(MAGMA_Z_CONJ(x[c])), x + c,
                                  A.data + c + c * A.ld);
    }
    return 0;
}

/* The transpose of an upper triangle is a lower one, whose factor is U^T. */
static int64_t factor_upper(mb_zmatrix A)
{
    magmaDoubleComplex lower[PANEL * PANEL];
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i <= j; i++)
            lower[j + i * PANEL] = A.data[i + j * A.ld];
    const int64_t info = factor_by_columns(mb_zmatrix_of(lower, A.n, A.n, PANEL));
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i <= j; i++)
            A.data[i + j * A.ld] = lower[j + i * PANEL];
    return info;
}

void mb_zpotrf_panel_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t first,
                          int64_t count, mb_zmatrix reversed, magma_int_t *info,
                          mb_zpotrf_plan *plan)
{
    (void)reversed, (void)plan;
    const mb_zmatrix triangle = mb_zmatrix_block(A, first, first, count, count);
    const int64_t bad = (uplo == MagmaLower ? factor_by_columns : factor_upper)(triangle);
    if (bad || first == 0)
        *info = (magma_int_t)(first + bad);
    if (!bad && first + count < A.n)
        mb_ztrsm(call, uplo == MagmaLower ? MagmaRight : MagmaLeft, uplo, MagmaConjTrans,
                 MagmaNonUnit, MAGMA_Z_ONE, triangle,
                 mb_zmatrix_between(mb_zmatrix_from(A, first, first), uplo, count));
}
