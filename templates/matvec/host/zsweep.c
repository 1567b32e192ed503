/* @precisions normal z -> s d c dz sc */
#include "matvec/host/zsweep.h"

#include <string.h>

#include "common/zscaled.h"
#include "host/blas.h"

/* Complex numbers stay interleaved in vector registers: even lanes are real parts. */
typedef magma_zreal_t lanes __attribute__((vector_size(32)));
enum {
    LANES = sizeof(lanes) / sizeof(magma_zreal_t),
    PARTS = 1 + MAGMA_Z_IS_COMPLEX,
    /* A register of a real matrix meets two registers of a complex vector. */
    HALVES = 1 + MAGMA_Z_IS_MIXED,
    STEP = LANES / PARTS
};

#if DBL_MANT_DIG > 24
typedef int64_t lane_numbers __attribute__((vector_size(32)));
#define SWAPPED_PARTS 1, 0, 3, 2
#define SWAPPED_HALVES 2, 3, 0, 1
#define LOW_HALF_TWICE 0, 0, 1, 1
#define HIGH_HALF_TWICE 2, 2, 3, 3
#else
typedef int32_t lane_numbers __attribute__((vector_size(32)));
#define SWAPPED_PARTS 1, 0, 3, 2, 5, 4, 7, 6
#define SWAPPED_PAIRS 2, 3, 0, 1, 6, 7, 4, 5
#define SWAPPED_HALVES 4, 5, 6, 7, 0, 1, 2, 3
#define LOW_HALF_TWICE 0, 0, 1, 1, 2, 2, 3, 3
#define HIGH_HALF_TWICE 4, 4, 5, 5, 6, 6, 7, 7
#endif

#ifdef __clang__
#define PERMUTE(v, ...) __builtin_shufflevector(v, v, __VA_ARGS__)
#else
#define PERMUTE(v, ...) __builtin_shuffle(v, (lane_numbers){__VA_ARGS__})
#endif

#define INLINE static inline __attribute__((always_inline))

typedef struct {
    int64_t m, n;
    const mb_zoperator_element *A;
    int64_t lda;
    const magmaDoubleComplex *x;
    const mb_zelement *u;
    magmaDoubleComplex *row_sums, *col_sums;
    bool conjugate;
} sweep;

INLINE void alternate(lanes *to, magma_zreal_t even, magma_zreal_t odd)
{
    magma_zreal_t values[LANES];
    for (int l = 0; l < LANES; l++)
        values[l] = l % 2 ? odd : even;
    memcpy(to, values, sizeof *to);
}

/* Leaves the sum of the even lanes in the first, and that of the odd ones in the second. */
INLINE void fold(lanes *v)
{
    *v += PERMUTE(*v, SWAPPED_HALVES);
#ifdef SWAPPED_PAIRS
    *v += PERMUTE(*v, SWAPPED_PAIRS);
#endif
}

/* With a = (p, q) and u = (r, s), `straight` has collected (p r, q s) and `crossed` (p s, q r). */
INLINE magmaDoubleComplex total(const lanes *straight, const lanes *crossed, bool conjugate)
{
    lanes s = *straight, c = *crossed;
    fold(&s);
    fold(&c);
    const magma_zreal_t sign = conjugate ? -1 : 1;
    return MAGMA_Z_MATRIX_IS_COMPLEX ? MAGMA_Z_MAKE(s[0] - sign * s[1], c[0] + sign * c[1])
           : MAGMA_Z_IS_MIXED        ? MAGMA_Z_MAKE(s[0], s[1])
                                     : MAGMA_Z_MAKE(s[0] + s[1], 0);
}

/* For the rows that do not fill a register. `totals` has a sum for each of the columns. */
INLINE void add_row(sweep p, bool rows, bool cols, int width, int64_t i, int64_t j,
                    magmaDoubleComplex *totals)
{
    magmaDoubleComplex sum = rows ? p.row_sums[i] : MAGMA_Z_ZERO;
#pragma GCC unroll 8
    for (int c = 0; c < width; c++) {
        magma_zmatrix_t a = p.A[i + (j + c) * p.lda];
        if (rows)
            sum = mb_zsweep_multiply_add(a, p.x[j + c], sum);
#if MAGMA_Z_MATRIX_IS_COMPLEX
        a.y = p.conjugate ? -a.y : a.y;
#endif
        if (cols)
            totals[c] = mb_zsweep_multiply_add(a, p.u[i], totals[c]);
    }
    if (rows)
        p.row_sums[i] = sum;
}

