/* The reduction of a small matrix to Hessenberg form, one reflector at a time, for both back ends.
 * A thread takes whole columns from the left and whole rows from the right, so no sum is shared.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zschur_scalars.h"

/* Reduces the leading block of this order, below which H is zero. Z is multiplied by the
 * reflectors. */
MB_GROUP_CODE void mb_zgehrd_unblocked(mb_zmatrix H, mb_zmatrix Z, int order, mb_threads threads)
{
    for (int k = 1; k < order - 1; k++) {
        mb_zelement *const v = &MB_AT(H, k, k - 1);
        const int m = order - k;
        const mb_zschur_reflector Q = mb_zschur_reflector_of(v, m);
        if (MAGMA_Z_EQUAL(Q.tau, MAGMA_Z_ZERO))
            continue;
        mb_threads_wait(threads);
        MB_SHARED_FOR(i, 0, m, threads)
            v[i] = i == 0 ? MAGMA_Z_ONE : mb_zschur_reflected(Q, v[i]);
        mb_threads_wait(threads);
        MB_SHARED_FOR(j, k, (int)H.n, threads) {
            mb_zelement *const column = &MB_AT(H, k, j);
            const magmaDoubleComplex sum =
                MAGMA_Z_MUL(mb_zschur_dot(m, true, v, 1, column), MAGMA_Z_CONJ(Q.tau));
            for (int i = 0; i < m; i++)
                column[i] = mb_zschur_minus(column[i], v[i], sum);
        }
        mb_threads_wait(threads);
        MB_SHARED_FOR(i, 0, order + (int)Z.m, threads) {
            mb_zelement *const row = i < order ? &MB_AT(H, i, k) : &MB_AT(Z, i - order, k);
            const int64_t ld = i < order ? H.ld : Z.ld;
            const magmaDoubleComplex sum = MAGMA_Z_MUL(mb_zschur_dot(m, false, row, ld, v), Q.tau);
            for (int j = 0; j < m; j++)
                row[j * ld] = mb_zschur_minus(row[j * ld], sum, MAGMA_Z_CONJ(v[j]));
        }
        mb_threads_wait(threads);
        MB_SHARED_FOR(i, 0, m, threads)
            v[i] = i == 0 ? Q.beta : MAGMA_Z_ZERO;
    }
    mb_threads_wait(threads);
}

MB_GROUP_CODE void mb_zgehrd_set_identity(mb_zmatrix Z, mb_threads threads)
{
    MB_SHARED_FOR(i, 0, (int)Z.m, threads)
        for (int j = 0; j < Z.n; j++)
            MB_AT(Z, i, j) = MAGMA_Z_MAKE(i == j, 0);
}
