/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "common/zscaled.h"
#include "host/blas.h"

static inline void add_column(magmaDoubleComplex alpha, int64_t m, const mb_zelement *a,
                              magmaDoubleComplex beta, mb_zelement *b)
{
    for (int64_t i = 0; i < m; i++)
        b[i] = mb_zscaled_update(alpha, a[i], beta, b, i);
}

void mb_zgeadd_host(mb_call *call, magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                    mb_zmatrix B)
{
    MB_EACH(j, A.n, A.m * A.n >= mb_least_parallel(call),
            add_column(alpha, A.m, A.data + j * A.ld, beta, B.data + j * B.ld));
}
