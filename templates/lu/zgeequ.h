/* Equilibration by powers of two: A = R S C for diagonal R and C, where each row and column of S
 * has its largest element near 1. Only a matrix of extreme scale is changed, so the others keep
 * their pivots and bits. All is worked out in exponents, which cannot overflow or underflow.
 *
 * The arithmetic is here, for one row or column at a time. The leaves only share those out.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <limits.h>
#include <math.h>

#include "options.h"
#include "stack.h"
#include "triangular/zfactors.h"

/* The scale is extreme if the largest element of a row or column is outside 2^-LIMIT to 2^LIMIT.
 * Inside, a product or quotient of three such elements is a normal number. */
#define MB_GEEQU_LIMIT (DBL_MAX_EXP == 1024 ? 320 : 40)
#define MB_GEEQU_LARGE ((magma_zreal_t)(DBL_MAX_EXP == 1024 ? 0x1p320 : 0x1p40))
/* The exponent of zero, infinity and NaN, which no scaling changes. */
#define MB_GEEQU_NONE INT_MIN

/* A member's integers start as zeros. They are two flags, then the exponents of R and of C. */
#define MB_GEEQU_MAY_BE_EXTREME 0
#define MB_GEEQU_IS_SCALED 1
#define MB_GEEQU_EXPONENTS 2

static inline int64_t mb_zgeequ_integers(int64_t n)
{
    return MB_GEEQU_EXPONENTS + 2 * n;
}

/* A chunk of square matrices that are not empty. */
typedef struct {
    magma_uplo_t uplo; /* a triangle stands for a positive definite matrix, which gets R = C */
    mb_zmatrix A;
    mb_integers integers;
} mb_zgeequ;

/* Their right-hand sides. Each column is also divided by a power of two of its own. */
typedef struct {
    mb_zmatrix B;
    bool transposed;
    int *shifts; /* the exponents of those powers, or NULL if B is the inverse of S */
} mb_zgeequ_sides;

/* Copies all of `source` to A, unless it is A, and sets the first flag. This is the only pass over
 * an ordinary matrix. */
typedef void mb_zgeequ_scan_t(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                              bool is_row_major);
MAGMA_EXTERN mb_zgeequ_scan_t mb_zgeequ_scan_cuda;
MAGMA_EXTERN mb_zgeequ_scan_t mb_zgeequ_scan_host;

/* After that, replaces each extreme A by S, and sets the other integers. */
typedef void mb_zgeequ_matrix_t(mb_call *call, const mb_zgeequ *e);
MAGMA_EXTERN mb_zgeequ_matrix_t mb_zgeequ_matrix_cuda;
MAGMA_EXTERN mb_zgeequ_matrix_t mb_zgeequ_matrix_host;

/* Clears the integers and does both, in one launch, if the order is small. Returns whether it has.
 */
MAGMA_EXTERN bool mb_zgeequ_small_cuda(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                                       bool is_row_major);

/* Turns A's right-hand sides into those of S, or once they are solved for, its solutions into A's.
 */
typedef void mb_zgeequ_sides_t(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                               bool is_solved);
MAGMA_EXTERN mb_zgeequ_sides_t mb_zgeequ_sides_cuda;
MAGMA_EXTERN mb_zgeequ_sides_t mb_zgeequ_sides_host;

/* The same for solutions, and then turns the LU factors of S into those of A with the same pivots.
 * That uses up the exponents. */
typedef void mb_zgeequ_factors_t(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                                 mb_integers pivots);
MAGMA_EXTERN mb_zgeequ_factors_t mb_zgeequ_factors_cuda;
MAGMA_EXTERN mb_zgeequ_factors_t mb_zgeequ_factors_host;

/* The larger part. Unlike their sum, it cannot overflow. */
MAGMA_INLINE magma_zreal_t mb_zgeequ_size(magmaDoubleComplex a)
{
    const magma_zreal_t re = magma_zscalar_abs_part(MAGMA_Z_REAL(a)),
                        im = magma_zscalar_abs_part(MAGMA_Z_IMAG(a));
    return MAGMA_Z_IS_COMPLEX && im > re ? im : re;
}

MAGMA_INLINE int mb_zgeequ_exponent(magmaDoubleComplex a)
{
    const magma_zreal_t size = mb_zgeequ_size(a);
    return size > 0 && size <= DBL_MAX ? magma_zscalar_exponent(a) : MB_GEEQU_NONE;
}

MAGMA_INLINE bool mb_zgeequ_is_outside(magma_zreal_t size)
{
    return (size >= MB_GEEQU_LARGE) | ((size < 1 / MB_GEEQU_LARGE) & (size > 0));
}

