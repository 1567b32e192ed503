/* @precisions normal z -> s d c */
#include "svd/zsvd.h"

void mb_zsvd_weigh_host(mb_call *call, const mb_zsvd_weights *w)
{
    (void)call;
    const mb_zmatrix X = w->X;
    for (int64_t j = 0; j < X.n; j++)
        for (int64_t i = 0; i < X.m; i++)
            X.data[i + j * X.ld] = mb_zsvd_weighed(w, X.data[i + j * X.ld], j, 0);
    for (int64_t j = 0; w->rank && j < w->s.n; j++)
        mb_zsvd_count(w, j, 0);
}
