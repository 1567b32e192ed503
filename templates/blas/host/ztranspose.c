/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

/* The rows of this many columns share the cache lines that they are written to. */
enum { STRIP = 16 };

static magmaDoubleComplex mirrored(bool conjugate, magmaDoubleComplex a)
{
    return conjugate ? MAGMA_Z_CONJ(a) : a;
}

static inline void transpose_strip(magma_uplo_t part, bool conjugate, mb_zmatrix A, mb_zmatrix B,
                                   int64_t left)
{
    const bool in_place = A.data == B.data;
    const int64_t right = mb_min(left + STRIP, A.n), bottom = mb_rows_end(part, A.m, right - 1);
    for (int64_t i = mb_rows_begin(part, A.m, left); i < bottom; i++) {
        const int64_t end = part == MagmaLower ? mb_min(i + 1, right) : right;
        for (int64_t j = part == MagmaUpper ? mb_max(i, left) : left; j < end; j++) {
            mb_zelement *from = A.data + i + j * A.ld, *to = B.data + j + i * B.ld;
            const magmaDoubleComplex element = mirrored(conjugate, *from);
            if (in_place)
                *from = mirrored(conjugate, *to);
            *to = element;
        }
    }
}

/* Threads take the long strips of a triangle last. */
void mb_ztranspose_host(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                        mb_zmatrix B)
{
    const magma_uplo_t part = A.data == B.data ? MagmaLower : uplo;
    const int64_t strips = mb_ceildiv(A.n, STRIP);
    MB_EACH(
        k, strips, A.m * A.n >= mb_least_parallel(call),
        transpose_strip(part, conjugate, A, B, (part == MagmaLower ? strips - 1 - k : k) * STRIP));
}
