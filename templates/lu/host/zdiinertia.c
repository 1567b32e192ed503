/* @precisions normal z -> s d c */
#include "lu/zdiinertia.h"

void mb_zdiinertia_host(mb_call *call, mb_zmatrix A, int *counts)
{
    (void)call;
    counts[0] = counts[1] = counts[2] = 0;
    for (int64_t i = 0; i < A.n; i++) {
        const magma_zreal_t d = MAGMA_Z_REAL(A.data[i * (A.ld + 1)]);
        counts[d > 0 ? 0 : d < 0 ? 1 : 2]++;
    }
}
