/* Solving with the two triangles of an LU or a Cholesky factorization. Arguments are not checked.
 *
 * A column of X is right whenever it fits. It is found by plain substitution, while a copy of B is
 * kept. If that has overflowed, or may have lost digits to underflow, zfactors_scaled.h finds it
 * again. It is NaN if its column of B is not finite, a factor is singular or not finite, a pivot is
 * out of range, or LU's multipliers have underflowed where they matter.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <string.h>

#include "options.h"
#include "permutation.h"

/* op() of a triangle of A. */
typedef struct {
    magma_trans_t trans;
    magma_diag_t diag;
} mb_zfactors_triangle;

/* The system's matrix is the product of `lower` and `upper`, up to a permutation: of its rows, or
 * of its columns if `lower` is transposed. */
typedef struct {
    mb_zmatrix A;
    mb_zfactors_triangle lower, upper;
    bool has_pivots;
    mb_integers pivots;
} mb_zfactors;

static inline mb_zfactors mb_zfactors_chunk(mb_zfactors F, mb_chunk chunk)
{
    F.A = mb_zmatrix_chunk(F.A, chunk);
    F.pivots = mb_integers_chunk(F.pivots, chunk);
    return F;
}

/* Replaces B by X. With an `info`, B is only written and becomes the inverse, and each member's
 * info is the place of the first zero on the diagonal, from 1, or else 0. */
MAGMA_EXTERN void mb_zfactors_solve(mb_call *call, mb_zfactors F, mb_zmatrix B, magma_int_t *info);

/* The leaves. */

/* All of it for small factors: on the GPU in one launch, up to this order and for some larger
 * ones. For MB_TRY. */
#define MB_FACTORS_SMALL 32
typedef bool mb_zfactors_small_t(mb_call *call, const mb_zfactors *F, mb_zmatrix B,
                                 magma_int_t *info);
MAGMA_EXTERN mb_zfactors_small_t mb_zfactors_small_cuda;
MAGMA_EXTERN mb_zfactors_small_t mb_zfactors_small_host;

/* With an `info`, sets that, and B to the identity. */
MAGMA_EXTERN void mb_zfactors_start_inverse(mb_call *call, mb_zmatrix A, mb_zmatrix B,
                                            magma_int_t *info);

/* The least weight, or 0 if a pivot is suspect. Both are defined below. */
MAGMA_EXTERN magma_zreal_t mb_zfactors_weight_host(const mb_zfactors *F);
/* Solves for one column by zfactors_scaled.h. */
MAGMA_EXTERN void mb_zfactors_repair_host(const mb_zfactors *F, mb_zelement *x);

/* Some columns of B, and the scratch memory that goes with them. */
typedef struct {
    mb_zfactors F;
    mb_zmatrix B, kept;
    int *sources;           /* from mb_permutation, or NULL */
    bool *is_raised;        /* for each column of each member */
    magma_zreal_t *weights; /* for each member, as mb_zfactors_weight_host gives */
} mb_zfactors_work;

/* `begin` keeps a copy of B before the substitutions, and `end` checks X. One of them permutes. */
typedef void mb_zfactors_step_t(mb_call *call, const mb_zfactors_work *work);
MAGMA_EXTERN mb_zfactors_step_t mb_zfactors_begin_cuda;
MAGMA_EXTERN mb_zfactors_step_t mb_zfactors_begin_host;
MAGMA_EXTERN mb_zfactors_step_t mb_zfactors_end_cuda;
MAGMA_EXTERN mb_zfactors_step_t mb_zfactors_end_host;

MAGMA_INLINE bool mb_zfactors_swaps_last(const mb_zfactors *F)
{
    return F->lower.trans != MagmaNoTrans;
}

/* Whether the pivots, if any, are in range. */
MAGMA_INLINE bool mb_zfactors_may_swap(const int *sources)
{
    return !sources || sources[0] >= 0;
}

/* An underflow in the substitution changes X by about the least subnormal number, over the least
 * weight of an element on the diagonal. */
MAGMA_INLINE magma_zreal_t mb_zfactors_weight(const mb_zfactors *F, magmaDoubleComplex pivot)
{
    const magma_zreal_t size = MAGMA_Z_ABS1(pivot), weight = size < 1 ? size : 1;
    return F->lower.diag == F->upper.diag ? weight * weight : weight;
}

/* If two rows differ in size by more than the range of numbers, their multiplier does not fit. So
 * getrf rounds a subnormal multiplier to odd: its last bit says that it is inexact. */
#if DBL_MANT_DIG > 32
typedef uint64_t mb_zfactors_bits;
#else
typedef uint32_t mb_zfactors_bits;
#endif

MAGMA_INLINE magmaDoubleComplex mb_zfactors_mark_if(bool is_inexact, magmaDoubleComplex multiplier)
{
    magma_zreal_t part = MAGMA_Z_REAL(multiplier);
    mb_zfactors_bits bits;
    memcpy(&bits, &part, sizeof bits);
    bits |= is_inexact;
    memcpy(&part, &bits, sizeof bits);
    return MAGMA_Z_MAKE(part, MAGMA_Z_IMAG(multiplier));
}

MAGMA_INLINE bool mb_zfactors_is_inexact(magmaDoubleComplex multiplier)
{
    mb_zfactors_bits bits;
    memcpy(&bits, &multiplier, sizeof bits);
    return bits % 2 && MAGMA_Z_ABS1(multiplier) < DBL_MIN;
}

/* Whether such a multiplier between two pivots of these sizes could cost more than a few units. */
MAGMA_INLINE bool mb_zfactors_are_far_apart(magma_zreal_t larger, magma_zreal_t smaller)
{
    return larger / 16 > smaller * (1 / DBL_MIN);
}

/* Whether a pivot of this size sends every column the slow way, given the least weight. */
MAGMA_INLINE bool mb_zfactors_is_suspect(const mb_zfactors *F, magma_zreal_t size,
                                         magma_zreal_t weight)
{
    return F->has_pivots && mb_zfactors_are_far_apart(size, weight);
}

/* Whether an underflow is below the rounding error of a column with this element. */
MAGMA_INLINE bool mb_zfactors_is_large(magmaDoubleComplex x, magma_zreal_t weight)
{
    return MAGMA_Z_ABS1(x) * weight >= DBL_MIN;
}

/* An overflow anywhere reaches the unknown that is found last. */
MAGMA_INLINE bool mb_zfactors_is_finite(magmaDoubleComplex x)
{
    return isfinite(MAGMA_Z_REAL(x)) && isfinite(MAGMA_Z_IMAG(x));
}

/* Both tests, by one thread. */
MAGMA_INLINE bool mb_zfactors_is_sound(int64_t n, const mb_zelement *x, int64_t inc,
                                       magma_zreal_t weight)
{
    bool is_large = false;
    for (int64_t i = 0; i < n && !is_large; i++)
        is_large = mb_zfactors_is_large(x[i * inc], weight);
    return is_large && mb_zfactors_is_finite(x[0]);
}

/* Columns of B that are tiny throughout are common, as in the tails of a Gaussian kernel. They are
 * raised by this factor for the substitutions, so that they rarely need the slow way. */
MAGMA_INLINE magma_zreal_t mb_zfactors_raise(void)
{
    return 1 / (DBL_EPSILON * DBL_EPSILON);
}

MAGMA_INLINE bool mb_zfactors_is_tiny(magmaDoubleComplex b)
{
    return MAGMA_Z_ABS1(b) < DBL_MIN * mb_zfactors_raise();
}
