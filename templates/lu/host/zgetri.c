/* @precisions normal z -> s d c */
#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "lu/zlu.h"

void mb_zgetri_gather_host(mb_call *call, const int *sources, mb_zmatrix A, mb_zmatrix B)
{
    if (sources[0] < 0)
        mb_zlaset(call, MagmaFull, MAGMA_Z_MAKE(NAN, NAN), MAGMA_Z_MAKE(NAN, NAN), B);
    else
        MB_EACH(
            j, A.n, A.m * A.n >= MB_PARALLEL_BESIDE_BLAS,
            memcpy(B.data + j * B.ld, A.data + sources[j] * A.ld, (size_t)A.m * sizeof *A.data));
}
