/* The decomposition itself. A wide matrix is transposed, and a tall one gives way to the R of its
 * QR factorization. That is reduced to a bidiagonal B = Ub diag(s) Vb^T, whose vectors then get the
 * reduction's reflectors.
 * @precisions normal z -> s d c */
#include "svd/zsvd.h"

#include "blas/zblas3.h"
#include "spectral/dlascl.h"
#include "spectral/zband.h"
#include "spectral/zlascl.h"
#include "svd/zgebrd.h"
#include "tuning.h"

enum { VERY_WIDE = 3 }; /* times as many columns as rows */
enum { ONE_PANEL = 8 }; /* columns, for which geqrf takes no buffers at any height */

/* For m >= n. */
static bool takes_qr_first(mb_call *call, int64_t m, int64_t n)
{
    return 100 * m > mb_tuned(MB_SVD_QR_PERCENT, mb_call_arch(call)) * n ||
           (m > n && MB_TRY_CUDA(call, mb_zgesvd_takes_jacobi, n));
}

mb_member_cost mb_zsvd_cost(mb_call *call, mb_zmatrix A)
{
    const int64_t m = mb_max(A.m, A.n), n = mb_min(A.m, A.n);
    return (mb_member_cost){.elements = m * (n + 16),
                            .fills_the_card = MB_TRY_CUDA(call, mb_zgebrd_takes_two_stages,
                                                          takes_qr_first(call, m, n) ? n : m, n)};
}

void mb_zgebrd_apply_p(mb_call *call, const mb_zgebrd_args *a, int64_t diagonals, mb_zmatrix V)
{
    MB_SCOPE(call);
    const int64_t k = a->A.n - diagonals;
    if (k <= 0)
        return;
    const mb_zmatrix P = mb_zmatrix_scratch_stack(call, k, k, V.stack.count);
    mb_ztranspose(call, MagmaUpper, true, mb_zmatrix_block(a->A, 0, diagonals, k, k), P);
    mb_zunmqr(call, MagmaLeft, MagmaNoTrans, mb_zsvd_reflectors(P, a->taup),
              mb_zmatrix_from(V, diagonals, 0));
}

/* Sets f's U and V, and its Q if A is not square. */
static void decompose(mb_call *call, mb_zmatrix A, const magma_zreal_t *negligible, int64_t left,
                      int64_t right, magma_int_t *info, mb_zsvd *f)
{
    const int64_t n = A.n, members = A.stack.count, count = mb_max(left, right);
    const bool has_band = MB_TRY_CUDA(call, mb_zgebrd_takes_two_stages, A.m, n);
    mb_zgebrd_vectors v = {.B = {.kind = MB_SECULAR_SQUARES, .w = f->s, .info = info},
                           .wants_u = left > 0,
                           .wants_v = right > 0};
    v.U = mb_zvectors_scratch(call, n, count, members, false);
    v.V = mb_zvectors_scratch(call, n, count, members, !has_band);
    f->U = mb_zmatrix_columns(v.U, 0, left);
    f->V = mb_zmatrix_columns(v.V, 0, right);
    if (MB_TRY_CUDA(call, mb_zgesvd_jacobi_cuda, A, &v))
        return;

    mb_zgebrd_args a = {.A = A, .negligible = negligible};
    a.tauq = mb_zvector_scratch_stack(call, n, members);
    a.taup = mb_zvector_scratch_stack(call, n, members);
    a.d = v.B.d = mb_dvector_scratch_stack(call, n, members);
    a.e = v.B.e = mb_dvector_scratch_stack(call, n, members);
    if (!MB_TRY_CUDA(call, mb_zgebrd_two_stages_cuda, &a, &v)) {
        MB_PLAN(call, mb_zgebrd_cuda, mb_zgebrd_host, &a);
        mb_zvectors_find(call, v.B, v.V, v.U);
    }
    MB_WITH(call, is_normwise, true);
    if (v.wants_v)
        mb_zgebrd_apply_p(call, &a, has_band ? MB_BAND : 1, v.V);
    if (A.m > n)
        f->Q.H = mb_zsvd_reflectors(A, a.tauq);
    else
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans, mb_zsvd_reflectors(A, a.tauq), f->U);
}

