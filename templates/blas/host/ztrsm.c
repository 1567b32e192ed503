/* OpenBLAS's trsm multiplies by the diagonal's reciprocals, so it only gets those that are normal.
 * @precisions normal z -> s d c */
#include "blas/ztrsm.h"

#include "blas/host/zsubstitute.h"

/* In the form X L^T = B of ztrsm.h. */
MB_ALWAYS_INLINE void substitute_as(const mb_ztrsm_args *s, bool left, bool transposes,
                                    bool conjugate)
{
    mb_zsubstitute((mb_zsubstitution){.a = s->A.data,
                                      .x = s->B.data,
                                      .n = s->A.n,
                                      .down = transposes ? s->A.ld : 1,
                                      .across = transposes ? 1 : s->A.ld,
                                      .unknown = left ? 1 : s->B.ld,
                                      .system = left ? s->B.ld : 1,
                                      .systems = left ? s->B.n : s->B.m,
                                      .backward = mb_ztrsm_is_backward(s),
                                      .conjugate = conjugate,
                                      .unit = s->diag == MagmaUnit},
                   false);
}

/* The most common variant has its own copy, in which the inner loop is contiguous. */
MB_VECTORIZED static void substitute(const mb_ztrsm_args *s)
{
    if (s->side == MagmaLeft && s->trans == MagmaNoTrans)
        substitute_as(s, true, false, false);
    else
        substitute_as(s, s->side == MagmaLeft, mb_ztrsm_transposes_a(s), mb_conjugates(s->trans));
}

/* With room for a BLAS that squares a complex divisor. */
static bool has_normal_reciprocals(mb_zmatrix A)
{
    const magma_zreal_t least = (magma_zreal_t)(4 * sqrt((double)DBL_MIN));
    for (int64_t i = 0; i < A.n; i++) {
        const magma_zreal_t size = MAGMA_Z_ABS1(A.data[i + i * A.ld]);
        if (!(size > least && size < 1 / least))
            return false;
    }
    return true;
}

/* Its complex trsv may read past the end of the column, as its gemv does. */
static void solve_by_openblas(mb_call *call, const mb_ztrsm_args *s)
{
    const mb_zmatrix A = s->A, B = s->B;
    if (!MAGMA_Z_IS_COMPLEX && s->side == MagmaLeft && B.n == 1) {
        mb_ztrscale_unless_one(call, MagmaFull, false, s->alpha, B);
        cblas_ztrsv(CblasColMajor, mb_blas_uplo(s->uplo), mb_blas_trans(s->trans),
                    mb_blas_diag(s->diag), (blasint)A.n, A.data, (blasint)A.ld, B.data, 1);
        return;
    }
    cblas_ztrsm(CblasColMajor, mb_blas_side(s->side), mb_blas_uplo(s->uplo),
                mb_blas_trans(s->trans), mb_blas_diag(s->diag), (blasint)B.m, (blasint)B.n,
                MB_BLAS_SCALAR(s->alpha), A.data, (blasint)A.ld, B.data, (blasint)B.ld);
}

bool mb_ztrsm_host(mb_call *call, const mb_ztrsm_args *s)
{
    if (mb_is_idle(call))
        return true;
    const mb_zmatrix A = s->A, B = s->B;
    /* OpenBLAS would first pack A, under a lock. */
    const bool is_small = B.m * B.n <= 64 || (B.n == 1 && (MAGMA_Z_IS_COMPLEX || B.m <= 512));
    const bool prefers_own = is_small && s->side == MagmaLeft && s->trans == MagmaNoTrans;
    if (!prefers_own && (s->diag == MagmaUnit || has_normal_reciprocals(A))) {
        if (mb_blas_takes(call, mb_blas_holds(A.ld) && mb_blas_holds(B.n) && mb_blas_holds(B.ld)))
            solve_by_openblas(call, s);
    } else if (prefers_own || A.n <= MB_TRSM_LEAST_HALF) {
        mb_ztrscale_unless_one(call, MagmaFull, false, s->alpha, B);
        substitute(s);
    } else {
        return false;
    }
    return true;
}
