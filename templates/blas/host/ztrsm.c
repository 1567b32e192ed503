/* OpenBLAS's trsm multiplies by the diagonal's reciprocals, so it only gets those that are normal.
 * @precisions normal z -> s d c */
#include "blas/ztrsm.h"

#include "common/zdivisor.h"
#include "host/blas.h"

/* The steps from an element to its neighbours in the form X L^T = alpha B of ztrsm.h. */
typedef struct {
    int64_t down, across, unknown, system, systems;
    bool conjugate;
} layout;

MB_ALWAYS_INLINE void substitute_in(const mb_ztrsm_args *s, layout at)
{
    const int64_t n = s->A.n;
    const bool backward = mb_ztrsm_is_backward(s), unit = s->diag == MagmaUnit;
    for (int64_t step = 0; step < n; step++) {
        const int64_t j = backward ? n - 1 - step : step, top = backward ? 0 : j + 1;
        const mb_zelement *column = s->A.data + j * at.across;
        const magmaDoubleComplex pivot = unit ? MAGMA_Z_ONE : column[j * at.down];
        const mb_zdivisor divisor = mb_zdivisor_exact(at.conjugate ? MAGMA_Z_CONJ(pivot) : pivot);
        for (int64_t k = 0; k < at.systems; k++) {
            mb_zelement *x = s->B.data + k * at.system;
            const magmaDoubleComplex found =
                unit ? x[j * at.unknown] : mb_zdivisor_apply(x[j * at.unknown], divisor);
            x[j * at.unknown] = found;
#pragma omp simd
            for (int64_t i = top; i < top + n - 1 - step; i++) {
                const magmaDoubleComplex l = column[i * at.down];
                x[i * at.unknown] = MAGMA_Z_SUB(
                    x[i * at.unknown], MAGMA_Z_MUL(found, at.conjugate ? MAGMA_Z_CONJ(l) : l));
            }
        }
    }
}

/* The most common variant has its own copy, in which the inner loop is contiguous. */
MB_VECTORIZED static void substitute(const mb_ztrsm_args *s)
{
    const bool left = s->side == MagmaLeft, transposes = mb_ztrsm_transposes_a(s);
    if (left && s->trans == MagmaNoTrans)
        substitute_in(s, (layout){1, s->A.ld, 1, s->B.ld, s->B.n, false});
    else
        substitute_in(s, (layout){.down = transposes ? s->A.ld : 1,
                                  .across = transposes ? 1 : s->A.ld,
                                  .unknown = left ? 1 : s->B.ld,
                                  .system = left ? s->B.ld : 1,
                                  .systems = left ? s->B.n : s->B.m,
                                  .conjugate = mb_conjugates(s->trans)});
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

bool mb_ztrsm_host(mb_call *call, const mb_ztrsm_args *s)
{
    if (mb_is_idle(call))
        return true;
    const mb_zmatrix A = s->A, B = s->B;
    /* OpenBLAS would first pack A, under a lock. */
    const bool is_small = B.m * B.n <= 64 || (B.n == 1 && B.m <= 512);
    const bool prefers_own = is_small && s->side == MagmaLeft && s->trans == MagmaNoTrans;
    if (!prefers_own && (s->diag == MagmaUnit || has_normal_reciprocals(A))) {
        if (mb_blas_takes(call, mb_blas_holds(A.ld) && mb_blas_holds(B.n) && mb_blas_holds(B.ld)))
            cblas_ztrsm(CblasColMajor, mb_blas_side(s->side), mb_blas_uplo(s->uplo),
                        mb_blas_trans(s->trans), mb_blas_diag(s->diag), (blasint)B.m, (blasint)B.n,
                        MB_BLAS_SCALAR(s->alpha), A.data, (blasint)A.ld, B.data, (blasint)B.ld);
    } else if (prefers_own || A.n <= MB_TRSM_LEAST_HALF) {
        mb_ztrscale_unless_one(call, MagmaFull, false, s->alpha, B);
        substitute(s);
    } else {
        return false;
    }
    return true;
}
