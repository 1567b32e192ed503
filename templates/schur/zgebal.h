/* Balancing, for both back ends: B = D^-1 P^T A P D.
 *
 * The permutation P moves rows and columns that isolate an eigenvalue to the ends. The diagonal D
 * holds powers of two, which make the largest elements of each other row and its column about
 * equal. Only exponents are compared, and A is scaled once at the end, so nothing overflows on the
 * way, and nothing underflows that balancing would bring back.
 * @precisions normal z -> s d c */
#pragma once

#include <limits.h>

#include "schur/zschur.h"
#include "schur/zschur_scalars.h"

/* Below any sum of exponents. */
#define MB_GEBAL_NONE (INT_MIN / 2)

/* For each row of B: which of A it is, and its power in D. */
MB_GROUP_CODE int *mb_zgebal_order(const mb_zschur *s)
{
    return s->integers;
}

MB_GROUP_CODE int *mb_zgebal_powers(const mb_zschur *s)
{
    return s->integers + s->args.A.n;
}

/* The exponent of a 2^power. */
MB_GROUP_CODE int mb_zgebal_size(magmaDoubleComplex a, int power)
{
    const int size = mb_zscaling_size(a, false);
    return size == MB_SIZE_OF_ZERO ? MB_GEBAL_NONE : size + power;
}

/* That of B(i, j). */
MB_GROUP_CODE int mb_zgebal_size_at(const mb_zschur *s, int i, int j)
{
    const int *order = mb_zgebal_order(s), *powers = mb_zgebal_powers(s);
    return mb_zgebal_size(MB_AT(s->args.A, order[i], order[j]), powers[j] - powers[i]);
}

/* Sets the order, lo and hi, and returns the exponent of A's largest element. Each thread counts
 * the elements beside the diagonal that are left in its own rows and columns. */
MB_GROUP_CODE int mb_zgebal_permute(const mb_zschur *s, mb_zgebal_summary *found,
                                    mb_threads threads)
{
    const mb_zmatrix A = s->args.A;
    const int n = (int)A.n;
    int *const order = mb_zgebal_order(s), *const in_column = order + n,
               *const in_row = in_column + n;
    int largest = MB_GEBAL_NONE, lo = 0, hi = n;
    MB_SHARED_FOR(i, 0, n, threads) {
        int across = 0, down = 0;
        for (int k = 0; k < n; k++) {
            largest = mb_larger_int(largest, mb_zgebal_size(MB_AT(A, k, i), 0));
            across += k != i && !MAGMA_Z_EQUAL(MB_AT(A, i, k), MAGMA_Z_ZERO);
            down += k != i && !MAGMA_Z_EQUAL(MB_AT(A, k, i), MAGMA_Z_ZERO);
        }
        in_row[i] = across;
        in_column[i] = down;
    }
    while (lo < hi) {
        /* The last empty row, or else the first empty column. */
        int key = 0;
        MB_SHARED_FOR(i, 0, n, threads)
            if (in_row[i] == 0 || (in_row[i] > 0 && in_column[i] == 0))
                key = mb_larger_int(key, in_row[i] == 0 ? n + 1 + i : n - i);
        key = mb_threads_largest(threads, key);
        if (key == 0)
            break;
        const int k = key > n ? key - n - 1 : n - key, place = key > n ? --hi : lo++;
        MB_SHARED_FOR(i, 0, n, threads) {
            if (i == k) {
                order[place] = k;
                in_row[i] = -1;
            } else if (in_row[i] >= 0) {
                in_row[i] -= !MAGMA_Z_EQUAL(MB_AT(A, i, k), MAGMA_Z_ZERO);
                in_column[i] -= !MAGMA_Z_EQUAL(MB_AT(A, k, i), MAGMA_Z_ZERO);
            }
        }
    }
    for (int i = 0, place = lo; threads.rank == 0 && place < hi; i++)
        if (in_row[i] >= 0)
            order[place++] = i;
    found->lo = lo;
    found->hi = hi;
    return mb_threads_largest(threads, largest);
}

/* By how much the power of row i should grow. With the diagonal among the elements, rows that it
 * dominates stay as they are. */
