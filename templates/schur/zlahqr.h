/* Francis's QR iteration on a Hessenberg matrix, for both back ends.
 *
 * A *sweep* applies two shifts, also in c and z. It makes a *bulge* below the subdiagonal at the
 * top of the rows from lo up to hi, and chases it down and out with reflectors of order 3.
 * @precisions normal z -> s d c */
#pragma once

#include "random.h"
#include "schur/zfrancis.h"

/* Counts of sweeps since the last deflation. Every so many take random shifts. After the second, an
 * element is negligible beside the largest of the matrix, and not only beside its neighbours. */
enum { MB_SWEEPS_TO_RANDOM = 7, MB_SWEEPS_TO_NORMWISE = 24, MB_MOST_SWEEPS = 1000 };

/* What is negligible in any case. */
MB_GROUP_CODE magma_zreal_t mb_zlahqr_floor(int sweeps, magma_zreal_t ulp)
{
    return sweeps < MB_SWEEPS_TO_NORMWISE ? MB_SCHUR_TINY : ulp;
}

/* Whether the matrix splits above row k. Beside its neighbours, the element must be within the
 * tolerance, and hardly move the lower eigenvalue (Ahues and Tisseur, 1997). */
MB_GROUP_CODE bool mb_zlahqr_splits(mb_zmatrix H, int k, magma_zreal_t floor,
                                    magma_zreal_t tolerance)
{
    const mb_zschur_block B = mb_zschur_block_at(H, k - 1);
    const magma_zreal_t below = MAGMA_Z_ABS1(B.c), lower = MAGMA_Z_ABS1(B.d);
    return below <= floor ||
           (below <= tolerance * (MAGMA_Z_ABS1(B.a) + lower) &&
            below * MAGMA_Z_ABS1(B.b) <= tolerance * lower * MAGMA_Z_ABS1(MAGMA_Z_SUB(B.a, B.d)));
}

/* The last row before hi at which it does, or 0. That element becomes zero. */
MB_GROUP_CODE int mb_zlahqr_deflate(mb_zmatrix H, int hi, magma_zreal_t floor,
                                    magma_zreal_t tolerance, mb_threads threads)
{
    int k = hi - 1 - threads.rank;
    while (k > 0 && !mb_zlahqr_splits(H, k, floor, tolerance))
        k -= threads.count;
    k = mb_threads_largest(threads, mb_larger_int(k, 0));
    if (k > 0 && threads.rank == 0)
        MB_AT(H, k, k - 1) = MAGMA_Z_ZERO;
    return k;
}

/* Two shifts are the eigenvalues of a block. These lie at random around H(k, k), for k >= 2. */
MB_GROUP_CODE mb_zschur_block mb_zlahqr_random_shifts(mb_zmatrix H, int k, int sweeps)
{
    const magma_zreal_t radius =
        (MAGMA_Z_ABS1(MB_AT(H, k, k - 1)) + MAGMA_Z_ABS1(MB_AT(H, k - 1, k - 2))) / 2;
    const magma_zreal_t x = radius * (magma_zreal_t)mb_random_element(sweeps, 2 * (int64_t)k),
                        y = radius * (magma_zreal_t)mb_random_element(sweeps, 2 * (int64_t)k + 1);
    const magmaDoubleComplex centre = MAGMA_Z_ADD(MB_AT(H, k, k), MAGMA_Z_MAKE(x, y / 2));
    const mb_zschur_block shifts = {centre, MAGMA_Z_MAKE(y, 0), MAGMA_Z_MAKE(-y, 0), centre};
    return shifts;
}

/* A multiple of the first column of (H - s1) (H - s2), for the matrix from row k on. */
MB_GROUP_CODE mb_zfrancis_vector mb_zlahqr_first_column(mb_zmatrix H, int k, mb_zschur_block shifts)
{
    const mb_zschur_block B = mb_zschur_block_at(H, k);
    const magmaDoubleComplex first = MAGMA_Z_SUB(B.a, shifts.a),
                             second = MAGMA_Z_SUB(B.a, shifts.d);
    const magma_zreal_t scale =
        1 / (MAGMA_Z_ABS1(second) + MAGMA_Z_ABS1(shifts.c) + MAGMA_Z_ABS1(B.c) + DBL_MIN);
    const magmaDoubleComplex below = mb_zschur_times(scale, B.c),
                             product =
                                 mb_zschur_minus(MAGMA_Z_MUL(first, mb_zschur_times(scale, second)),
                                                 shifts.b, mb_zschur_times(scale, shifts.c));
    const mb_zfrancis_vector x = {
        {mb_zschur_plus(product, B.b, below),
         MAGMA_Z_MUL(below, MAGMA_Z_ADD(first, MAGMA_Z_SUB(B.d, shifts.d))),
         MAGMA_Z_MUL(below, MB_AT(H, k + 2, k + 1))}};
    return x;
}

