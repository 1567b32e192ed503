/* LAPACK 3.11's larf is wrong for a backward v that ends in zeros, and reads C twice from memory.
 * Here each thread finishes a column, or a band of rows, while it is in cache.
 * @precisions normal z -> s d c */
#include "blas/host/zblas_inline.h"
#include "qr/zqr.h"

enum { BAND = 128, FEW = MB_QR_HOST_SMALL };

/* v^H c. The totals are kept in double, so that rounding hardly grows with the length. */
MB_ALWAYS_INLINE magmaDoubleComplex dot(int64_t n, const magmaDoubleComplex *v,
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

/* C += scale v (v^H C), in some columns */
MB_VECTORIZED static void from_left(magmaDoubleComplex scale, const magmaDoubleComplex *v,
                                    const mb_zmatrix *C, int64_t first, int64_t most)
{
    for (int64_t j = first; j < mb_min(first + most, C->n); j++) {
        mb_zelement *column = C->data + j * C->ld;
        mb_zblas_add_multiple(C->m, MAGMA_Z_MUL(scale, dot(C->m, v, column)), v, column);
    }
}

/* C += scale (C v) v^H, in a band of rows */
MB_VECTORIZED static void from_right(magmaDoubleComplex scale, const magmaDoubleComplex *v,
                                     const mb_zmatrix *C, int64_t first)
{
    const int64_t rows = mb_min(BAND, C->m - first);
    magmaDoubleComplex w[BAND] = {0};
    mb_zelement *band = C->data + first;
    for (int64_t j = 0; j < C->n; j++)
        mb_zblas_add_multiple(rows, v[j], band + j * C->ld, w);
    for (int64_t j = 0; j < C->n; j++)
        mb_zblas_add_multiple(rows, MAGMA_Z_MUL(scale, MAGMA_Z_CONJ(v[j])), w, band + j * C->ld);
}

void mb_zlarf_host(mb_call *call, const mb_zlarf_args *a)
{
    const magmaDoubleComplex tau = a->conjugate_tau ? MAGMA_Z_CONJ(*a->tau) : *a->tau;
    if (MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO))
        return;
    MB_SCOPE(call);
    magmaDoubleComplex few[FEW] = {0},
                       *v = a->v.n <= FEW ? few : mb_scratch(call, a->v.n, sizeof *v);
    if (call->status)
        return;
    for (int64_t i = 0; i < a->v.n; i++)
        v[i] = i == 0 && a->unit_first ? MAGMA_Z_ONE : a->v.data[i * a->v.inc];
    const magmaDoubleComplex scale = MAGMA_Z_NEGATE(tau);
    const bool is_large = a->C.m * a->C.n >= MB_PARALLEL_ELEMENTS;
    if (a->side == MagmaRight)
        MB_EACH(k, mb_ceildiv(a->C.m, BAND), is_large, from_right(scale, v, &a->C, k * BAND));
    else if (is_large)
        MB_EACH(j, a->C.n, true, from_left(scale, v, &a->C, j, 1));
    else
        from_left(scale, v, &a->C, 0, a->C.n);
}