/* Whether a, which is element (i, j) of a matrix with this diagonal, may make the scale extreme.
 * That needs no maxima, and clears nearly every ordinary matrix, even one whose elements decay. */
MAGMA_INLINE bool mb_zgeequ_may_be_extreme(magma_uplo_t uplo, magmaDoubleComplex a, int64_t i,
                                           int64_t j, const mb_zelement *diagonal, int64_t inc)
{
    if (uplo != MagmaFull)
        return i == j && mb_zgeequ_is_outside(MAGMA_Z_REAL(a));
    const magma_zreal_t size = mb_zgeequ_size(a);
    return mb_zgeequ_is_outside(size) &&
           (size > 1 || mb_zgeequ_size(diagonal[i * inc]) < 1 / MB_GEEQU_LARGE ||
            mb_zgeequ_size(diagonal[j * inc]) < 1 / MB_GEEQU_LARGE);
}

typedef struct {
    int64_t least, most, count; /* all 0 if no element has an exponent */
} mb_zgeequ_range;

/* The exponents of x[i inc] / 2^divisors[i]. `divisors` may be NULL. */
MAGMA_INLINE mb_zgeequ_range mb_zgeequ_range_of(int64_t n, const mb_zelement *x, int64_t inc,
                                                const magma_int_t *divisors)
{
    mb_zgeequ_range range = {0, 0, 0};
    for (int64_t i = 0; i < n; i++) {
        const int own = mb_zgeequ_exponent(x[i * inc]);
        if (own == MB_GEEQU_NONE)
            continue;
        const int64_t exponent = (int64_t)own - (divisors ? divisors[i] : 0);
        range.least = range.count ? mb_min(range.least, exponent) : exponent;
        range.most = range.count ? mb_max(range.most, exponent) : exponent;
        range.count++;
    }
    return range;
}

/* One member, as the steps below see it. */
typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A;
    magma_int_t *flags, *rows, *columns;
} mb_zgeequ_member;

MAGMA_INLINE mb_zgeequ_member mb_zgeequ_member_of(const mb_zgeequ *e, int64_t k)
{
    magma_int_t *own = mb_integers_member(e->integers, k);
    const mb_zgeequ_member member = {e->uplo, mb_zmatrix_alone(e->A, k), own,
                                     own + MB_GEEQU_EXPONENTS, own + MB_GEEQU_EXPONENTS + e->A.n};
    return member;
}

/* Finds the largest elements of row and column i. Returns their share of the gain below. */
MAGMA_INLINE int64_t mb_zgeequ_measure(mb_zgeequ_member m, int64_t i)
{
    const mb_zmatrix A = m.A;
    const bool is_full = m.uplo == MagmaFull;
    const magmaDoubleComplex diagonal = MAGMA_Z_MAKE(MAGMA_Z_REAL(A.data[i + i * A.ld]), 0);
    const mb_zgeequ_range row = is_full ? mb_zgeequ_range_of(A.n, A.data + i, A.ld, NULL)
                                        : mb_zgeequ_range_of(1, &diagonal, 1, NULL),
                          column =
                              is_full ? mb_zgeequ_range_of(A.n, A.data + i * A.ld, 1, NULL) : row;
    if (mb_max(row.most, column.most) >= MB_GEEQU_LIMIT ||
        mb_min(row.most, column.most) < -MB_GEEQU_LIMIT)
        m.flags[MB_GEEQU_IS_SCALED] = 1;
    m.rows[i] = (magma_int_t)(is_full ? row.most : row.most / 2);
    m.columns[i] = (magma_int_t)(is_full ? column.most : column.most / 2);
    return row.count * row.most - column.count * column.most;
}

/* One side is scaled by its largest elements, and the other by what is then left. The side that is
 * graded must be first: else the pivots are poor, and if A has zeros, elements that matter
 * underflow. It is the one that leaves the nonzero elements with the larger product, whose exponent
 * gains by taking the columns. */
MAGMA_INLINE void mb_zgeequ_second_side(mb_zgeequ_member m, int64_t i, const int64_t *gains)
{
    const mb_zmatrix A = m.A;
    int64_t gain = 0;
    for (int64_t j = 0; j < A.n; j++)
        gain += gains[j];
    if (gain > 0)
        m.rows[i] = (magma_int_t)mb_zgeequ_range_of(A.n, A.data + i, A.ld, m.columns).most;
    else
        m.columns[i] = (magma_int_t)mb_zgeequ_range_of(A.n, A.data + i * A.ld, 1, m.rows).most;
}

