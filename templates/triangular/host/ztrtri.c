/* @precisions normal z -> s d c */
#include "triangular/ztrtri.h"

void mb_ztrtri_first_zero_host(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    (void)call;
    *info = 0;
    for (int64_t i = 0; i < A.n && !*info; i++)
        if (MAGMA_Z_EQUAL(A.data[i + i * A.ld], MAGMA_Z_ZERO))
            *info = (magma_int_t)(i + 1);
}
