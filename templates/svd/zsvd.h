/* The singular value decomposition, and what follows from it. Arguments are not checked. Each entry
 * takes any views, and has an info for each member.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <math.h>

#include "exponents.h"
#include "qr/zqr.h"

/* A = U diag(s) VT, and A is used up. s gets as many of the largest values as it has room for, U as
 * many columns, and VT as many rows. Either may have none. Beyond min(m, n), they complete a basis.
 */
typedef struct {
    mb_zmatrix A;
    mb_dvector s;
    mb_zmatrix U, VT;
    magma_int_t *info;
} mb_zgesvd_args;
MAGMA_EXTERN void mb_zgesvd(mb_call *call, const mb_zgesvd_args *args);

/* A = U H, and U replaces A. H is n x n, or has no columns. */
MAGMA_EXTERN void mb_zpolar(mb_call *call, mb_zmatrix A, mb_zmatrix H, magma_int_t *info);

/* As the public gels. B has max(m, n) rows. With an `rcond` above 0, info is 1 if the rank may be
 * less than full: if with its columns at equal norms, the tall one of A and its adjoint may have a
 * singular value below rcond, or within the reach of rounding. */
typedef struct {
    magma_trans_t trans;
    mb_zmatrix A, B;
    magma_int_t *info;
    magma_zreal_t rcond;
} mb_zgels_args;
MAGMA_EXTERN void mb_zgels(mb_call *call, const mb_zgels_args *args);

/* As the public gelsd, likewise. For pinv, B is only written, and becomes the n x m pseudoinverse.
 */
typedef struct {
    mb_zmatrix A, B;
    mb_dvector s;
    magma_zreal_t rcond;
    const magma_zreal_t *rconds; /* NULL, or in place of that, one for each member */
    magma_int_t *rank, *info;
} mb_zgelsd_args;
MAGMA_EXTERN void mb_zgelsd(mb_call *call, const mb_zgelsd_args *args);
MAGMA_EXTERN void mb_zpinv(mb_call *call, const mb_zgelsd_args *args);

/* What those share. The rest takes the chunks of stack.h. */

/* The Q of a tall matrix. A very tall one is too large for QR's panels to stay on the chip. So its
 * rows are cut into parts, which are factored as a stack. Their triangles, above the rows that are
 * left over, make a far shorter matrix. */
typedef struct {
    mb_zreflectors parts; /* if there are any */
    mb_zreflectors H;     /* of the matrix, or of that shorter one */
    bool is_in_rows;      /* H.A is their adjoint, as in an LQ factorization */
} mb_zsvd_q;

/* Factors a tall, scaled A. R is the triangle at the top of H.A. */
MAGMA_EXTERN mb_zsvd_q mb_zsvd_qr(mb_call *call, mb_zmatrix A, const magma_zreal_t *negligible);
/* Factors the adjoint of a wide, scaled A, which keeps the adjoint of the result. It takes less
 * scratch memory than a copy of A, as do products with its Q. */
MAGMA_EXTERN mb_zsvd_q mb_zsvd_lq(mb_call *call, mb_zmatrix A, const magma_zreal_t *negligible);
MAGMA_EXTERN mb_zreflectors mb_zsvd_reflectors(mb_zmatrix A, mb_zvector tau);

/* As unmqr. */
MAGMA_EXTERN void mb_zsvd_apply(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zsvd_q Q,
                                mb_zmatrix C);

/* A or its adjoint, whichever is tall, is 2^exponent Q [U; 0] diag(s) V^H. U and V are in scratch
 * memory, and have min(m, n) rows. Q's reflectors may be in A. It has none if A is square. */
typedef struct {
    bool is_adjoint;
    mb_exponents exponent;
    mb_zsvd_q Q;
    mb_zmatrix U, V;
    mb_dvector s;
} mb_zsvd;

/* For an A that is not empty, with this many columns in U and in V. Either may be 0; otherwise
 * they are equal. A matrix that is not finite gives NaN in U, s and V. With `frees_wide`, a wide A
 * does not hold Q. */
MAGMA_EXTERN mb_zsvd mb_zsvd_factor(mb_call *call, mb_zmatrix A, bool frees_wide, mb_dvector s,
                                    int64_t left, int64_t right, magma_int_t *info);

/* For mb_in_chunks. */
MAGMA_EXTERN mb_member_cost mb_zsvd_cost(mb_call *call, mb_zmatrix A);

/* Writes Q [X 0; 0 diag(rest)], or its adjoint, to a result whose size says how much there is of
 * that. */
MAGMA_EXTERN void mb_zsvd_expand(mb_call *call, mb_zsvd_q Q, mb_zmatrix X, magmaDoubleComplex rest,
                                 bool as_adjoint, mb_zmatrix result);

/* Sets at least the lower triangle of G to alpha X^H X, or else to alpha X X^H. */
MAGMA_EXTERN void mb_zsvd_gram(mb_call *call, bool of_columns, magmaDoubleComplex alpha,
                               mb_zmatrix X, mb_zmatrix G);

/* Gives s the units of A. */
MAGMA_EXTERN void mb_zsvd_unscale(mb_call *call, const mb_zsvd *f);

/* Multiplies each column of X by the root of its value, or with a `rank` divides it by the value.
 * Values up to rcond times the first then give zeros, and the rank counts the others. X may have no
 * columns. */
typedef struct {
    mb_zmatrix X;
    mb_dvector s;
    magma_zreal_t rcond;
    const magma_zreal_t *rconds;
    magma_int_t *rank;
} mb_zsvd_weights;

typedef void mb_zsvd_weigh_t(mb_call *call, const mb_zsvd_weights *w);
MAGMA_EXTERN mb_zsvd_weigh_t mb_zsvd_weigh_cuda;
MAGMA_EXTERN mb_zsvd_weigh_t mb_zsvd_weigh_host;

/* For those leaves. A is scaled, so a value so small that a quotient could overflow is only
 * rounding. */
MAGMA_INLINE bool mb_zsvd_counts(const mb_zsvd_weights *w, int64_t j, int64_t member)
{
    const magma_zreal_t *s = mb_dvector_member(w->s, member), value = s[j * w->s.inc];
    return value > (w->rconds ? w->rconds[member] : w->rcond) * s[0] &&
           value > ldexp(DBL_MIN, DBL_MAX_EXP / 4);
}

MAGMA_INLINE magmaDoubleComplex mb_zsvd_weighed(const mb_zsvd_weights *w, magmaDoubleComplex x,
                                                int64_t j, int64_t member)
{
    const magma_zreal_t value = mb_dvector_member(w->s, member)[j * w->s.inc];
    if (!w->rank)
        return MAGMA_Z_MAKE(MAGMA_Z_REAL(x) * (magma_zreal_t)sqrt(value),
                            MAGMA_Z_IMAG(x) * (magma_zreal_t)sqrt(value));
    return !mb_zsvd_counts(w, j, member) && !isnan(value)
               ? MAGMA_Z_ZERO
               : MAGMA_Z_MAKE(MAGMA_Z_REAL(x) / value, MAGMA_Z_IMAG(x) / value);
}

/* For value j: sets the rank if this value is the one to know it. The values descend, or are all
 * NaN. */
MAGMA_INLINE void mb_zsvd_count(const mb_zsvd_weights *w, int64_t j, int64_t member)
{
    const bool counts = mb_zsvd_counts(w, j, member);
    if (counts ? j == w->s.n - 1 || !mb_zsvd_counts(w, j + 1, member) : j == 0)
        w->rank[member] = (magma_int_t)(j + counts);
}