MAGMA_INLINE void mb_zgeequ_divide_row(mb_zgeequ_member m, int64_t i)
{
    const int64_t end = m.uplo == MagmaLower ? i + 1 : m.A.n;
    for (int64_t j = m.uplo == MagmaUpper ? i : 0; j < end; j++) {
        mb_zelement *a = m.A.data + i + j * m.A.ld;
        *a = magma_zscalar_ldexp(*a, (int)-(m.rows[i] + m.columns[j]));
    }
}

#define MB_GEEQU_STEPS 3

/* A step is done for each i below n, in any order, before the next starts. `gains` has room for n.
 */
MAGMA_INLINE void mb_zgeequ_step(int step, mb_zgeequ_member m, int64_t i, int64_t *gains)
{
    if (!m.flags[step == 0 ? MB_GEEQU_MAY_BE_EXTREME : MB_GEEQU_IS_SCALED])
        return;
    if (step == 0)
        gains[i] = mb_zgeequ_measure(m, i);
    else if (step == 1 && m.uplo == MagmaFull)
        mb_zgeequ_second_side(m, i, gains);
    else if (step == 2)
        mb_zgeequ_divide_row(m, i);
}

/* The exponent to divide S's right-hand side by, whose own have this range. It centers them, but
 * keeps the largest finite. It also leaves the solution room to grow by 1 / epsilon, unless that is
 * then no larger than A's solution, which is it divided by 2^after. */
MAGMA_INLINE int64_t mb_zgeequ_shift(mb_zgeequ_range range, int64_t n, const magma_int_t *after)
{
    int64_t no_larger = after[0];
    for (int64_t i = 1; i < n; i++)
        no_larger = mb_max(no_larger, after[i]);
    const int64_t finite = range.most - (DBL_MAX_EXP - 1);
    return mb_max(mb_max((range.least + range.most) / 2, finite),
                  mb_min(finite + DBL_MANT_DIG, no_larger));
}

/* mb_zgeequ_sides_t for column j of member k. */
MAGMA_INLINE void mb_zgeequ_side(const mb_zgeequ *e, const mb_zgeequ_sides *sides, bool is_solved,
                                 int64_t j, int64_t k)
{
    const mb_zgeequ_member m = mb_zgeequ_member_of(e, k);
    if (!m.flags[MB_GEEQU_IS_SCALED])
        return;
    const int64_t n = m.A.n;
    const magma_int_t *before = sides->transposed ? m.columns : m.rows,
                      *after = sides->transposed ? m.rows : m.columns;
    mb_zelement *x = mb_zmatrix_member(sides->B, k) + j * sides->B.ld;
    if (!is_solved)
        sides->shifts[k * sides->B.n + j] =
            (int)mb_zgeequ_shift(mb_zgeequ_range_of(n, x, 1, before), n, after);
    const int64_t shift = sides->shifts ? sides->shifts[k * sides->B.n + j] : -(int64_t)before[j];
    for (int64_t i = 0; i < n; i++)
        x[i] = magma_zscalar_ldexp(x[i], (int)(is_solved ? shift - after[i] : -shift - before[i]));
}

/* mb_zgeequ_factors_t for a member that is scaled: first this, and then the next for each row. */
MAGMA_INLINE void mb_zgeequ_swap_rows(mb_zgeequ_member m, const magma_int_t *pivots)
{
    for (int64_t i = 0; i < m.A.n; i++) {
        const magma_int_t own = m.rows[i];
        m.rows[i] = m.rows[pivots[i] - 1];
        m.rows[pivots[i] - 1] = own;
    }
}

MAGMA_INLINE void mb_zgeequ_restore_row(mb_zgeequ_member m, int64_t i)
{
    for (int64_t j = 0; j < m.A.n; j++) {
        mb_zelement *a = m.A.data + i + j * m.A.ld;
        const int exponent = (int)(m.rows[i] + (j < i ? -m.rows[j] : m.columns[j]));
        magmaDoubleComplex restored = magma_zscalar_ldexp(*a, exponent);
        /* Another library's solve would divide by infinity, and return finite, wrong numbers. */
        if (!mb_zfactors_is_finite(restored))
            restored = MAGMA_Z_MAKE(NAN, NAN);
        *a = mb_zfactors_mark_if(j < i && MAGMA_Z_ABS1(restored) < DBL_MIN &&
                                     !MAGMA_Z_EQUAL(magma_zscalar_ldexp(restored, -exponent), *a),
                                 restored);
    }
}
