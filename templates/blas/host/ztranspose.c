/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

/* The rows of this many columns share the cache lines that they are written to. */
enum { STRIP = 16 };

static magmaDoubleComplex mirrored(bool conjugate, magmaDoubleComplex a)
{
    return conjugate ? MAGMA_Z_CONJ(a) : a;
}

void mb_ztranspose_host(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                        mb_zmatrix B)
{
    const bool in_place = A.data == B.data;
    const magma_uplo_t part = in_place ? MagmaLower : uplo;
#pragma omp parallel for schedule(static, 1) if (A.m * A.n >= mb_least_parallel(call))
    for (int64_t left = 0; left < A.n; left += STRIP)
        for (int64_t i = mb_rows_begin(part, A.m, left); i < A.m; i++)
            for (int64_t j = left; j < mb_min(left + STRIP, A.n); j++) {
                if (i < mb_rows_begin(part, A.m, j) || i >= mb_rows_end(part, A.m, j))
                    continue;
                mb_zelement *from = A.data + i + j * A.ld, *to = B.data + j + i * B.ld;
                const magmaDoubleComplex element = mirrored(conjugate, *from);
                if (in_place)
                    *from = mirrored(conjugate, *to);
                *to = element;
            }
}
