/* @precisions normal z -> s d c */
#include "svd/zgels.h"

void mb_zgels_probe_host(mb_call *call, mb_zmatrix R, mb_zmatrix X)
{
    (void)call;
    for (int64_t j = 0; j < R.n; j++) {
        const double largest = mb_zgels_largest(R, j, 0, 1),
                     norm = largest * sqrt(mb_zgels_squares(R, j, 0, 1, largest));
        for (int64_t c = 0; c < X.n; c++)
            X.data[j + c * X.ld] = mb_zgels_random(norm, j, c);
    }
}

void mb_zgels_judge_host(mb_call *call, mb_zmatrix X, magma_zreal_t limit, magma_int_t *info)
{
    (void)call;
    for (int64_t j = 0; j < X.n; j++)
        for (int64_t i = 0; i < X.m; i++)
            if (mb_zgels_is_beyond(X.data[i + j * X.ld], limit))
                *info = 1;
}
