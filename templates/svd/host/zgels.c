/* @precisions normal z -> s d c */
#include "svd/zgels.h"

void mb_zgels_probe_host(mb_call *call, mb_zmatrix R, mb_zmatrix X)
{
    (void)call;
    for (int64_t j = 0; j < R.n; j++) {
        const double largest = mb_zgels_largest(R, j, 0, 1),
                     norm = largest * sqrt(mb_zgels_squares(R, j, 0, 1, largest));
        for (int64_t c = 0; c < X.n; c++)
            X.data[j + c * X.ld] = mb_zgels_random(X.m, norm, j, c);
    }
}
