/* LAPACK's lacpy runs on one thread.
 * @precisions normal z -> s d c */
#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"

static inline void copy_column(magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B, int64_t j)
{
    const int64_t begin = mb_rows_begin(uplo, A.m, j), end = mb_rows_end(uplo, A.m, j);
    memmove(B.data + begin + j * B.ld, A.data + begin + j * A.ld,
            (size_t)(end - begin) * sizeof *A.data);
}

void mb_zlacpy_host(mb_call *call, const magma_int_t *info, magma_uplo_t uplo, mb_zmatrix A,
                    mb_zmatrix B)
{
    (void)call;
    if (!info || !*info)
        MB_EACH(j, A.n, A.m * A.n >= MB_PARALLEL_BESIDE_BLAS, copy_column(uplo, A, B, j));
}
