/* OpenBLAS's potrf takes a NaN for positive.
 * @precisions normal z -> s d c */
#include <math.h>

#include "blas/zblas3.h"
#include "cholesky/zcholesky.h"

enum { PANEL = 64 };

void mb_zpotrf_plan_host(mb_call *call, mb_zmatrix A, mb_zpotrf_plan *plan)
{
    (void)call;
    (void)A;
    *plan = (mb_zpotrf_plan){.width = PANEL};
}

/* Returns the info. The transpose of an upper triangle is a lower one, whose factor is U^T. */
static int64_t factor_by_columns(magma_uplo_t uplo, mb_zmatrix A)
{
    const int64_t down = uplo == MagmaLower ? 1 : A.ld, across = uplo == MagmaLower ? A.ld : 1;
    for (int64_t j = 0; j < A.n; j++) {
        mb_zelement *x = A.data + j * across;
        const magma_zreal_t pivot = MAGMA_Z_REAL(x[j * down]);
        if (!(pivot > 0))
            return j + 1;
        const magma_zreal_t root = (magma_zreal_t)sqrt((double)pivot);
        x[j * down] = MAGMA_Z_MAKE(root, 0);
        for (int64_t i = j + 1; i < A.n; i++) {
            x[i * down] =
                MAGMA_Z_MAKE(MAGMA_Z_REAL(x[i * down]) / root, MAGMA_Z_IMAG(x[i * down]) / root);
            for (int64_t c = j + 1; c <= i; c++) {
                mb_zelement *a = A.data + i * down + c * across;
                *a = MAGMA_Z_SUB(*a, MAGMA_Z_MUL(x[i * down], MAGMA_Z_CONJ(x[c * down])));
            }
        }
    }
    return 0;
}

void mb_zpotrf_panel_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t first,
                          int64_t count, magma_int_t *info, mb_zpotrf_plan *plan)
{
    (void)plan;
    if (*info)
        return;
    const mb_zmatrix triangle = mb_zmatrix_block(A, first, first, count, count);
    const int64_t bad = factor_by_columns(uplo, triangle);
    if (bad)
        *info = (magma_int_t)(first + bad);
    else
        mb_ztrsm(call, uplo == MagmaLower ? MagmaRight : MagmaLeft, uplo, MagmaConjTrans,
                 MagmaNonUnit, MAGMA_Z_ONE, triangle,
                 mb_zmatrix_between(mb_zmatrix_from(A, first, first), uplo, count));
}