MB_GROUP_CODE int mb_zgebal_change(const mb_zschur *s, int lo, int hi, int i, mb_threads threads)
{
    int across = MB_GEBAL_NONE, down = MB_GEBAL_NONE;
    for (int k = lo + threads.rank; k < hi; k += threads.count) {
        across = mb_larger_int(across, mb_zgebal_size_at(s, i, k));
        down = mb_larger_int(down, mb_zgebal_size_at(s, k, i));
    }
    across = mb_threads_largest(threads, across);
    return (across - mb_threads_largest(threads, down)) / 2;
}

/* Sets the powers, and returns whether they differ. Every change lowers the largest element of a
 * row and its column, so they come to an end. */
MB_GROUP_CODE bool mb_zgebal_scale(const mb_zschur *s, int lo, int hi, mb_threads threads)
{
    int *const powers = mb_zgebal_powers(s);
    int changes = 0;
    MB_SHARED_FOR(i, lo, hi, threads)
        changes = changes || mb_zgebal_change(s, lo, hi, i, mb_one_thread());
    if (!mb_threads_largest(threads, changes))
        return false;
    do {
        changes = 0;
        for (int i = lo; i < hi; i++) {
            const int change = mb_zgebal_change(s, lo, hi, i, threads);
            changes |= change;
            if (threads.rank == 0)
                powers[i] += change;
            mb_threads_wait(threads);
        }
    } while (changes);
    /* With these, no element of the other rows and columns grows. */
    int most = powers[lo], least = most;
    for (int i = lo; i < hi; i++) {
        most = mb_larger_int(most, powers[i]);
        least = -mb_larger_int(-least, -powers[i]);
    }
    MB_SHARED_FOR(i, 0, (int)s->args.A.n, threads)
        if (i < lo || i >= hi)
            powers[i] = i < lo ? most : least;
    mb_threads_wait(threads);
    return most > least;
}

MB_GROUP_CODE int mb_zgebal_exponent(int largest)
{
    return largest == MB_GEBAL_NONE ? 0 : largest - mb_zscaling_safe_size(largest);
}

/* Fills the integers, the summary and the info. */
MB_GROUP_CODE void mb_zgebal_find(const mb_zschur *s, bool scales, mb_threads threads)
{
    const int n = (int)s->args.A.n;
    mb_zgebal_summary found = {0, 0, 0, 0, 0, 0, 0, {0}};
    int largest = mb_zgebal_permute(s, &found, threads);
    const bool is_finite = largest < MB_NOT_FINITE;
    MB_SHARED_FOR(i, 0, n, threads)
        mb_zgebal_powers(s)[i] = 0;
    mb_threads_wait(threads);
    found.plain_exponent = mb_zgebal_exponent(largest);
    found.is_scaled = scales && is_finite && mb_zgebal_scale(s, found.lo, found.hi, threads);
    if (found.is_scaled) {
        const mb_zscaling_factor factor = mb_zscaling_factor_for(found.plain_exponent, -1);
        magma_zreal_t squares = 0;
        largest = MB_GEBAL_NONE;
        for (int j = 0; j < n; j++)
            MB_SHARED_FOR(i, 0, n, threads) {
                largest = mb_larger_int(largest, mb_zgebal_size_at(s, i, j));
                squares +=
                    mb_zschur_square(mb_zscaling_times(MB_AT(s->args.A, i, j), factor, false));
            }
        largest = mb_threads_largest(threads, largest);
        found.tolerance = 6 * DBL_EPSILON * sqrt(mb_threads_sum(threads, squares));
    }
    found.exponent = mb_zgebal_exponent(largest);
    found.ulp = DBL_EPSILON * mb_zscaling_power_of_two(mb_zscaling_safe_size(largest));
    if (threads.rank == 0) {
        *s->summary = found;
        *s->args.info = is_finite ? 0 : MB_SCHUR_NOT_FINITE;
    }
    mb_threads_wait(threads);
}

/* An element of B, or else of A, divided by the summary's power. With NaN or Inf in A it is zero,
 * so that the later steps have nothing to do. */
MB_GROUP_CODE magmaDoubleComplex mb_zgebal_element(const mb_zschur *s, bool balanced, int i, int j)
{
    const int *order = mb_zgebal_order(s), *powers = mb_zgebal_powers(s);
    const magmaDoubleComplex a = MB_AT(s->args.A, balanced ? order[i] : i, balanced ? order[j] : j);
    const int power =
        balanced ? powers[j] - powers[i] - s->summary->exponent : -s->summary->plain_exponent;
    return *s->args.info ? MAGMA_Z_ZERO : power ? magma_zscalar_ldexp(a, power) : a;
}
