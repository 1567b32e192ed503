/* One step of a QR sweep, for both back ends: a reflector of order 3 moves a bulge down by a row.
 *
 * On a GPU, each step waits for the one before, and a branch takes as long as three products. So a
 * thread loads its first elements while it finds the reflector, and has loops only for any others.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zschur.h"
#include "schur/zschur_scalars.h"

/* What a reflector is to bring to (beta, 0, 0). */
typedef struct {
    magmaDoubleComplex at[3];
} mb_zfrancis_vector;

/* The one that has reached row k, of a matrix that ends at hi. */
MB_GROUP_CODE mb_zfrancis_vector mb_zfrancis_bulge(mb_zmatrix H, int k, int hi, bool exists)
{
    const mb_zfrancis_vector x = {{exists ? MB_AT(H, k, k - 1) : MAGMA_Z_ONE,
                                   exists ? MB_AT(H, k + 1, k - 1) : MAGMA_Z_ONE,
                                   exists && k + 2 < hi ? MB_AT(H, k + 2, k - 1) : MAGMA_Z_ZERO}};
    return x;
}

/* I - tau v v^H, for v = (1, v1, v2). */
typedef struct {
    magmaDoubleComplex tau, v1, v2, beta;
} mb_zfrancis_reflector;

MB_GROUP_CODE mb_zfrancis_reflector mb_zfrancis_reflector_of(mb_zfrancis_vector x)
{
    const magma_zreal_t below = mb_zschur_square(x.at[1]) + mb_zschur_square(x.at[2]),
                        squares = below + mb_zschur_square(x.at[0]);
    mb_zschur_reflector Q = mb_zschur_plain_reflector(x.at[0], squares);
    if (__builtin_expect((below == 0) | (squares < MB_SCHUR_SAFE_SQUARES), false)) {
        Q = mb_zschur_reflector_of(x.at, 3);
        x.at[1] = mb_zschur_times(Q.scale, x.at[1]);
        x.at[2] = mb_zschur_times(Q.scale, x.at[2]);
    }
    const mb_zfrancis_reflector R = {Q.tau, MAGMA_Z_MUL(x.at[1], Q.factor),
                                     MAGMA_Z_MUL(x.at[2], Q.factor), Q.beta};
    return R;
}

/* The parts of columns, or of rows, that a step changes. In the last step of a sweep they have two
 * elements: v2 is 0, and the third is the second again. */
typedef struct {
    mb_zelement *data;
    int64_t first, between, to_second, to_third;
    int count;
} mb_zfrancis_lines;

MB_GROUP_CODE mb_zfrancis_lines mb_zfrancis_rows(mb_zmatrix A, int k, bool has_third, int count)
{
    const mb_zfrancis_lines rows = {A.data, k * A.ld, 1, A.ld, has_third ? 2 * A.ld : A.ld, count};
    return rows;
}

MB_GROUP_CODE mb_zfrancis_vector mb_zfrancis_load(mb_zfrancis_lines lines, int l)
{
    const int64_t at = lines.first + l * lines.between;
    const bool exists = l < lines.count;
    const mb_zfrancis_vector x = {{exists ? lines.data[at] : MAGMA_Z_ZERO,
                                   exists ? lines.data[at + lines.to_second] : MAGMA_Z_ZERO,
                                   exists ? lines.data[at + lines.to_third] : MAGMA_Z_ZERO}};
    return x;
}

MB_GROUP_CODE void mb_zfrancis_store(mb_zfrancis_lines lines, int l, mb_zfrancis_vector x)
{
    const int64_t at = lines.first + l * lines.between;
    if (l < lines.count) {
        lines.data[at + lines.to_third] = x.at[2];
        lines.data[at + lines.to_second] = x.at[1];
        lines.data[at] = x.at[0];
    }
}

