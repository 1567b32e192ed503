/* Index arithmetic, in 64 bits, for host and device code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "magma_types.h"

MAGMA_INLINE int64_t mb_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

MAGMA_INLINE int64_t mb_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

MAGMA_INLINE int64_t mb_abs(int64_t a)
{
    return a < 0 ? -a : a;
}

MAGMA_INLINE int64_t mb_ceildiv(int64_t a, int64_t b)
{
    return a / b + (a % b > 0);
}

MAGMA_INLINE int64_t mb_roundup(int64_t a, int64_t b)
{
    return mb_ceildiv(a, b) * b;
}

/* Where element 0 of a BLAS vector is. Element i is then i * inc further on. */
MAGMA_INLINE int64_t mb_origin(int64_t length, int64_t inc)
{
    return inc < 0 && length > 0 ? (1 - length) * inc : 0;
}

/* Column j of a triangle or full matrix with m rows holds the rows from begin up to end. */
MAGMA_INLINE int64_t mb_rows_begin(magma_uplo_t uplo, int64_t m, int64_t j)
{
    return uplo == MagmaLower ? mb_min(j, m) : 0;
}

MAGMA_INLINE int64_t mb_rows_end(magma_uplo_t uplo, int64_t m, int64_t j)
{
    return uplo == MagmaUpper ? mb_min(j + 1, m) : m;
}
