/* LAPACK 3.11's larf is wrong for a backward v that ends in zeros, and reads C twice from memory.
 * Here each thread finishes a few columns, or a band of rows, while it is in cache.
 * @precisions normal z -> s d c */
#include <omp.h>

#include "blas/host/zblas_inline.h"
#include "matvec/host/zsweep.h"
#include "qr/zlarf_lines.h"

enum { BAND = 128, TALL_BAND = 2048, MOST_COLUMNS = 8, FEW = 8 };
/* Of a sum in the working precision. It is short, since equal terms all round the same way. */
enum { RUN = sizeof(magmaDoubleComplex) > 8 ? 32 : 64 };

/* totals += v^H G. They are kept in double, so that rounding hardly grows with the length. */
MB_ALWAYS_INLINE void add_dots(const mb_zelement *v, mb_zmatrix G, double totals[][2])
{
    /* A few terms do not pay for adding up a vector's lanes. */
    for (int64_t j = 0; G.m <= FEW && j < G.n; j++)
        for (int64_t i = 0; i < G.m; i++) {
            const magmaDoubleComplex term = MAGMA_Z_MUL(MAGMA_Z_CONJ(v[i]), G.data[i + j * G.ld]);
            totals[j][0] += MAGMA_Z_REAL(term);
            totals[j][1] += MAGMA_Z_IMAG(term);
        }
    for (int64_t i = 0; G.m > FEW && i < G.m; i += RUN) {
        magmaDoubleComplex conjugates[MOST_COLUMNS] = {0};
        mb_zsweep(mb_min(RUN, G.m - i), G.n, G.data + i, G.ld, NULL, NULL, v + i, conjugates, true);
        for (int64_t j = 0; j < G.n; j++) {
            totals[j][0] += MAGMA_Z_REAL(conjugates[j]);
            totals[j][1] -= MAGMA_Z_IMAG(conjugates[j]);
        }
    }
}

/* Reflects a line that comes near overflow. */
__attribute__((noinline, cold)) static void reflect_large(magma_side_t side,
                                                          magmaDoubleComplex scale,
                                                          const mb_zelement *v, const mb_zmatrix *C,
                                                          int64_t line)
{
    const magmaDoubleComplex tau = MAGMA_Z_NEGATE(scale);
    const mb_zlarf_lines lines = mb_zlarf_lines_of(side, (mb_zlarf_factor){.data = v, .down = 1},
                                                   (mb_zlarf_factor){.data = &tau}, 1, *C);
    mb_zlarf_lines_reflect(&lines, line);
}

/* C += scale v (v^H C), in up to MOST_COLUMNS columns, which share each band of v. */
MB_VECTORIZED static void from_left(magmaDoubleComplex scale, const mb_zelement *v,
                                    const mb_zmatrix *C, int64_t first, int64_t most)
{
    const mb_zmatrix G =
        mb_zmatrix_of(C->data + first * C->ld, C->m, mb_min(most, C->n - first), C->ld);
    double totals[MOST_COLUMNS][2] = {{0}};
    add_dots(v, G, totals);
    for (int64_t i = 0; i < G.m; i += TALL_BAND)
        for (int64_t j = 0; j < G.n; j++) {
            const magmaDoubleComplex weight =
                MAGMA_Z_MUL(scale, MAGMA_Z_MAKE(totals[j][0], totals[j][1]));
            if (__builtin_expect(!mb_zlarf_is_large(weight), true))
                mb_zblas_add_multiple(mb_min(TALL_BAND, G.m - i), weight, v + i,
                                      G.data + i + j * G.ld);
            else if (i == 0)
                reflect_large(MagmaLeft, scale, v, C, first + j);
        }
}

/* C += scale (C v) v^H, in a band of rows */
MB_VECTORIZED static void from_right(magmaDoubleComplex scale, const mb_zelement *v,
                                     const mb_zmatrix *C, int64_t first)
{
    const int64_t rows = mb_min(BAND, C->m - first);
    magmaDoubleComplex w[BAND] = {0};
    mb_zelement *band = C->data + first;
    for (int64_t j = 0; j < C->n; j++)
        mb_zblas_add_multiple(rows, v[j], band + j * C->ld, w);
    int has_large = 0;
#pragma omp simd reduction(| : has_large)
    for (int64_t i = 0; i < rows; i++)
        has_large |= mb_zlarf_is_large(MAGMA_Z_MUL(scale, w[i]));
    for (int64_t i = 0; has_large && i < rows; i++)
        if (mb_zlarf_is_large(MAGMA_Z_MUL(scale, w[i]))) {
            reflect_large(MagmaRight, scale, v, C, first + i);
            w[i] = MAGMA_Z_ZERO;
        }
    for (int64_t j = 0; j < C->n; j++)
        mb_zblas_add_multiple(rows, MAGMA_Z_MUL(scale, MAGMA_Z_CONJ(v[j])), w, band + j * C->ld);
}

void mb_zlarf_host(mb_call *call, const mb_zlarf_args *a)
{
    const int64_t least_parallel = mb_least_parallel(call);
    MB_SCOPE(call);
    const bool is_apart =
        (uintptr_t)(a->v.data + a->v.n) <= (uintptr_t)a->C.data ||
        (uintptr_t)a->v.data >= (uintptr_t)(a->C.data + (a->C.n - 1) * a->C.ld + a->C.m);
    /* A plan cannot tell where the later members lie. */
    const bool copies = call->is_planning || !is_apart || a->v.inc != 1 || a->unit_first;
    mb_zelement *v = copies ? mb_scratch(call, a->v.n, sizeof *v) : a->v.data;
    if (mb_is_idle(call) || MAGMA_Z_EQUAL(*a->tau.data, MAGMA_Z_ZERO))
        return;
    for (int64_t i = 0; copies && i < a->v.n; i++)
        v[i] = i == 0 && a->unit_first ? MAGMA_Z_ONE : a->v.data[i * a->v.inc];
    const magmaDoubleComplex tau = a->conjugate_tau ? MAGMA_Z_CONJ(*a->tau.data) : *a->tau.data;
    const magmaDoubleComplex scale = MAGMA_Z_NEGATE(tau);
    const bool is_large = a->C.m * a->C.n >= least_parallel;
    if (a->side == MagmaRight) {
        MB_EACH(k, mb_ceildiv(a->C.m, BAND), is_large, from_right(scale, v, &a->C, k * BAND));
        return;
    }
    const int64_t most =
        is_large ? mb_min(MOST_COLUMNS, mb_ceildiv(a->C.n, omp_get_max_threads())) : MOST_COLUMNS;
    MB_EACH(k, mb_ceildiv(a->C.n, most), is_large, from_left(scale, v, &a->C, k * most, most));
}