/* x - tau v (v^H x) */
MB_GROUP_CODE mb_zfrancis_vector mb_zfrancis_reflected(mb_zfrancis_vector x,
                                                       mb_zfrancis_reflector R)
{
    const magmaDoubleComplex sum =
        MAGMA_Z_MUL(R.tau, mb_zschur_plus(mb_zschur_plus(x.at[0], MAGMA_Z_CONJ(R.v1), x.at[1]),
                                          MAGMA_Z_CONJ(R.v2), x.at[2]));
    const mb_zfrancis_vector y = {{MAGMA_Z_SUB(x.at[0], sum), mb_zschur_minus(x.at[1], sum, R.v1),
                                   mb_zschur_minus(x.at[2], sum, R.v2)}};
    return y;
}

/* A thread's lines after its first. */
MB_GROUP_CODE void mb_zfrancis_reflect_rest(mb_zfrancis_lines lines, mb_zfrancis_reflector R,
                                            mb_threads threads)
{
    MB_SHARED_FOR(l, threads.count, lines.count, threads)
        mb_zfrancis_store(lines, l, mb_zfrancis_reflected(mb_zfrancis_load(lines, l), R));
}

/* The step on the rows and columns from k on. x is in the column before them if it `is_stored`.
 *
 * Its `own` threads are some of `all`. The others may take steps at least three rows away, or
 * have no work and just join the waits. Returns the reflector for rows. */
MB_GROUP_CODE mb_zfrancis_reflector mb_zfrancis_step(mb_zmatrix H, mb_zmatrix Z, int k, int hi,
                                                     mb_zfrancis_vector x, bool has_work,
                                                     bool is_stored, mb_threads own, mb_threads all)
{
    const bool has_third = k < hi - 2, has_rest = own.count < H.n,
               is_alone = own.count == all.count;
    const mb_zfrancis_lines columns = {H.data, k + k * H.ld,  H.ld,
                                       1,      1 + has_third, has_work ? (int)H.n - k : 0},
                            before = {H.data, columns.first - H.ld, 0,
                                      1,      1 + has_third,        has_work && is_stored},
                            rows = mb_zfrancis_rows(H, k, has_third,
                                                    !has_work    ? 0
                                                    : k + 4 < hi ? k + 4
                                                                 : hi),
                            of_z = mb_zfrancis_rows(Z, k, has_third, has_work ? (int)Z.m : 0);
    const mb_zfrancis_vector column = mb_zfrancis_load(columns, own.rank),
                             row_of_z = mb_zfrancis_load(of_z, own.rank);
    const mb_zfrancis_reflector R = mb_zfrancis_reflector_of(x),
                                left = {MAGMA_Z_CONJ(R.tau), R.v1, R.v2, R.beta},
                                right = {R.tau, MAGMA_Z_CONJ(R.v1), MAGMA_Z_CONJ(R.v2), R.beta};
    const mb_zfrancis_vector cleared = {{R.beta, MAGMA_Z_ZERO, MAGMA_Z_ZERO}};
    /* All must have read x by now, and the next bulge needs beta in its rows. */
    if (!is_alone) {
        mb_threads_wait(own);
        mb_zfrancis_store(before, own.rank, cleared);
    }
    mb_zfrancis_store(columns, own.rank, mb_zfrancis_reflected(column, left));
    mb_zfrancis_store(of_z, own.rank, mb_zfrancis_reflected(row_of_z, right));
    if (has_rest) {
        mb_zfrancis_reflect_rest(columns, left, own);
        mb_zfrancis_reflect_rest(of_z, right, own);
    }
    mb_threads_wait(all);
    mb_zfrancis_store(rows, own.rank,
                      mb_zfrancis_reflected(mb_zfrancis_load(rows, own.rank), right));
    if (is_alone)
        mb_zfrancis_store(before, own.rank, cleared);
    if (has_rest)
        mb_zfrancis_reflect_rest(rows, right, own);
    mb_threads_wait(all);
    return right;
}
