/* LAPACK's lacpy runs on one thread.
 * @precisions normal z -> s d c */
#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"

void mb_zlacpy_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    (void)call;
#pragma omp parallel for schedule(static, 8) if (A.m * A.n >= MB_PARALLEL_BESIDE_BLAS)
    for (int64_t j = 0; j < A.n; j++) {
        const int64_t begin = mb_rows_begin(uplo, A.m, j), end = mb_rows_end(uplo, A.m, j);
        memmove(B.data + begin + j * B.ld, A.data + begin + j * A.ld,
                (size_t)(end - begin) * sizeof *A.data);
    }
}
