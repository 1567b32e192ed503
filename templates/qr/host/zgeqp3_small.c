/* QR with column pivoting of a small matrix, where calls of OpenBLAS would cost more than the work.
 * It goes into a copy by rows, so that a vector's lanes take neighbouring columns. Their norms are
 * then as cheap to measure in every step as to downdate.
 * @precisions normal z -> s d c */
#include <string.h>
#include <tgmath.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "qr/zgeqp3.h"
#include "qr/zqr.h"

enum { MOST = MAGMA_Z_IS_COMPLEX ? 48 : 80, LANES = 16 };

typedef struct {
    int64_t m, n;
    magma_zreal_t norms[MOST];
    /* Strips of LANES columns, each by rows, with real and imaginary parts apart. */
    _Alignas(64) magma_zreal_t parts[MOST / LANES][MOST][1 + MAGMA_Z_IS_COMPLEX][LANES];
} strips;

MB_ALWAYS_INLINE magmaDoubleComplex element(const strips *S, int64_t strip, int64_t i, int lane)
{
    return MAGMA_Z_MAKE(S->parts[strip][i][0][lane], S->parts[strip][i][MAGMA_Z_IS_COMPLEX][lane]);
}

MB_ALWAYS_INLINE void set(strips *S, int64_t strip, int64_t i, int lane, magmaDoubleComplex a)
{
    S->parts[strip][i][MAGMA_Z_IS_COMPLEX][lane] = MAGMA_Z_IMAG(a);
    S->parts[strip][i][0][lane] = MAGMA_Z_REAL(a);
}

MB_ALWAYS_INLINE magma_zreal_t square(magmaDoubleComplex a)
{
    const magma_zreal_t re = MAGMA_Z_REAL(a), im = MAGMA_Z_IMAG(a);
    return MAGMA_Z_IS_COMPLEX ? re * re + im * im : re * re;
}

static void get_column(const strips *S, int64_t c, mb_zelement *to)
{
    for (int64_t i = 0; i < S->m; i++)
        to[i] = element(S, c / LANES, i, (int)(c % LANES));
}

/* From row `top` on. The squares serve unless they are near an end of the range. */
static void set_norm(mb_call *call, strips *S, int64_t top, int64_t c, magma_zreal_t squares)
{
    if (squares > DBL_MIN / DBL_EPSILON && squares <= DBL_MAX) {
        S->norms[c] = sqrt(squares);
        return;
    }
    mb_zelement column[MOST];
    get_column(S, c, column);
    mb_dznrm2_host(call, mb_zvector_of(column + top, S->m - top, 1), &S->norms[c]);
}

static void load(mb_call *call, strips *S, mb_zmatrix A)
{
    S->m = A.m;
    S->n = A.n;
    for (int64_t c = 0; c < A.n || c % LANES > 0; c++) {
        magma_zreal_t squares = 0;
        for (int64_t i = 0; i < A.m; i++) {
            const magmaDoubleComplex a = c < A.n ? A.data[i + c * A.ld] : MAGMA_Z_ZERO;
            set(S, c / LANES, i, (int)(c % LANES), a);
            squares += square(a);
        }
        if (c < A.n)
            set_norm(call, S, 0, c, squares);
    }
}

/* Applies reflector k, whose lower part is in v. A strip's columns up to k are of no more use. */
MB_VECTORIZED static void reflect(strips *S, int64_t k, const mb_zelement *v,
                                  magmaDoubleComplex tau, magma_zreal_t *all_squares)
{
    const magmaDoubleComplex scale = MAGMA_Z_NEGATE(MAGMA_Z_CONJ(tau));
    for (int64_t strip = (k + 1) / LANES; strip * LANES < S->n; strip++) {
        magma_zreal_t re[LANES] = {0}, im[LANES] = {0}, squares[LANES] = {0};
        for (int64_t i = k + 1; i < S->m; i++) {
            const magmaDoubleComplex weight = MAGMA_Z_CONJ(v[i]);
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++) {
                re[lane] += MAGMA_Z_REAL(MAGMA_Z_MUL(weight, element(S, strip, i, lane)));
                im[lane] += MAGMA_Z_IMAG(MAGMA_Z_MUL(weight, element(S, strip, i, lane)));
            }
        }
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            const magmaDoubleComplex top = element(S, strip, k, lane),
                                     gain = MAGMA_Z_MUL(
                                         scale, MAGMA_Z_ADD(top, MAGMA_Z_MAKE(re[lane], im[lane])));
            set(S, strip, k, lane, MAGMA_Z_ADD(top, gain));
            re[lane] = MAGMA_Z_REAL(gain);
            im[lane] = MAGMA_Z_IMAG(gain);
        }
        for (int64_t i = k + 1; i < S->m; i++) {
            const magmaDoubleComplex weight = v[i];
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++) {
                set(S, strip, i, lane,
                    MAGMA_Z_ADD(element(S, strip, i, lane),
                                MAGMA_Z_MUL(weight, MAGMA_Z_MAKE(re[lane], im[lane]))));
                squares[lane] += square(element(S, strip, i, lane));
            }
        }
        memcpy(all_squares + strip * LANES, squares, sizeof squares);
    }
}

/* The pivot goes back to A, and column k takes its place in the copy. */
static void take_pivot(strips *S, const mb_zgeqp3_args *a, magma_zreal_t *scales, int64_t k)
{
    int64_t p = k;
    magma_zreal_t norm = S->norms[k], scale = scales[k];
    for (int64_t c = k + 1; k >= a->fixed && c < S->n; c++)
        if (mb_zgeqp3_is_larger(S->norms[c], scales[c], norm, scale)) {
            p = c;
            norm = S->norms[c];
            scale = scales[c];
        }
    get_column(S, p, a->A.data + k * a->A.ld);
    for (int64_t i = 0; i < S->m; i++)
        set(S, p / LANES, i, (int)(p % LANES), element(S, k / LANES, i, (int)(k % LANES)));
    mb_zgeqp3_swap_records(a->jpvt.data, scales, k, p);
}

bool mb_zgeqp3_small_host(mb_call *call, const mb_zgeqp3_args *args, magma_zreal_t *scales)
{
    const mb_zmatrix A = args->A;
    const bool is_small = mb_max(A.m, A.n) <= MOST;
    if (!is_small || mb_is_idle(call))
        return is_small;
    strips S;
    load(call, &S, A);
    for (int64_t c = 0; c < A.n; c++)
        args->jpvt.data[c] = (magma_int_t)(c + 1);
    for (int64_t k = 0; k < A.m && k < A.n; k++) {
        take_pivot(&S, args, scales, k);
        mb_zelement *const v = A.data + k * A.ld, *const tau = args->tau.data + k;
        mb_zlarfg_host(call, v + k, mb_zvector_of(v + k + 1, A.m - k - 1, 1), tau);
        magma_zreal_t squares[MOST];
        reflect(&S, k, v, *tau, squares);
        for (int64_t c = k + 1; c < A.n && k + 1 < A.m; c++)
            set_norm(call, &S, k + 1, c, squares[c]);
    }
    for (int64_t c = A.m; c < A.n; c++)
        get_column(&S, c, A.data + c * A.ld);
    return true;
}
