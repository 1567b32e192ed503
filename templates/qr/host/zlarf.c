/* LAPACK 3.11's larf is wrong for a backward v that ends in zeros, and reads C twice from memory.
 * Here each thread finishes a column, or a band of rows, while it is in cache.
 * @precisions normal z -> s d c */
#include "host/blas.h"
#include "qr/zqr.h"

enum { BAND = 128 };

/* v^H c. The totals are kept in double, so that rounding hardly grows with the length. */
MB_VECTORIZED static magmaDoubleComplex dot(int64_t n, const magmaDoubleComplex *v,
                                            const mb_zelement *c)
{
    double total_re = 0, total_im = 0;
    for (int64_t first = 0; first < n; first += BAND) {
        const int64_t end = mb_min(first + BAND, n);
        magma_zreal_t re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
        for (int64_t i = first; i < end; i++) {
            re += MAGMA_Z_REAL(MAGMA_Z_MUL(MAGMA_Z_CONJ(v[i]), c[i]));
            im += MAGMA_Z_IMAG(MAGMA_Z_MUL(MAGMA_Z_CONJ(v[i]), c[i]));
        }
        total_re += re;
        total_im += im;
    }
    return MAGMA_Z_MAKE(total_re, total_im);
}

MB_VECTORIZED static void add_multiple(int64_t n, magmaDoubleComplex scale,
                                       const mb_zelement *restrict x, mb_zelement *restrict y)
{
    for (int64_t i = 0; i < n; i++)
        y[i] = MAGMA_Z_ADD(y[i], MAGMA_Z_MUL(scale, x[i]));
}

/* C += scale v (v^H C) */
static void from_left(const mb_zlarf_args *a, magmaDoubleComplex scale, const magmaDoubleComplex *v)
{
#pragma omp parallel for if (a->C.m * a->C.n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < a->C.n; j++) {
        mb_zelement *column = a->C.data + j * a->C.ld;
        add_multiple(a->C.m, MAGMA_Z_MUL(scale, dot(a->C.m, v, column)), v, column);
    }
}

/* C += scale (C v) v^H */
static void from_right(const mb_zlarf_args *a, magmaDoubleComplex scale,
                       const magmaDoubleComplex *v)
{
#pragma omp parallel for if (a->C.m * a->C.n >= MB_PARALLEL_ELEMENTS)
    for (int64_t first = 0; first < a->C.m; first += BAND) {
        const int64_t rows = mb_min(BAND, a->C.m - first);
        magmaDoubleComplex w[BAND] = {0};
        mb_zelement *band = a->C.data + first;
        for (int64_t j = 0; j < a->C.n; j++)
            add_multiple(rows, v[j], band + j * a->C.ld, w);
        for (int64_t j = 0; j < a->C.n; j++)
            add_multiple(rows, MAGMA_Z_MUL(scale, MAGMA_Z_CONJ(v[j])), w, band + j * a->C.ld);
    }
}

void mb_zlarf_host(mb_call *call, const mb_zlarf_args *a)
{
    const magmaDoubleComplex tau = a->conjugate_tau ? MAGMA_Z_CONJ(*a->tau) : *a->tau;
    if (MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO))
        return;
    MB_SCOPE(call);
    magmaDoubleComplex *v = mb_scratch(call, a->v.n, sizeof *v);
    if (call->status)
        return;
    for (int64_t i = 0; i < a->v.n; i++)
        v[i] = i == 0 && a->unit_first ? MAGMA_Z_ONE : a->v.data[i * a->v.inc];
    (a->side == MagmaLeft ? from_left : from_right)(a, MAGMA_Z_NEGATE(tau), v);
}
