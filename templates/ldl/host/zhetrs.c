/* @precisions normal z -> s d c */
#include "ldl/zhetrs.h"

#include "host/blas.h"

/* Columns of B that share each load of A. */
enum { TOGETHER = 4 };

/* The rows of X's column j that lie below row i. */
MB_ALWAYS_INLINE mb_zelement *below(magma_uplo_t uplo, const mb_zmatrix *X, int64_t i, int64_t j)
{
    return X->data + (uplo == MagmaLower ? i + 1 : 0) + mb_zldl_stored(uplo, X->n, j) * X->ld;
}

/* In column j of X, which starts at row `first`. */
MB_ALWAYS_INLINE void exchange(magma_uplo_t uplo, mb_zhetrs_column c, const mb_zmatrix *X,
                               int64_t first, int64_t j)
{
    if (c.from == c.to)
        return;
    mb_zelement *const x = mb_zldl_at(uplo, X, c.from - first, j);
    mb_zelement *const y = mb_zldl_at(uplo, X, c.to - first, j);
    const magmaDoubleComplex kept = *x;
    *x = *y;
    *y = kept;
}

void mb_zhetrs_swap_host(mb_call *call, const mb_zhetrs_state *s, bool is_back)
{
    (void)call;
    const mb_zhetrs_column *columns = s->columns + s->first;
    for (int64_t j = 0; j < s->B.n; j++)
        for (int64_t l = 0; l < s->P.n; l++)
            exchange(s->f.uplo, columns[is_back ? s->P.n - 1 - l : l], &s->B, 0, j);
}

/* Column by column, as A is stored. */
static void gather(const mb_zhetrs_state *s)
{
    const magma_uplo_t uplo = s->f.uplo;
    const mb_zhetrs_column *columns = s->columns + s->first;
    for (int64_t j = 0; j < s->P.n; j++) {
        const int64_t last = columns[j].from - s->first;
        for (int64_t i = 0; i <= last; i++)
            *mb_zldl_at(uplo, &s->P, i, j) = MAGMA_Z_ZERO;
        memcpy(below(uplo, &s->P, last, j), below(uplo, &s->f.A, columns[j].from, s->first + j),
               (size_t)(s->P.m - last - 1) * sizeof *s->P.data);
        for (int64_t l = j + 1; l < s->P.n; l++)
            exchange(uplo, columns[l], &s->P, s->first, j);
    }
}

MB_VECTORIZED static void divide(const mb_zhetrs_state *s)
{
    enum { WIDTH = 16 };
    for (int64_t j = 0; j < s->B.n; j += WIDTH)
        for (int64_t k = 0; k < s->B.m; k++)
            mb_zhetrs_divide(&s->f, &s->f.A, s->columns[k].order, k, s->B, j,
                             mb_min(j + WIDTH, s->B.n));
}

void mb_zhetrs_items_host(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                          int64_t count)
{
    (void)call;
    if (step == MB_LDL_GATHER)
        gather(s);
    else if (step == MB_LDL_DECODE)
        for (int k = 0; k < count; k++)
            s->columns[k] = mb_zhetrs_decode(&s->f, 0, k);
    else if (step == MB_LDL_DIVIDE)
        divide(s);
    else
        for (int64_t i = 0; i < count; i++)
            mb_zhetrs_item(s, step, 0, i);
}

/* Column k's swap and product, for `width` columns of B from `first` on. */
MB_ALWAYS_INLINE void step_down(const mb_zhetrs_state *s, int64_t k, int64_t first, int width)
{
    const magma_uplo_t uplo = s->f.uplo;
    const mb_zhetrs_column c = s->columns[k];
    const mb_zmatrix B = mb_zmatrix_columns(s->B, first, width);
    const mb_zelement *const a = below(uplo, &s->f.A, c.from, k);
    mb_zelement *const b = B.data + (uplo == MagmaLower ? c.from + 1 : 0);
    magmaDoubleComplex x[TOGETHER];
    for (int j = 0; j < width; j++)
        exchange(uplo, c, &B, 0, j);
    for (int j = 0; j < width; j++)
        x[j] = B.data[mb_zldl_stored(uplo, B.m, k) + j * B.ld];
#pragma omp simd
    for (int64_t i = 0; i < B.m - c.from - 1; i++) {
        const magmaDoubleComplex l = a[i];
#pragma GCC unroll 4
        for (int j = 0; j < width; j++)
            b[i + j * B.ld] = MAGMA_Z_SUB(b[i + j * B.ld], MAGMA_Z_MUL(l, x[j]));
    }
}

