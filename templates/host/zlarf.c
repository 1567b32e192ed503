/* LAPACK 3.11's larf is wrong for a backward v that ends in zeros, and reads C twice from memory.
 * Here each thread finishes a column, or a band of rows, while it is in cache.
 * @precisions normal z -> s d c */
#include "api/zlarf.h"

#include "host/blas.h"

enum { BAND = 128 };

/* v^H c. The totals are kept in double, so that rounding hardly grows with the length. */
MB_VECTORIZED static magmaDoubleComplex dot(int64_t n, const magmaDoubleComplex *v,
                                            const magmaDoubleComplex *c)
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
                                       const magmaDoubleComplex *restrict x,
                                       magmaDoubleComplex *restrict y)
{
    for (int64_t i = 0; i < n; i++)
        y[i] = MAGMA_Z_ADD(y[i], MAGMA_Z_MUL(scale, x[i]));
}

/* C += scale v (v^H C) */
static void from_left(const mb_zlarf_args *a, magmaDoubleComplex scale, const magmaDoubleComplex *v)
{
#pragma omp parallel for if (a->m * a->n >= MB_PARALLEL_ELEMENTS)
    for (int64_t j = 0; j < a->n; j++) {
        magmaDoubleComplex *column = a->C + j * a->ldc;
        add_multiple(a->m, MAGMA_Z_MUL(scale, dot(a->m, v, column)), v, column);
    }
}

/* C += scale (C v) v^H */
static void from_right(const mb_zlarf_args *a, magmaDoubleComplex scale,
                       const magmaDoubleComplex *v)
{
#pragma omp parallel for if (a->m * a->n >= MB_PARALLEL_ELEMENTS)
    for (int64_t first = 0; first < a->m; first += BAND) {
        const int64_t rows = mb_min(BAND, a->m - first);
        magmaDoubleComplex w[BAND] = {0}, *band = a->C + first;
        for (int64_t j = 0; j < a->n; j++)
            add_multiple(rows, v[j], band + j * a->ldc, w);
        for (int64_t j = 0; j < a->n; j++)
            add_multiple(rows, MAGMA_Z_MUL(scale, MAGMA_Z_CONJ(v[j])), w, band + j * a->ldc);
    }
}

magma_int_t mb_zlarf_host(const mb_zlarf_args *a, magma_queue_t queue)
{
    const magmaDoubleComplex tau = a->conjugate_tau ? MAGMA_Z_CONJ(*a->tau) : *a->tau;
    if (MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO))
        return MAGMA_SUCCESS;
    const int64_t order = a->side == MagmaLeft ? a->m : a->n, origin = mb_origin(order, a->incv);
    magmaDoubleComplex *v = NULL;
    const magma_int_t status = mb_scratch_acquire(queue, (size_t)order * sizeof *v, (void **)&v);
    if (status)
        return status;
    for (int64_t i = 0; i < order; i++)
        v[i] = i == 0 && a->unit_first ? MAGMA_Z_ONE : a->v[origin + i * a->incv];
    (a->side == MagmaLeft ? from_left : from_right)(a, MAGMA_Z_NEGATE(tau), v);
    mb_scratch_release(queue, v);
    return MAGMA_SUCCESS;
}
