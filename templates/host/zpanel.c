/* @precisions normal z -> c */
#include "host/zpanel.h"

#include <string.h>

#include "host/blas.h"

/* Complex numbers stay interleaved in vector registers: even lanes are real parts. */
typedef magma_zreal_t lanes __attribute__((vector_size(32)));
enum {
    LANES = sizeof(lanes) / sizeof(magma_zreal_t),
    STEP = sizeof(lanes) / sizeof(magmaDoubleComplex)
};

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

INLINE void swap_parts(lanes *to, const lanes *from)
{
    UNROLL for (int l = 0; l < LANES; l++)(*to)[l] = (*from)[l ^ 1];
}

/* With a = (p, q) and u = (r, s), `straight` collects (p r, q s) and `crossed` (p s, q r). */
INLINE void add_columns(int width, int64_t m, const magma_zmatrix_t *A, int64_t lda,
                        const magmaDoubleComplex *x, magmaDoubleComplex *row_sums,
                        const magmaDoubleComplex *u, magmaDoubleComplex *col_sums, bool conjugate)
{
    lanes straight[MB_PANEL_WIDTH] = {{0}}, crossed[MB_PANEL_WIDTH] = {{0}}, signs;
    magmaDoubleComplex xs[MB_PANEL_WIDTH];
    memcpy(xs, x, (size_t)width * sizeof *x);
    UNROLL for (int l = 0; l < LANES; l++) signs[l] = l % 2 ? 1 : -1;
    const magma_zreal_t sign = conjugate ? -1 : 1;
    int64_t i = 0;
    for (; i + STEP <= m; i += STEP) {
        lanes us, us_swapped, by_real, by_imag = {0}, turned;
        memcpy(&us, u + i, sizeof us);
        memcpy(&by_real, row_sums + i, sizeof by_real);
        swap_parts(&us_swapped, &us);
        UNROLL for (int c = 0; c < width; c++)
        {
            lanes a;
            memcpy(&a, A + i + c * lda, sizeof a);
            straight[c] += a * us;
            crossed[c] += a * us_swapped;
            by_real += a * xs[c].x;
            by_imag += a * xs[c].y;
        }
        swap_parts(&turned, &by_imag);
        by_real += turned * signs;
        memcpy(row_sums + i, &by_real, sizeof by_real);
    }
    UNROLL for (int c = 0; c < width; c++)
    {
        magmaDoubleComplex sum = col_sums[c];
        UNROLL for (int l = 0; l < LANES; l += 2)
        {
            sum.x += straight[c][l] - sign * straight[c][l + 1];
            sum.y += crossed[c][l] + sign * crossed[c][l + 1];
        }
        for (int64_t r = i; r < m; r++) {
            const magma_zmatrix_t a = A[r + c * lda];
            row_sums[r] = mb_zpanel_multiply_add(a, xs[c], row_sums[r]);
            sum = mb_zpanel_multiply_add(conjugate ? MAGMA_Z_CONJ(a) : a, u[r], sum);
        }
        col_sums[c] = sum;
    }
}

MB_VECTORIZED static void add_panel(int64_t m, int64_t n, const magma_zmatrix_t *A, int64_t lda,
                                    const magmaDoubleComplex *x, magmaDoubleComplex *row_sums,
                                    const magmaDoubleComplex *u, magmaDoubleComplex *col_sums,
                                    bool conjugate)
{
    int64_t j = 0;
    for (; j + MB_PANEL_WIDTH <= n; j += MB_PANEL_WIDTH)
        add_columns(MB_PANEL_WIDTH, m, A + j * lda, lda, x + j, row_sums, u, col_sums + j,
                    conjugate);
    for (; j < n; j++)
        add_columns(1, m, A + j * lda, lda, x + j, row_sums, u, col_sums + j, conjugate);
}

void mb_zpanel(int64_t m, int64_t n, const magma_zmatrix_t *A, int64_t lda,
               const magmaDoubleComplex *x, magmaDoubleComplex *row_sums,
               const magmaDoubleComplex *u, magmaDoubleComplex *col_sums, bool conjugate)
{
    add_panel(m, n, A, lda, x, row_sums, u, col_sums, conjugate);
}