MB_ALWAYS_INLINE void add_product(magmaDoubleComplex a, magmaDoubleComplex b, magma_zreal_t *re,
                                  magma_zreal_t *im)
{
    *re += MAGMA_Z_REAL(MAGMA_Z_MUL(a, b));
    *im += MAGMA_Z_IMAG(MAGMA_Z_MUL(a, b));
}

/* The transpose of step_down. */
MB_ALWAYS_INLINE void step_back(const mb_zhetrs_state *s, int64_t k, int64_t first, int width)
{
    const magma_uplo_t uplo = s->f.uplo;
    const mb_zhetrs_column c = s->columns[k];
    const mb_zmatrix B = mb_zmatrix_columns(s->B, first, width);
    const mb_zelement *const a = below(uplo, &s->f.A, c.from, k);
    const mb_zelement *const b = B.data + (uplo == MagmaLower ? c.from + 1 : 0);
    const bool hermitian = s->f.hermitian;
    magma_zreal_t re0 = 0, re1 = 0, re2 = 0, re3 = 0, im0 = 0, im1 = 0, im2 = 0, im3 = 0;
#pragma omp simd reduction(+ : re0, re1, re2, re3, im0, im1, im2, im3)
    for (int64_t i = 0; i < B.m - c.from - 1; i++) {
        const magmaDoubleComplex l = mb_zldl_mirrored(hermitian, a[i]);
        add_product(l, b[i], &re0, &im0);
        if (width == TOGETHER) {
            add_product(l, b[i + B.ld], &re1, &im1);
            add_product(l, b[i + 2 * B.ld], &re2, &im2);
            add_product(l, b[i + 3 * B.ld], &re3, &im3);
        }
    }
    const magmaDoubleComplex sums[TOGETHER] = {MAGMA_Z_MAKE(re0, im0), MAGMA_Z_MAKE(re1, im1),
                                               MAGMA_Z_MAKE(re2, im2), MAGMA_Z_MAKE(re3, im3)};
    mb_zelement *const row = B.data + mb_zldl_stored(uplo, B.m, k);
    for (int j = 0; j < width; j++)
        row[j * B.ld] = MAGMA_Z_SUB(row[j * B.ld], sums[j]);
    for (int j = 0; j < width; j++)
        exchange(uplo, c, &B, 0, j);
}

MB_VECTORIZED static void substitute(const mb_zhetrs_state *s)
{
    const int64_t n = s->B.m, whole = s->B.n / TOGETHER * TOGETHER;
    const int64_t back = MAGMA_Z_IS_COMPLEX ? 0 : whole; /* complex sums are faster one by one */
    for (int64_t k = 0; k < n; k++) {
        for (int64_t j = 0; j < whole; j += TOGETHER)
            step_down(s, k, j, TOGETHER);
        for (int64_t j = whole; j < s->B.n; j++)
            step_down(s, k, j, 1);
    }
    divide(s);
    for (int64_t k = n - 1; k >= 0; k--) {
        for (int64_t j = 0; j < back; j += TOGETHER)
            step_back(s, k, j, TOGETHER);
        for (int64_t j = back; j < s->B.n; j++)
            step_back(s, k, j, 1);
    }
}

bool mb_zhetrs_few_host(mb_call *call, const mb_zhetrs_state *s)
{
    enum { MOST_COLUMNS = 12, SMALL_ORDER = 24 };
    if (s->B.n > MOST_COLUMNS && s->B.m > SMALL_ORDER)
        return false;
    if (!mb_is_idle(call))
        substitute(s);
    return true;
}
