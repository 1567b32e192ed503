/* The QR iteration on a large Hessenberg matrix (Braman, Byers and Mathias, 2002).
 *
 * One block copies a *window* on the diagonal to shared memory, and transforms it there. The
 * product U of those transformations is then applied to the rest. A window has one of three jobs:
 *
 * - It takes the last rows to their Schur form, if they are split off from the others.
 * - Otherwise it starts on that all the same, which turns the element beside it into a column, the
 *   *spike*. Eigenvalues are deflated for as long as the spike's elements in their rows are
 *   negligible.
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
    int lo, hi;   /* the rows whose eigenvalues depend on it */
    int next_end; /* of the next window, if a chain goes on there, or else 0 */
} mb_zhseqr_window;

/* Every thread of the block has its own copy. */
typedef struct {
    mb_zmatrix H;
    mb_zelement *W, *U;      /* in shared memory, each for the largest window */
    mb_zschur_block *shifts; /* there too, for each bulge */
    int most, deflation; /* the largest window, and the order of one with a spike, which is below
                            half of that */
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
    const mb_zhseqr_window window = {top, end - top, (int)mb_min(s->lo, top), s->hi, 0};
    mb_threads_wait(s->all);
    const mb_zmatrix U = mb_zhseqr_square(s, s->U, window.size);
    for (int j = s->all.rank / WARP; j < window.size; j += s->all.count / WARP)
        MB_SHARED_FOR(i, 0, window.size, s->own)
            MB_AT(U, i, j) = MAGMA_Z_MAKE(i == j, 0);
    mb_zhseqr_copy(s, mb_zmatrix_block(s->H, top, top, window.size, window.size),
                   mb_zhseqr_square(s, s->W, window.size), true);
    return window;
}

/* A bulge takes the columns of U along in registers, so a step loads and stores only one. A lane
 * has every 32nd row. */
typedef struct {
    mb_zfrancis_vector rows[MB_MOST_WINDOW / WARP];
} mb_zhseqr_carried;

/* U's columns from k on have elements other than zero only in these rows. */
MB_GROUP_CODE bool mb_zhseqr_reaches(mb_zmatrix U, int first_k, int b, int k, int i)
{
    /* Each earlier bulge has made them two rows longer. */
    return (i >= first_k) & (i < k + 3 + 2 * b) & (i < (int)U.m);
}

/* Bulge b's step at k, if it `has_work`. It has entered the window at first_k. */
MB_GROUP_CODE void mb_zhseqr_accumulate(const mb_zhseqr_state *s, mb_zmatrix U,
                                        mb_zhseqr_carried *c, int first_k, int b, int k,
                                        bool has_work, mb_zfrancis_reflector R)
{
    MB_PRAGMA(unroll)
    for (int r = 0; r < MB_MOST_WINDOW / WARP; r++) {
        const int i = s->own.rank + r * WARP;
        const bool exists = has_work & mb_zhseqr_reaches(U, first_k, b, k, i);
        mb_zfrancis_vector *const x = &c->rows[r];
        x->at[2] = (exists & (k + 2 < (int)U.n)) ? MB_AT(U, i, k + 2) : MAGMA_Z_ZERO;
        if (exists) {
            const mb_zfrancis_vector y = mb_zfrancis_reflected(*x, R);
            MB_AT(U, i, k) = y.at[0];
            x->at[0] = y.at[1];
            x->at[1] = y.at[2];
        }
    }
}

/* Loads or stores the two columns that the step at k starts with. */
MB_GROUP_CODE void mb_zhseqr_exchange(const mb_zhseqr_state *s, mb_zmatrix U, mb_zhseqr_carried *c,
                                      int first_k, int b, int k, bool loads)
{
    MB_PRAGMA(unroll)
    for (int r = 0; r < MB_MOST_WINDOW / WARP; r++)
        MB_PRAGMA(unroll)
    for (int j = 0; j < 2; j++) {
        const int i = s->own.rank + r * WARP;
        const bool exists = mb_zhseqr_reaches(U, first_k, b, k, i) && k + j < U.n;
        if (loads)
            c->rows[r].at[j] = exists ? MB_AT(U, i, k + j) : MAGMA_Z_ZERO;
        else if (exists)
            MB_AT(U, i, k + j) = c->rows[r].at[j];
    }
}

MB_GROUP_CODE int mb_zhseqr_chain_top(const mb_zhseqr_state *s)
{
    return s->lo + mb_larger_int(0, s->time - 3 * (s->bulges - 1) - 1);
}

/* Moves the chain as far as the next window lets it. U takes each step one turn later, beside the
 * next reflector. */
