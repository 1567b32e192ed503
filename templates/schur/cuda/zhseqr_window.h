/* The QR iteration on a large Hessenberg matrix (Braman, Byers and Mathias, 2002).
 *
 * One block copies a *window* on the diagonal to shared memory, and transforms it there. The
 * product U of those transformations is then applied to the rest. A window has one of three jobs:
 *
 * - It takes the last rows to their Schur form, if they are split off from the others.
 * - Otherwise it does that all the same, which turns the element beside it into a column, the
 *   *spike*. The eigenvalues at whose rows the spike ends in negligible elements are deflated.
 * - The others are the shifts of a sweep with a chain of bulges, which passes through many windows.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zgehrd.h"
#include "schur/zlahqr.h"

/* A chain fills half of a window, with three rows for each bulge. */
enum {
    MB_MOST_WINDOW = 96,
    MB_ROWS_PER_BULGE = 6,
    MB_MOST_BULGES = MB_MOST_WINDOW / MB_ROWS_PER_BULGE
};

typedef struct {
    int top, size;
    int lo, hi; /* the rows whose eigenvalues depend on it */
} mb_zhseqr_window;

/* Every thread of the block has its own copy. */
typedef struct {
    mb_zmatrix H;
    mb_zelement *W, *U;      /* in shared memory, each for the largest window */
    mb_zschur_block *shifts; /* there too, for each bulge */
    int most, deflation;     /* the largest window, and the order of one with a spike */
    magma_zreal_t ulp;
    mb_threads all, own; /* the block, and the warp */

    int lo, hi, sweeps; /* since the last deflation */
    int bulges, time;   /* of a sweep under way. Bulge b is at row lo + time - 3 b. */
    bool has_failed;
} mb_zhseqr_state;

MB_GROUP_CODE mb_zmatrix mb_zhseqr_square(const mb_zhseqr_state *s, mb_zelement *data, int size)
{
    const mb_zmatrix A = {data, size, size, s->most | 1, {1, 0, NULL, 0}};
    return A;
}

/* A warp takes a column. */
MB_GROUP_CODE void mb_zhseqr_copy(const mb_zhseqr_state *s, mb_zmatrix from, mb_zmatrix to,
                                  bool to_shared)
{
    for (int j = s->all.rank / WARP; j < from.n; j += s->all.count / WARP)
        MB_SHARED_FOR(i, 0, (int)from.m, s->own)
            if (to_shared)
                copy_async(&MB_AT(to, i, j), &MB_AT(from, i, j), true);
            else
                MB_AT(to, i, j) = MB_AT(from, i, j);
    commit_copies();
    await_copies<0>();
    mb_threads_wait(s->all);
}

MB_GROUP_CODE mb_zhseqr_window mb_zhseqr_open(const mb_zhseqr_state *s, int top, int end)
{
    const mb_zhseqr_window window = {top, end - top, (int)mb_min(s->lo, top), s->hi};
    mb_threads_wait(s->all);
    const mb_zmatrix U = mb_zhseqr_square(s, s->U, window.size);
    for (int j = s->all.rank / WARP; j < window.size; j += s->all.count / WARP)
        MB_SHARED_FOR(i, 0, window.size, s->own)
            MB_AT(U, i, j) = MAGMA_Z_MAKE(i == j, 0);
    mb_zhseqr_copy(s, mb_zmatrix_block(s->H, top, top, window.size, window.size),
                   mb_zhseqr_square(s, s->W, window.size), true);
    return window;
}

/* Moves the chain as far as the next window lets it. */
MB_GROUP_CODE mb_zhseqr_window mb_zhseqr_chase(mb_zhseqr_state *s)
{
    const int length = 3 * (s->bulges - 1), top = s->lo + mb_larger_int(0, s->time - length - 1),
              end = (int)mb_min(s->hi, top + s->most), size = end - top;
    const mb_zhseqr_window window = mb_zhseqr_open(s, top, end);
    const mb_zmatrix W = mb_zhseqr_square(s, s->W, size), U = mb_zhseqr_square(s, s->U, size);
    const int start = s->lo + s->time - top, stop = end == s->hi ? size - 1 + length : size - 3,
              b = s->all.rank / WARP;
    for (int k = start - 3 * b; k < stop - 3 * b; k++) {
        const bool has_work = b < s->bulges && k >= 0 && k < size - 1;
        const mb_zfrancis_vector x = has_work && k == 0 ? mb_zlahqr_first_column(W, 0, s->shifts[b])
                                                        : mb_zfrancis_bulge(W, k, size, has_work);
        /* Each earlier bulge has made U's columns two rows longer. */
        const int begin = mb_larger_int(0, start - 3 * b), below = k + 3 + 2 * b;
        mb_zfrancis_step(W,
                         mb_zmatrix_block(U, begin, 0, (below < size ? below : size) - begin, size),
                         k, size, x, has_work, k > 0, s->own, s->all);
    }
    s->time += stop - start;
    s->bulges = end == s->hi ? 0 : s->bulges;
    return window;
}

/* Makes pairs of the eigenvalues in the rows from 1 up to `end`, from the last on. */
MB_GROUP_CODE int mb_zhseqr_take_shifts(const mb_zhseqr_state *s, mb_zmatrix T, int end)
{
    const int most = s->most / MB_ROWS_PER_BULGE;
    int count = 0, single = 0;
    for (int k = end - 1; k > 0 && count < most; k--) {
        mb_zschur_block pair = {MB_AT(T, k, k), MAGMA_Z_ZERO, MAGMA_Z_ZERO,
                                MB_AT(T, single, single)};
        if (mb_zlahqr_joins(T, k)) {
            pair = mb_zschur_block_at(T, --k);
        } else {
            single = single ? 0 : k;
            if (single)
                continue;
        }
        if (s->all.rank == 0)
            s->shifts[count] = pair;
        count++;
    }
    return count;
}

