/* Brings a matrix that is given by one triangle to a safe scale, by powers of two.
 *
 * A matrix that is padded, or is a sum of several problems, is block diagonal. The reductions keep
 * such blocks apart exactly, so each gets a scale of its own, and with it its own rounding errors.
 * @precisions normal z -> s d c */
#pragma once

#include <string.h>

#include "group.h"
#include "stack.h"

/* Stands for the exponent of NaN or Inf. */
#define MB_NOT_FINITE (1 << 14)

typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A;
    /* A may be about to be multiplied from both sides by this power of L, 1 or -1. Then the blocks
     * are those of both, and one comes down only if that could overflow. Otherwise this is 0. */
    int power;
    mb_zmatrix L;
    /* These have n for each member. A row is divided by 2 to its exponent. If the triangle holds
     * NaN or Inf, it stays as it is, and all its exponents are MB_NOT_FINITE. */
    int *exponents;
    int *ends; /* the leaves' own */
    /* For each member, the square of an ulp of any scaled block's largest element. */
    magma_zreal_t *negligible;
} mb_zscaling;

/* Takes the arrays from scratch memory, and changes nothing yet. L may have no data. */
MAGMA_EXTERN mb_zscaling mb_zscaling_of(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int power,
                                        mb_zmatrix L);

/* The leaves are for n > 0. One finds the exponents and divides A, and the other multiplies it
 * again. Both make its diagonal real. */
typedef void mb_zscaling_apply_t(mb_call *call, const mb_zscaling *s);
MAGMA_EXTERN mb_zscaling_apply_t mb_zscaling_apply_cuda;
MAGMA_EXTERN mb_zscaling_apply_t mb_zscaling_apply_host;
MAGMA_EXTERN mb_zscaling_apply_t mb_zscaling_undo_cuda;
MAGMA_EXTERN mb_zscaling_apply_t mb_zscaling_undo_host;

/* Multiplies only the diagonal and the one beside it, in A and in their copies d and e. */
typedef void mb_zscaling_undo_tridiagonal_t(mb_call *call, const mb_zscaling *s, mb_dvector d,
                                            mb_dvector e);
MAGMA_EXTERN mb_zscaling_undo_tridiagonal_t mb_zscaling_undo_tridiagonal_cuda;
MAGMA_EXTERN mb_zscaling_undo_tridiagonal_t mb_zscaling_undo_tridiagonal_host;

/* The rest is the leaves' arithmetic, for one matrix. */
MB_GROUP_CODE mb_zscaling mb_zscaling_member(mb_zscaling s, int64_t k)
{
    s.A = mb_zmatrix_alone(s.A, k);
    s.L = s.power ? mb_zmatrix_alone(s.L, k) : s.L;
    s.exponents += k * s.A.n;
    s.ends += k * s.A.n;
    s.negligible += k;
    return s;
}

/* An upper triangle counts as a lower one in reverse order. */
MB_GROUP_CODE int mb_zscaling_place(const mb_zscaling *s, int i)
{
    return s->uplo == MagmaLower ? i : (int)s->A.n - 1 - i;
}

#define MB_SIZE_OF_ZERO (-MB_NOT_FINITE)

#if DBL_MANT_DIG > 32
typedef uint64_t mb_zscaling_bits;
#else
typedef uint32_t mb_zscaling_bits;
#endif

/* An element's size is the exponent of its larger part, or MB_NOT_FINITE. */
MB_GROUP_CODE int mb_zscaling_size(magmaDoubleComplex a, bool on_diagonal)
{
    const magma_zreal_t parts[2] = {MAGMA_Z_REAL(a), on_diagonal ? 0 : MAGMA_Z_IMAG(a)};
    mb_zscaling_bits bits[2];
    memcpy(bits, parts, sizeof bits);
    const bool is_real_larger = bits[0] << 1 > bits[1] << 1;
    const mb_zscaling_bits twice = (is_real_larger ? bits[0] : bits[1]) << 1;
    const int biased = (int)(twice >> DBL_MANT_DIG);
    if (biased > 0)
        return biased == 2 * DBL_MAX_EXP - 1 ? MB_NOT_FINITE : biased - (DBL_MAX_EXP - 1);
    return twice ? ilogb(is_real_larger ? parts[0] : parts[1]) : MB_SIZE_OF_ZERO;
}

/* What L's row at this place adds to a size, roughly. */
MB_GROUP_CODE int mb_zscaling_growth(const mb_zscaling *s, int64_t at)
{
    const int growth = s->power * mb_zscaling_size(s->L.data[at + at * s->L.ld], true);
    return growth > 0 && growth < DBL_MAX_EXP ? growth : 0;
}

typedef struct {
    int size; /* the largest */
    int end;  /* of the rows that are not zero */
} mb_zscaling_column;

/* A lane's share of column j. */
MB_GROUP_CODE mb_zscaling_column mb_zscaling_measure(const mb_zscaling *s, int j, mb_group group)
{
    mb_zscaling_column column = {MB_SIZE_OF_ZERO, 0};
    const int64_t across = mb_zscaling_place(s, j);
    const int growth = s->power ? mb_zscaling_growth(s, across) : 0;
    for (int i = j + group.lane; i < s->A.n; i += group.size) {
        const int64_t down = mb_zscaling_place(s, i);
        int size = mb_zscaling_size(s->A.data[down + across * s->A.ld], i == j);
        bool is_zero = size == MB_SIZE_OF_ZERO;
        if (s->power) {
            is_zero = is_zero && MAGMA_Z_EQUAL(s->L.data[down + across * s->L.ld], MAGMA_Z_ZERO);
            size += mb_zscaling_growth(s, down) + growth;
        }
        column.size = mb_larger_int(column.size, size);
        column.end = is_zero ? column.end : i + 1;
    }
    return column;
}