MB_GROUP_CODE mb_zhseqr_window mb_zhseqr_chase(mb_zhseqr_state *s)
{
    const int top = mb_zhseqr_chain_top(s), end = (int)mb_min(s->hi, top + s->most),
              size = end - top;
    mb_zhseqr_window window = mb_zhseqr_open(s, top, end);
    const mb_zmatrix W = mb_zhseqr_square(s, s->W, size), U = mb_zhseqr_square(s, s->U, size),
                     none = mb_zhseqr_square(s, s->U, 0);
    const int start = s->lo + s->time - top,
              stop = end == s->hi ? size - 1 + 3 * (s->bulges - 1) : size - 3,
              b = s->all.rank / WARP, first_k = mb_larger_int(0, start - 3 * b),
              end_k = b < s->bulges ? (int)mb_min(stop - 3 * b, size - 1) : first_k;
    mb_zhseqr_carried carried = {};
    mb_zfrancis_reflector R = {};
    for (int k = start - 3 * b;; k++) {
        const bool has_work = k >= first_k && k < end_k, had_work = first_k < k && k <= end_k;
        if (had_work & (k == first_k + 1))
            mb_zhseqr_exchange(s, U, &carried, first_k, b, first_k, true);
        const mb_zfrancis_vector x = has_work && k == 0 ? mb_zlahqr_first_column(W, 0, s->shifts[b])
                                                        : mb_zfrancis_bulge(W, k, size, has_work);
        mb_zhseqr_accumulate(s, U, &carried, first_k, b, k - 1, had_work, R);
        if (had_work & (k == end_k))
            mb_zhseqr_exchange(s, U, &carried, first_k, b, k, false);
        if (k == stop - 3 * b)
            break;
        R = mb_zfrancis_step(W, none, k, size, x, has_work, k > 0, s->own, s->all);
    }
    mb_threads_wait(s->all);
    s->time += stop - start;
    s->bulges = end == s->hi ? 0 : s->bulges;
    window.next_end = s->bulges > 0 ? (int)mb_min(s->hi, mb_zhseqr_chain_top(s) + s->most) : 0;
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

/* Whether a spike of this size lets the eigenvalues go that T has from row k up to `end`. */
MB_GROUP_CODE bool mb_zhseqr_lets_go(const mb_zhseqr_state *s, mb_zmatrix T, mb_zmatrix U, int k,
                                     int end, magma_zreal_t spike)
{
    const magma_zreal_t value = MAGMA_Z_ABS1(MB_AT(T, k, k)) +
                                (mb_zlahqr_joins(T, end - 1) ? mb_zlahqr_imaginary(T, end - 1) : 0);
    const magma_zreal_t share =
        mb_larger(MAGMA_Z_ABS1(MB_AT(U, 1, k)), MAGMA_Z_ABS1(MB_AT(U, 1, end - 1)));
    return spike * share <=
           mb_larger(mb_zlahqr_floor(s->sweeps, s->ulp), DBL_EPSILON * (value > 0 ? value : spike));
}

/* Shifts need few digits. */
#define MB_SHIFT_TOLERANCE ((magma_zreal_t)0x1p-16)

typedef struct {
    int end; /* of the rows that are not deflated */
    int bulges;
    bool has_failed;
} mb_zhseqr_outcome;

/* One warp, which needs no barriers, deflates what it can. Without a spike, that is all. Then it
 * finds the shifts in a copy of the rest. */
MB_GROUP_CODE mb_zhseqr_outcome mb_zhseqr_iterate(const mb_zhseqr_state *s, int size,
                                                  magma_zreal_t spike)
{
    mb_zmatrix T = mb_zhseqr_square(s, s->W, size), Z = mb_zhseqr_square(s, s->U, size);
    mb_zhseqr_outcome found = {size, 0, false};
    const int first = spike > 0;
    for (int hi = size; hi > first;) {
        const bool deflates = Z.m > 0;
        const int top = deflates && first ? hi - 1 : first;
        hi = mb_zlahqr(T, Z, top, hi, s->ulp, deflates ? DBL_EPSILON : MB_SHIFT_TOLERANCE, s->own);
        found.has_failed = hi > top;
        if (found.has_failed)
            return found;
        if (deflates && (!first || mb_zhseqr_lets_go(s, T, Z, hi, found.end, spike))) {
            found.end = hi;
        } else if (deflates) {
            /* After many deflations, another try gains more than a sweep. */
            if (3 * (size - found.end) > s->deflation)
                return found;
            const mb_zmatrix rest = mb_zhseqr_square(s, s->W + size * T.ld, found.end);
            MB_SHARED_FOR(i, 0, found.end, s->own)
                for (int j = 0; j < found.end; j++)
                    MB_AT(rest, i, j) = MB_AT(T, i, j);
            mb_threads_wait(s->own);
            T = rest;
            Z.m = 0;
        }
    }
    found.bulges = Z.m > 0 ? 0 : mb_zhseqr_take_shifts(s, T, found.end);
    return found;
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
    __shared__ mb_zhseqr_outcome found;
    if (s->all.rank < WARP) {
        const mb_zhseqr_outcome own = mb_zhseqr_iterate(s, window.size, MAGMA_Z_ABS1(spike));
        if (s->all.rank == 0)
            found = own;
    }
    mb_threads_wait(s->all);
    const int end = found.end;
    s->bulges = found.bulges;
    s->has_failed = found.has_failed;
    s->time = 0;
    if (end == window.size) {
        window.size = 0;
        return window;
    }
    s->hi = window.top + end;
    s->sweeps = 0;
    MB_SHARED_FOR(i, 1, end, s->all)
        MB_AT(W, i, 0) = MAGMA_Z_MUL(MAGMA_Z_CONJ(MB_AT(U, 1, i)), spike);
    mb_threads_wait(s->all);
    mb_zgehrd_unblocked(W, U, end, s->all);
    return window;
}

/* Between windows, and before a sweep's first. */
MB_GROUP_CODE void mb_zhseqr_look(mb_zhseqr_state *s)
{
    s->lo = mb_zlahqr_deflate(s->H, s->hi, mb_zlahqr_floor(s->sweeps, s->ulp), DBL_EPSILON, s->all);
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
    mb_zhseqr_window window = {0, 0, 0, 0, 0};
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