/* Where the eigenvalues start that a spike of this size lets go. */
MB_GROUP_CODE int mb_zhseqr_first_deflated(const mb_zhseqr_state *s, mb_zmatrix T, mb_zmatrix U,
                                           magma_zreal_t spike)
{
    int end = (int)T.n;
    while (end > 1) {
        const bool is_pair = mb_zlahqr_joins(T, end - 1);
        const int k = end - 1 - is_pair;
        const magma_zreal_t value =
            MAGMA_Z_ABS1(MB_AT(T, k, k)) + (is_pair ? mb_zlahqr_imaginary(T, end - 1) : 0);
        const magma_zreal_t share =
            mb_larger(MAGMA_Z_ABS1(MB_AT(U, 1, k)), MAGMA_Z_ABS1(MB_AT(U, 1, end - 1)));
        if (spike * share > mb_larger(mb_zlahqr_floor(s->sweeps, s->ulp),
                                      DBL_EPSILON * (value > 0 ? value : spike)))
            break;
        end = k;
    }
    return end;
}

/* The first row at which the matrix has been split, within a window's reach of hi. */
MB_GROUP_CODE int mb_zhseqr_first_split(const mb_zhseqr_state *s)
{
    int top = s->lo;
    MB_SHARED_FOR(k, mb_larger_int(0, s->hi - s->deflation - 1), s->lo, s->all)
        if (k < top && (k == 0 || MAGMA_Z_EQUAL(MB_AT(s->H, k, k - 1), MAGMA_Z_ZERO)))
            top = k;
    return -mb_threads_largest(s->all, -top);
}

/* The first two jobs. The spike is in the window's first column. It has no size if it is to be
 * forgotten. */
MB_GROUP_CODE mb_zhseqr_window mb_zhseqr_deflate(mb_zhseqr_state *s)
{
    const bool has_spike = s->hi - s->lo > s->deflation + 1;
    mb_zhseqr_window window =
        mb_zhseqr_open(s, has_spike ? s->hi - s->deflation - 1 : mb_zhseqr_first_split(s), s->hi);
    const mb_zmatrix W = mb_zhseqr_square(s, s->W, window.size),
                     U = mb_zhseqr_square(s, s->U, window.size);
    const magmaDoubleComplex spike =
        has_spike ? MB_AT(s->H, window.top + 1, window.top) : MAGMA_Z_ZERO;
    if (has_spike && s->all.rank == 0)
        MB_AT(W, 1, 0) = MAGMA_Z_ZERO;
    mb_threads_wait(s->all);
    /* One warp needs no barriers. */
    s->has_failed =
        mb_threads_largest(s->all, s->all.rank < WARP && !mb_zlahqr(W, U, s->ulp, s->own));
    const int end = has_spike ? mb_zhseqr_first_deflated(s, W, U, MAGMA_Z_ABS1(spike)) : 0;
    /* After many deflations, another try gains more than a sweep. */
    if (has_spike && 3 * (window.size - end) <= s->deflation)
        s->bulges = mb_zhseqr_take_shifts(s, W, end);
    s->time = 0;
    if (end == window.size) {
        window.size = 0;
        return window;
    }
    s->hi = window.top + end;
    s->sweeps = 0;
    mb_threads_wait(s->all);
    MB_SHARED_FOR(i, 1, end, s->all)
        MB_AT(W, i, 0) = MAGMA_Z_MUL(MAGMA_Z_CONJ(MB_AT(U, 1, i)), spike);
    mb_threads_wait(s->all);
    mb_zgehrd_unblocked(W, U, end, s->all);
    return window;
}

/* Between windows, and before a sweep's first. */
MB_GROUP_CODE void mb_zhseqr_look(mb_zhseqr_state *s)
{
    s->lo = mb_zlahqr_deflate(s->H, s->hi, mb_zlahqr_floor(s->sweeps, s->ulp), s->all);
    s->bulges = s->hi - s->lo > s->deflation + 1 ? s->bulges : 0;
    s->sweeps += s->bulges == 0;
    s->has_failed = s->sweeps > MB_MOST_SWEEPS;
    if (s->sweeps > 0 && s->sweeps % MB_SWEEPS_TO_RANDOM == 0)
        MB_SHARED_FOR(b, 0, s->bulges, s->all)
            s->shifts[b] = mb_zlahqr_random_shifts(s->H, s->hi - 1 - 2 * b, s->sweeps);
}

/* Transforms the next window, and puts it back. There is none if its size is 0. */
MB_GROUP_CODE mb_zhseqr_window mb_zhseqr_next(mb_zhseqr_state *s)
{
    mb_zhseqr_window window = {0, 0, 0, 0};
    while (window.size == 0 && s->hi > 0 && !s->has_failed) {
        if (s->bulges == 0 || s->time == 0)
            mb_zhseqr_look(s);
        if (!s->has_failed)
            window = s->bulges > 0 ? mb_zhseqr_chase(s) : mb_zhseqr_deflate(s);
    }
    mb_zhseqr_copy(s, mb_zhseqr_square(s, s->W, window.size),
                   mb_zmatrix_block(s->H, window.top, window.top, window.size, window.size), false);
    return window;
}
