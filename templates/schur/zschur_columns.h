/* The steps that treat each column on its own, for both back ends.
 * @precisions normal z -> s d c */
#pragma once

#include "schur/ztrevc.h"

/* B to H, or else the plain A to Z. */
MB_GROUP_CODE void mb_zschur_copy(const mb_zschur *s, bool balanced, int j, mb_threads threads)
{
    const mb_zmatrix to = balanced ? s->H : s->Z;
    MB_SHARED_FOR(i, 0, (int)to.m, threads)
        MB_AT(to, i, j) = mb_zgebal_element(s, balanced, i, j);
}

/* Gives the results their scale again, or makes them NaN after a failure. */
MB_GROUP_CODE void mb_zschur_conclude(const mb_zschur *s, int j, mb_threads threads)
{
    const mb_zgeev_args *a = &s->args;
    const int n = (int)a->A.n, exponent = s->summary->exponent;
    const bool has_failed = *a->info != 0;
    const magmaDoubleComplex nan = MAGMA_Z_MAKE(NAN, NAN);
    if (threads.rank == 0 && has_failed) {
        mb_zgeev_set_value(a, j, NAN, NAN);
    } else if (threads.rank == 0) {
        const mb_zgeev_number scaled = mb_zgeev_value(s, MB_RIGHT, j),
                              value = mb_zgeev_ldexp(scaled, exponent);
        mb_zgeev_set_value(a, j, value.re,
                           MAGMA_Z_IS_COMPLEX ? value.im : mb_znonzero(value.im, scaled.im));
    }
    if (a->wants_form)
        MB_SHARED_FOR(i, 0, n, threads) {
            const magmaDoubleComplex scaled = MB_AT(s->H, i, j);
            magmaDoubleComplex t = exponent ? magma_zscalar_ldexp(scaled, exponent) : scaled;
            if (mb_abs(i - j) == 1 && mb_zlahqr_joins(s->H, mb_larger_int(i, j)))
                t = MAGMA_Z_MAKE(mb_znonzero(MAGMA_Z_REAL(t), MAGMA_Z_REAL(scaled)), 0);
            MB_AT(a->A, i, j) = has_failed ? nan : t;
            if (s->Z.m > 0)
                MB_AT(a->V[MB_RIGHT], mb_zgebal_order(s)[i], j) =
                    has_failed ? nan : MB_AT(s->Z, i, j);
        }
    else if (has_failed)
        for (int side = 0; side < MB_SIDES; side++) {
            const mb_zmatrix V = mb_zgeev_vectors(s, side);
            MB_SHARED_FOR(i, 0, V.n > 0 ? n : 0, threads)
                MB_AT(V, i, j) = nan;
        }
}

/* Whether the threads share a column's elements. Otherwise one thread takes it. */
MAGMA_INLINE bool mb_zschur_shares_columns(const mb_zschur_step *step)
{
    return step->kind == MB_COPY_BALANCED || step->kind == MB_COPY_PLAIN ||
           step->kind == MB_CONCLUDE;
}

/* For column j of one member, with its sums. Returns whether that has turned out spoiled. */
MB_GROUP_CODE bool mb_zschur_take_step(const mb_zschur *s, const mb_zschur_step *step,
                                       mb_zmatrix sums, int j, mb_threads threads)
{
    if (step->kind == MB_CONCLUDE) {
        mb_zschur_conclude(s, j, threads);
    } else if (mb_zschur_shares_columns(step)) {
        mb_zschur_copy(s, step->kind == MB_COPY_BALANCED, j, threads);
    } else if (!*s->args.info && mb_zgeev_has_vector(s, j)) {
        if (step->kind == MB_SUBSTITUTE)
            mb_ztrevc_stage(s, step->side, j, step->top, step->bottom, sums);
        else if (step->kind == MB_UNBALANCE)
            mb_zgeev_unbalance(s, step->side, j);
        else
            return s->summary->is_scaled && mb_zgeev_correct(s, step->side, j);
    }
    return false;
}
