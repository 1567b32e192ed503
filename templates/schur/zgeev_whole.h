/* All the steps of zgeev.c for one matrix, by the same threads, with plain loops for the products.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/zgehrd.h"
#include "schur/zschur_columns.h"

/* From the balanced matrix's order and powers to its Schur form and eigenvalues. */
MB_GROUP_CODE void mb_zgeev_whole_form(const mb_zschur *s, mb_threads threads)
{
    const int n = (int)s->H.n;
    for (int j = 0; j < n; j++)
        mb_zschur_copy(s, true, j, threads);
    mb_zgehrd_set_identity(s->Z, threads);
    mb_threads_wait(threads);
    mb_zgehrd_unblocked(s->H, s->Z, n, threads);
    mb_zlahqr_report(s, mb_zlahqr(s->H, s->Z, 0, n, s->summary->ulp, DBL_EPSILON, threads) == 0,
                     threads);
}

/* H = Z X or Z^H X. */
MB_GROUP_CODE void mb_zgeev_whole_product(const mb_zschur *s, bool adjoint, mb_zmatrix X,
                                          mb_threads threads)
{
    const int n = (int)X.n;
    mb_threads_wait(threads);
    MB_SHARED_FOR(i, 0, n, threads)
        for (int j = 0; j < n; j++)
            MB_AT(s->H, i, j) =
                adjoint ? mb_zschur_dot(n, true, &MB_AT(s->Z, 0, i), 1, &MB_AT(X, 0, j))
                        : mb_zschur_dot(n, false, &MB_AT(s->Z, i, 0), s->Z.ld, &MB_AT(X, 0, j));
    mb_threads_wait(threads);
}

MB_GROUP_CODE void mb_zgeev_whole_vectors(const mb_zschur *s, mb_threads threads)
{
    for (int side = 0; side < MB_SIDES; side++) {
        const mb_zmatrix V = mb_zgeev_vectors(s, side);
        MB_SHARED_FOR(i, 0, (int)V.n, threads)
            for (int j = 0; j < V.n; j++)
                MB_AT(V, i, j) = MAGMA_Z_ZERO;
        mb_threads_wait(threads);
        MB_SHARED_FOR(j, 0, (int)V.n, threads)
            if (mb_zgeev_has_vector(s, j))
                mb_ztrevc_stage(s, side, j, 0, (int)V.n, V);
    }
    for (int side = 0; side < MB_SIDES; side++) {
        const mb_zmatrix V = mb_zgeev_vectors(s, side);
        mb_zgeev_whole_product(s, false, V, threads);
        MB_SHARED_FOR(j, 0, (int)V.n, threads)
            if (mb_zgeev_has_vector(s, j))
                mb_zgeev_unbalance(s, side, j);
    }
}

/* Returns whether some vector stays spoiled. */
MB_GROUP_CODE bool mb_zgeev_whole_correct(const mb_zschur *s, mb_threads threads)
{
    for (int j = 0; j < s->Z.n; j++)
        mb_zschur_copy(s, false, j, threads);
    int is_spoiled = 1;
    for (int round = 0; is_spoiled && round < MB_GEEV_ROUNDS; round++) {
        is_spoiled = 0;
        for (int side = 0; side < MB_SIDES; side++) {
            const mb_zmatrix V = mb_zgeev_vectors(s, side);
            mb_zgeev_whole_product(s, side == MB_LEFT, V, threads);
            MB_SHARED_FOR(j, 0, (int)V.n, threads)
                is_spoiled |= mb_zgeev_has_vector(s, j) && mb_zgeev_correct(s, side, j);
        }
        is_spoiled = mb_threads_largest(threads, is_spoiled);
    }
    return is_spoiled;
}

MB_GROUP_CODE void mb_zgeev_whole(const mb_zschur *s, bool scales, mb_threads threads)
{
    for (;; scales = false) {
        mb_zgebal_find(s, scales, threads);
        mb_zgeev_whole_form(s, threads);
        if (s->args.wants_form || s->Z.m == 0 || *s->args.info)
            break;
        mb_zgeev_whole_vectors(s, threads);
        if (!scales || !s->summary->is_scaled || !mb_zgeev_whole_correct(s, threads))
            break;
    }
    mb_threads_wait(threads);
    MB_SHARED_FOR(j, 0, (int)s->H.n, threads)
        mb_zschur_conclude(s, j, mb_one_thread());
}
