/* @precisions normal z -> s d c */
#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "lu/zlu.h"
#include "triangular/zfactors_scaled.h"

void mb_zgetri_check_host(mb_call *call, mb_zmatrix A, int *sources)
{
    (void)call;
    if (mb_zfactors_lack_digits((mb_group){0, 1}, A))
        memset(sources, -1, (size_t)A.n * sizeof *sources);
}

void mb_zgetri_gather_host(mb_call *call, const int *sources, mb_zmatrix A, mb_zmatrix B)
{
    if (sources[0] < 0)
        mb_zlaset(call, MagmaFull, MAGMA_Z_MAKE(NAN, NAN), MAGMA_Z_MAKE(NAN, NAN), B);
    else
        MB_EACH(
            j, A.n, A.m * A.n >= MB_PARALLEL_BESIDE_BLAS,
            memcpy(B.data + j * B.ld, A.data + sources[j] * A.ld, (size_t)A.m * sizeof *A.data));
}
