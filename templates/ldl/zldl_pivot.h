/* A's scale, Bunch and Kaufman's choice of a pivot, and division by one, on the host and in
 * kernels.
 * @precisions normal z -> s d c */
#pragma once

#include <string.h>

#include "blas/zheadroom.h"
#include "common/zdivisor.h"
#include "common/znonzero.h"
#include "ldl/zldl.h"

MAGMA_INLINE magmaDoubleComplex mb_zldl_mirrored(bool hermitian, magmaDoubleComplex a)
{
    return hermitian ? MAGMA_Z_CONJ(a) : a;
}

MAGMA_INLINE magmaDoubleComplex mb_zldl_diagonal(bool hermitian, magmaDoubleComplex a)
{
    return hermitian ? MAGMA_Z_MAKE(MAGMA_Z_REAL(a), 0) : a;
}

/* The power of two by which all of A is multiplied first. That changes neither L nor the pivots,
 * whereas scaling single rows would. It makes room for the Schur complements above, as far as that
 * is exact, or below if any element is tiny. */
MAGMA_INLINE magma_zreal_t mb_zldl_scale(mb_zheadroom_sizes sizes, int64_t n)
{
    const magma_zreal_t grow = 1 / (DBL_EPSILON * DBL_EPSILON);
    return sizes.least < DBL_MIN * grow && sizes.largest < mb_zheadroom_large() / grow
               ? grow
               : mb_zheadroom_exact_scale(sizes, mb_zheadroom_shrink(n));
}

/* An element of D at A's own scale. It does not round to zero, so the inertia stays. */
MAGMA_INLINE magmaDoubleComplex mb_zldl_unscaled(magmaDoubleComplex d, magma_zreal_t scale)
{
    return scale == 1 ? d
                      : MAGMA_Z_MAKE(mb_znonzero(MAGMA_Z_REAL(d) / scale, MAGMA_Z_REAL(d)),
                                     mb_znonzero(MAGMA_Z_IMAG(d) / scale, MAGMA_Z_IMAG(d)));
}

/* A kernel's search takes the largest *key*, which has the leading bits of an element's size, and
 * then its row. Of equal sizes, the one that is stored first wins. A zero has the key 0. */
#define MB_LDL_ROW_BITS 22
#define MB_LDL_LARGEST_N ((1 << MB_LDL_ROW_BITS) - 1)

MAGMA_INLINE uint64_t mb_zldl_key(magma_uplo_t uplo, magmaDoubleComplex a, int row)
{
    /* A subnormal size is scaled, so that it has leading bits. */
    enum { WIDTH = 8 * sizeof(magma_zreal_t), DIGITS = DBL_MANT_DIG - 1 };
    const magma_zreal_t size = MAGMA_Z_ABS1(a), scaled = size < 1 ? size / DBL_EPSILON : size;
    uint64_t bits = 0;
    memcpy(&bits, &scaled, sizeof scaled);
    bits = (bits << (65 - WIDTH) >> (65 - WIDTH)) + (size < 1 ? 0 : (uint64_t)DIGITS << DIGITS);
    return size == 0 ? 0
                     : (bits << (64 - WIDTH) & ~(uint64_t)MB_LDL_LARGEST_N) |
                           (uint64_t)(uplo == MagmaLower ? MB_LDL_LARGEST_N - row : row);
}

MAGMA_INLINE int mb_zldl_row_of(magma_uplo_t uplo, uint64_t key)
{
    const int low = (int)(key & MB_LDL_LARGEST_N);
    return uplo == MagmaLower ? MB_LDL_LARGEST_N - low : low;
}

/* (1 + sqrt(17)) / 8, which gives the least bound on the elements' growth. */
#define MB_LDL_ALPHA ((magma_zreal_t)0.6403882032022076)

/* `a` is on the diagonal, and `b` the largest element below it. */
MAGMA_INLINE bool mb_zldl_is_large(magmaDoubleComplex a, magmaDoubleComplex b)
{
    return !(MAGMA_Z_ABS1(a) < MB_LDL_ALPHA * MAGMA_Z_ABS1(b));
}

typedef enum { MB_LDL_FIRST, MB_LDL_OTHER, MB_LDL_BOTH } mb_zldl_choice;

/* If `a` is not large. `c` is on the diagonal in b's row, and `largest` beside it. */
MAGMA_INLINE mb_zldl_choice mb_zldl_choose(magmaDoubleComplex a, magmaDoubleComplex b,
                                           magmaDoubleComplex c, magmaDoubleComplex largest)
{
    const magma_zreal_t of_a = MAGMA_Z_ABS1(a), of_b = MAGMA_Z_ABS1(b),
                        of_row = MAGMA_Z_ABS1(largest) > of_b ? MAGMA_Z_ABS1(largest) : of_b;
    if (of_a > 0 && of_a / of_b >= MB_LDL_ALPHA * (of_b / of_row))
        return MB_LDL_FIRST;
    return MAGMA_Z_ABS1(c) / of_row >= MB_LDL_ALPHA ? MB_LDL_OTHER : MB_LDL_BOTH;
}

/* Stores the pivots of the block at column k, whose last row has changed places with row p. `d` is
 * its last element. */
MAGMA_INLINE void mb_zldl_record(const mb_zldl *f, int64_t member, int64_t k, int order, int64_t p,
                                 magmaDoubleComplex d, magma_int_t *info)
{
    magma_int_t *const pivots = mb_integers_member(f->pivots, member);
    const magma_int_t pivot = (magma_int_t)mb_zldl_stored(f->uplo, f->A.n, p) + 1;
    for (int i = 0; i < order; i++)
        pivots[mb_zldl_stored(f->uplo, f->A.n, k + i)] = order == 1 ? pivot : -pivot;
    if (k == 0)
        info[member] = 0;
    /* nvcc 13.0 takes fabsf(x) >= 0 to be true even for NaN. */
    const magma_zreal_t size = MAGMA_Z_ABS1(d);
    if ((isnan(size) || (order == 1 && size == 0)) && info[member] == 0)
        info[member] = (magma_int_t)mb_zldl_stored(f->uplo, f->A.n, k + order - 1) + 1;
}

/* The block [a above; below c]. Each row is divided by its element off the diagonal, after which
 * the determinant is near -1, whatever the scale. */
typedef struct {
    mb_zdivisor above, below, determinant;
    magmaDoubleComplex a, c;
} mb_zldl_block;

MAGMA_INLINE mb_zldl_block mb_zldl_block_of(magmaDoubleComplex a, magmaDoubleComplex above,
                                            magmaDoubleComplex below, magmaDoubleComplex c)
{
    mb_zldl_block d;
    d.above = mb_zdivisor_exact(above);
    d.below = mb_zdivisor_exact(below);
    d.a = mb_zdivisor_apply(a, d.above);
    d.c = mb_zdivisor_apply(c, d.below);
    d.determinant = mb_zdivisor_exact(MAGMA_Z_SUB(MAGMA_Z_MUL(d.a, d.c), MAGMA_Z_ONE));
    return d;
}

/* Replaces a column by the block's inverse times it. */
MAGMA_INLINE void mb_zldl_divide(const mb_zldl_block *d, magmaDoubleComplex x[2])
{
    const magmaDoubleComplex u = mb_zdivisor_apply(x[0], d->above),
                             v = mb_zdivisor_apply(x[1], d->below);
    x[0] = mb_zdivisor_apply(MAGMA_Z_SUB(MAGMA_Z_MUL(d->c, u), v), d->determinant);
    x[1] = mb_zdivisor_apply(MAGMA_Z_SUB(MAGMA_Z_MUL(d->a, v), u), d->determinant);
}
