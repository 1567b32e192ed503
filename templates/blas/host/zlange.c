/* @precisions normal z -> s d c */
#include "blas/zlange.h"

enum { ROWS = 512 }; /* that are summed side by side */

static double largest_row(mb_zmatrix A)
{
    double sums[ROWS] = {0}, largest = 0;
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i < A.m; i++)
            sums[i] += mb_zlange_term(false, 1, A.data[i + j * A.ld]);
    for (int64_t i = 0; i < A.m; i++)
        largest = mb_zlange_join(false, largest, sums[i]);
    return largest;
}

void mb_zlange_host(mb_call *call, magma_norm_t norm, double scale, mb_zmatrix A, double *result)
{
    (void)call;
    const bool squared = norm == MagmaFrobeniusNorm;
    *result = 0;
    if (norm == MagmaInfNorm) {
        for (int64_t i = 0; i < A.m; i += ROWS)
            *result = mb_zlange_join(
                false, *result, largest_row(mb_zmatrix_block(A, i, 0, mb_min(ROWS, A.m - i), A.n)));
        return;
    }
    for (int64_t j = 0; j < A.n; j++) {
        double column = 0;
        for (int64_t i = 0; i < A.m; i++)
            column = mb_zlange_join(norm != MagmaMaxNorm, column,
                                    mb_zlange_term(squared, scale, A.data[i + j * A.ld]));
        *result = mb_zlange_join(squared, *result, column);
    }
}