static mb_zmatrix adjoint_of(mb_call *call, mb_zmatrix A, bool in_place)
{
    if (!in_place) {
        const mb_zmatrix copy = mb_zmatrix_scratch_stack(call, A.n, A.m, A.stack.count);
        mb_ztranspose(call, MagmaFull, true, A, copy);
        return copy;
    }
    MB_SCOPE(call);
    const mb_zmatrix adjoint = {A.data, A.n, A.m, A.n, A.stack};
    mb_zlacpy(call, MagmaFull, adjoint_of(call, A, false), adjoint);
    return adjoint;
}

/* Sets Q, and returns the tall or square matrix that is left to decompose.
 *
 * Scratch memory must not hold all of a very wide matrix and QR's buffers too. So its adjoint takes
 * its place, or if A has gaps, it is factored by rows. */
static mb_zmatrix shorten(mb_call *call, mb_zmatrix A, bool frees_wide,
                          const magma_zreal_t *negligible, mb_zsvd_q *Q)
{
    const int64_t m = mb_max(A.m, A.n), n = mb_min(A.m, A.n), members = A.stack.count;
    const bool is_wide = A.m < A.n, stays = !frees_wide && A.n >= VERY_WIDE * A.m,
               in_place = stays && A.ld == A.m;
    if (stays && !in_place && n > ONE_PANEL) {
        *Q = mb_zsvd_lq(call, A, negligible);
        const mb_zmatrix R = mb_zmatrix_scratch_stack(call, n, n, members);
        mb_ztriangle_copy(call, MagmaUpper, MagmaConjTrans, A, R);
        return R;
    }
    const mb_zmatrix tall = is_wide ? adjoint_of(call, A, in_place) : A;
    if (!takes_qr_first(call, m, n))
        return tall;
    *Q = mb_zsvd_qr(call, tall, negligible);
    const mb_zmatrix R = is_wide && !in_place ? mb_zmatrix_columns(A, 0, n)
                                              : mb_zmatrix_scratch_stack(call, n, n, members);
    mb_ztriangle_copy(call, MagmaUpper, MagmaNoTrans, Q->H.A, R);
    return R;
}

mb_zsvd mb_zsvd_factor(mb_call *call, mb_zmatrix A, bool frees_wide, mb_dvector s, int64_t left,
                       int64_t right, magma_int_t *info)
{
    mb_zsvd f = {.is_adjoint = A.m < A.n, .s = s};
    magma_zreal_t *negligible = mb_scratch(call, A.stack.count, sizeof *negligible);
    /* That leaves room for the squares of sums, and for those of an ulp. */
    f.exponent = mb_zlascl_within(call, A, false, DBL_MAX_EXP / 8, negligible);
    const mb_zmatrix tall = shorten(call, A, frees_wide, negligible, &f.Q);
    decompose(call, tall, negligible, left, right, info, &f);
    return f;
}

void mb_zsvd_gram(mb_call *call, bool of_columns, magmaDoubleComplex alpha, mb_zmatrix X,
                  mb_zmatrix G)
{
    /* A smaller triangle would leave much of the card idle. */
    enum { LEAST_SYRK_ORDER = 1536 };
    const magma_trans_t first = of_columns ? MagmaConjTrans : MagmaNoTrans;
    if (G.stack.count == 1 && G.n >= LEAST_SYRK_ORDER)
        mb_zsyrk(call, true, MagmaLower, first, alpha, X, MAGMA_Z_ZERO, G);
    else
        mb_zmatmul(call, first, of_columns ? MagmaNoTrans : MagmaConjTrans, alpha, X, X,
                   MAGMA_Z_ZERO, G);
}

void mb_zsvd_unscale(mb_call *call, const mb_zsvd *f)
{
    mb_dlascl(call, MagmaFull, mb_dvector_row(f->s), f->exponent, (mb_exponents){0});
}