/* x is the first column for its shifts. */
MB_GROUP_CODE void mb_zlahqr_sweep(mb_zmatrix H, mb_zmatrix Z, int lo, int hi, mb_zfrancis_vector x,
                                   mb_threads threads)
{
    mb_threads_wait(threads);
    for (int k = lo;; x = mb_zfrancis_bulge(H, k, hi, true)) {
        mb_zfrancis_step(H, Z, k, hi, x, true, k > lo, threads, threads);
        if (++k == hi - 1)
            return;
    }
}

/* Of the last block's eigenvalues: a complex pair in s and d, or else the nearer one twice. Both
 * could be equally far from all of the matrix's. */
MB_GROUP_CODE mb_zschur_block mb_zlahqr_shifts(mb_zmatrix H, int hi, int sweeps, mb_zschur_block T)
{
    T.a = T.d;
    return sweeps % MB_SWEEPS_TO_RANDOM == 0 ? mb_zlahqr_random_shifts(H, hi - 1, sweeps) : T;
}

/* Puts a block's Schur form in place of what its step has left. Unlike the rotation that the form
 * is for, a reflector changes the signs beside the diagonal. */
MB_GROUP_CODE void mb_zlahqr_put(mb_zmatrix H, int k, mb_zschur_split split)
{
    const magma_zreal_t sign = MAGMA_Z_EQUAL(split.y, MAGMA_Z_ZERO) ? 1 : -1;
    const bool is_pair = !MAGMA_Z_EQUAL(split.T.c, MAGMA_Z_ZERO);
    MB_AT(H, k, k) = split.T.a;
    MB_AT(H, k + 1, k + 1) = split.T.d;
    MB_AT(H, k + 1, k) = is_pair ? mb_zschur_times(sign, split.T.c) : MAGMA_Z_ZERO;
    if (is_pair)
        MB_AT(H, k, k + 1) = mb_zschur_times(sign, split.T.b);
}

/* H has its Schur form from row hi on. This extends that to row `top` or the one before, and
 * multiplies Z by the Schur vectors. Returns the row, which is larger if it has given up. */
MB_GROUP_CODE int mb_zlahqr(mb_zmatrix H, mb_zmatrix Z, int top, int hi, magma_zreal_t ulp,
                            magma_zreal_t tolerance, mb_threads threads)
{
    for (int sweeps = 1; hi > top && sweeps <= MB_MOST_SWEEPS; sweeps++) {
        const int lo = mb_zlahqr_deflate(H, hi, mb_zlahqr_floor(sweeps, ulp), tolerance, threads);
        if (hi - lo == 1) {
            hi = lo;
            sweeps = 0;
            continue;
        }
        const mb_zschur_split split = mb_zschur_split_of(mb_zschur_block_at(H, hi - 2));
        mb_zfrancis_vector x = {{split.x, split.y, MAGMA_Z_ZERO}};
        if (hi - lo > 2)
            x = mb_zlahqr_first_column(H, lo, mb_zlahqr_shifts(H, hi, sweeps, split.T));
        MB_KNOWING(threads, mb_zlahqr_sweep(H, Z, lo, hi, x, known));
        if (hi - lo == 2) {
            if (threads.rank == 0)
                mb_zlahqr_put(H, lo, split);
            hi = lo;
            sweeps = 0;
        }
    }
    mb_threads_wait(threads);
    return hi;
}

/* In s and d: whether the rows k - 1 and k of a Schur form hold a complex pair. */
MB_GROUP_CODE bool mb_zlahqr_joins(mb_zmatrix T, int k)
{
    return !MAGMA_Z_IS_COMPLEX && k > 0 && k < T.n &&
           !MAGMA_Z_EQUAL(MB_AT(T, k, k - 1), MAGMA_Z_ZERO);
}

/* The size of the imaginary parts of that pair. */
MB_GROUP_CODE magma_zreal_t mb_zlahqr_imaginary(mb_zmatrix T, int k)
{
    const magma_zreal_t above = sqrt(MAGMA_Z_ABS1(MB_AT(T, k - 1, k))),
                        below = sqrt(MAGMA_Z_ABS1(MB_AT(T, k, k - 1)));
    return mb_znonzero(above * below, 1);
}

/* Reads the eigenvalues off the diagonal blocks of H. */
MB_GROUP_CODE void mb_zlahqr_report(const mb_zschur *s, bool has_converged, mb_threads threads)
{
    const mb_zmatrix T = s->H;
    MB_SHARED_FOR(k, 0, (int)T.n, threads) {
        const magma_zreal_t im = mb_zlahqr_joins(T, k)       ? -mb_zlahqr_imaginary(T, k)
                                 : mb_zlahqr_joins(T, k + 1) ? mb_zlahqr_imaginary(T, k + 1)
                                                             : MAGMA_Z_IMAG(MB_AT(T, k, k));
        mb_zgeev_set_value(&s->args, k, MAGMA_Z_REAL(MB_AT(T, k, k)), im);
    }
    if (!has_converged && threads.rank == 0)
        *s->args.info = MB_SCHUR_NOT_CONVERGED;
    mb_threads_wait(threads);
}