/* `rows`, `cols` and `width` are constants, and what they rule out is not compiled. */
INLINE void add_columns(sweep p, bool rows, bool cols, int width, int64_t j)
{
    lanes straight[MB_SWEEP_WIDTH] = {{0}}, crossed[MB_SWEEP_WIDTH] = {{0}};
    lanes x_direct[MB_SWEEP_WIDTH], x_crossed[MB_SWEEP_WIDTH];
#pragma GCC unroll 8
    for (int c = 0; c < width; c++) {
        const magmaDoubleComplex x = rows ? p.x[j + c] : MAGMA_Z_ZERO;
        alternate(&x_direct[c], MAGMA_Z_REAL(x),
                  MAGMA_Z_IS_MIXED ? MAGMA_Z_IMAG(x) : MAGMA_Z_REAL(x));
        alternate(&x_crossed[c], MAGMA_Z_IMAG(x), -MAGMA_Z_IMAG(x));
    }
    int64_t i = 0;
    while (i + (int64_t)HALVES * STEP <= p.m) {
        const mb_zoperator_element *A = p.A + i + j * p.lda;
#pragma GCC unroll 2
        for (int half = 0; half < HALVES; half++, i += STEP) {
            lanes u = {0}, sums = {0}, sums_swapped = {0};
            if (cols)
                memcpy(&u, p.u + i, sizeof u);
            if (rows)
                memcpy(&sums, p.row_sums + i, sizeof sums);
#pragma GCC unroll 8
            for (int c = 0; c < width; c++) {
                lanes a;
                memcpy(&a, A + c * p.lda, sizeof a);
                if (MAGMA_Z_IS_MIXED)
                    a = half ? PERMUTE(a, HIGH_HALF_TWICE) : PERMUTE(a, LOW_HALF_TWICE);
                straight[c] += a * u;
                crossed[c] += a * PERMUTE(u, SWAPPED_PARTS);
                sums += a * x_direct[c];
                sums_swapped += a * x_crossed[c];
            }
            if (MAGMA_Z_MATRIX_IS_COMPLEX)
                sums += PERMUTE(sums_swapped, SWAPPED_PARTS);
            if (rows)
                memcpy(p.row_sums + i, &sums, sizeof sums);
        }
    }
    magmaDoubleComplex totals[MB_SWEEP_WIDTH];
#pragma GCC unroll 8
    for (int c = 0; c < width; c++)
        totals[c] = total(&straight[c], &crossed[c], p.conjugate);
    for (; i < p.m; i++)
        add_row(p, rows, cols, width, i, j, totals);
#pragma GCC unroll 8
    for (int c = 0; c < width; c++)
        if (cols)
            p.col_sums[j + c] = MAGMA_Z_ADD(p.col_sums[j + c], totals[c]);
}

INLINE void add_all_columns(sweep p, bool rows, bool cols)
{
    int64_t j = 0;
    for (; j + MB_SWEEP_WIDTH <= p.n; j += MB_SWEEP_WIDTH)
        add_columns(p, rows, cols, MB_SWEEP_WIDTH, j);
    for (; j < p.n; j++)
        add_columns(p, rows, cols, 1, j);
}

MB_VECTORIZED_32 static void add_sweep(const sweep *p)
{
    if (p->x && p->u)
        add_all_columns(*p, true, true);
    else if (p->x)
        add_all_columns(*p, true, false);
    else if (p->u)
        add_all_columns(*p, false, true);
}

void mb_zsweep(int64_t m, int64_t n, const mb_zoperator_element *A, int64_t lda,
               const magmaDoubleComplex *x, magmaDoubleComplex *row_sums, const mb_zelement *u,
               magmaDoubleComplex *col_sums, bool conjugate)
{
    add_sweep(&(sweep){.m = m,
                       .n = n,
                       .A = A,
                       .lda = lda,
                       .x = x,
                       .u = u,
                       .row_sums = row_sums,
                       .col_sums = col_sums,
                       .conjugate = conjugate});
}

enum { STRIP = 256 };

MB_VECTORIZED static void finish_strip(const mb_zsweep_result *result, int64_t first)
{
    const mb_zsweep_result r = *result;
    const int64_t end = mb_min(first + STRIP, r.z.n);
    for (int64_t part = 1; part < r.parts; part++)
        for (int64_t i = first; i < end; i++)
            r.sums[i] = MAGMA_Z_ADD(r.sums[i], r.sums[i + part * r.z.n]);
    for (int64_t i = first; i < end; i++)
        r.z.data[i * r.z.inc] =
            mb_zscaled_update(r.alpha, r.conjugate ? MAGMA_Z_CONJ(r.sums[i]) : r.sums[i], r.beta,
                              r.y.data, i * r.y.inc);
}

void mb_zsweep_finish(const mb_zsweep_result *result)
{
    const int64_t n = result->z.n;
    MB_EACH(k, mb_ceildiv(n, STRIP), n > STRIP && n * result->parts >= MB_PARALLEL_ELEMENTS,
            finish_strip(result, k * STRIP));
}