/* A column's size waits in the place of its exponent. */
MB_GROUP_CODE void mb_zscaling_keep(const mb_zscaling *s, int j, mb_zscaling_column column)
{
    s->exponents[mb_zscaling_place(s, j)] = column.size;
    s->ends[j] = column.end;
}

/* The size that all blocks get, if the largest has this one. Scaling up loses nothing, so a small
 * matrix is brought near 1. A large one only comes down as far as its squares need. */
MB_GROUP_CODE int mb_zscaling_safe_size(int largest)
{
    return largest < DBL_MAX_EXP / 8 ? mb_larger_int(largest, 0) : DBL_MAX_EXP / 8;
}

/* For a normal number. */
MB_GROUP_CODE magma_zreal_t mb_zscaling_power_of_two(int exponent)
{
    const mb_zscaling_bits bits = (mb_zscaling_bits)(exponent + DBL_MAX_EXP - 1)
                                  << (DBL_MANT_DIG - 1);
    magma_zreal_t power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

MB_GROUP_CODE magma_zreal_t mb_zscaling_negligible(int largest)
{
    return mb_zscaling_power_of_two(2 * (mb_zscaling_safe_size(largest) + 1 - DBL_MANT_DIG));
}

/* For a block of this size. With a power, it leaves room for long sums, and for an L whose diagonal
 * does not tell all. */
MB_GROUP_CODE int mb_zscaling_exponent(int power, int size, int largest)
{
    if (largest >= MB_NOT_FINITE)
        return MB_NOT_FINITE;
    if (power)
        return mb_larger_int(0, size - (DBL_MAX_EXP - DBL_MANT_DIG));
    return size == MB_SIZE_OF_ZERO ? 0 : size - mb_zscaling_safe_size(largest);
}

/* Turns the columns that are kept into exponents. A block grows until no column reaches past it. */
MB_GROUP_CODE void mb_zscaling_find_blocks(const mb_zscaling *s, int largest, mb_group group)
{
    const int n = (int)s->A.n;
    const bool is_one_block = s->ends[0] == n;
    for (int begin = 0, end = is_one_block ? n : 0; begin < n; begin = end) {
        int size = is_one_block ? largest : MB_SIZE_OF_ZERO, seen = end;
        for (end = mb_larger_int(end, begin + 1); seen < end;) {
            int reach = end;
            for (int j = seen + group.lane; j < end; j += group.size) {
                size = mb_larger_int(size, s->exponents[mb_zscaling_place(s, j)]);
                reach = mb_larger_int(reach, s->ends[j]);
            }
            seen = end;
            end = mb_group_largest(group, reach);
        }
        const int exponent = mb_zscaling_exponent(s->power, mb_group_largest(group, size), largest);
        for (int j = begin + group.lane; j < end; j += group.size)
            s->exponents[mb_zscaling_place(s, j)] = exponent;
    }
}

/* Whether the element farthest from the diagonal rules out several blocks. */
MB_GROUP_CODE bool mb_zscaling_has_corner(const mb_zscaling *s)
{
    const int64_t at = (s->A.n - 1) * (s->uplo == MagmaLower ? 1 : s->A.ld);
    return !MAGMA_Z_EQUAL(s->A.data[at], MAGMA_Z_ZERO);
}

/* A power of two may be out of range, but its halves are not. */
typedef struct {
    magma_zreal_t half, rest;
} mb_zscaling_factor;

MB_GROUP_CODE mb_zscaling_factor mb_zscaling_factor_for(int exponent, int sign)
{
    const int power =
        exponent == MB_NOT_FINITE ? 0 : sign * (int)mb_min(exponent, 2 * (DBL_MAX_EXP - 2));
    const mb_zscaling_factor factor = {mb_zscaling_power_of_two(power / 2),
                                       mb_zscaling_power_of_two(power - power / 2)};
    return factor;
}

MB_GROUP_CODE magmaDoubleComplex mb_zscaling_times(magmaDoubleComplex a, mb_zscaling_factor factor,
                                                   bool on_diagonal)
{
    const magma_zreal_t parts[2] = {MAGMA_Z_REAL(a), on_diagonal ? 0 : MAGMA_Z_IMAG(a)};
    return MAGMA_Z_MAKE(parts[0] * factor.half * factor.rest, parts[1] * factor.half * factor.rest);
}

/* The elements d[i] and e[i]. Where a block ends, the second is zero. */
MB_GROUP_CODE void mb_zscaling_undo_row(const mb_zscaling *s, magma_zreal_t *d, magma_zreal_t *e,
                                        int64_t i)
{
    const mb_zscaling_factor factor = mb_zscaling_factor_for(s->exponents[i], 1);
    mb_zelement *diagonal = s->A.data + i + i * s->A.ld;
    d[i] = d[i] * factor.half * factor.rest;
    *diagonal = MAGMA_Z_MAKE(d[i], 0);
    if (i == s->A.n - 1)
        return;
    e[i] = e[i] * factor.half * factor.rest;
    diagonal[s->uplo == MagmaLower ? 1 : s->A.ld] = MAGMA_Z_MAKE(e[i], 0);
}
