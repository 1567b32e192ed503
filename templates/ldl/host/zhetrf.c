/* Rows and columns count as they are stored, so that each loop goes up a column in either triangle.
 * @precisions normal z -> s d c */
#include <tgmath.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "ldl/zldl_pivot.h"

enum { MOST_RANK = 64, SHORT_COLUMN = 40 };

typedef struct {
    const mb_zldl *f;
    magma_int_t *info;
    magma_zreal_t scale;
    mb_zmatrix L, W;
    int64_t top, end; /* the rows that are left */
    int64_t count;    /* the columns that it has eliminated */
} panel;

MB_ALWAYS_INLINE void measure(magma_zreal_t part, magma_zreal_t *largest, magma_zreal_t *least)
{
    const magma_zreal_t size = fabs(part), nonzero = size == 0 ? DBL_MAX : size;
    *largest = size > *largest ? size : *largest;
    *least = nonzero < *least ? nonzero : *least;
}

/* Scales A, and returns the scale. The lanes are joined only once, since columns can be short. */
MB_VECTORIZED static magma_zreal_t make_room(const mb_zldl *f)
{
    enum { LANES = 64, PARTS = 1 + MAGMA_Z_IS_COMPLEX };
    const mb_zmatrix A = f->A;
    const bool lower = f->uplo == MagmaLower;
    const int lanes = (int)mb_min(PARTS * A.n, LANES);
    magma_zreal_t largest[LANES], least[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        largest[lane] = 0;
        least[lane] = DBL_MAX;
    }
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    for (int64_t j = 0; j < A.n; j++) {
        const magma_zreal_t *parts =
            (const magma_zreal_t *)(A.data + (lower ? j + 1 : 0) + j * A.ld);
        for (int64_t left = PARTS * (lower ? A.n - j - 1 : j); left > 0; left -= LANES) {
            const int64_t count = mb_min(left, LANES);
#pragma omp simd
            for (int64_t lane = 0; lane < count; lane++)
                measure(parts[lane], largest + lane, least + lane);
            parts += count;
        }
        sizes = mb_zheadroom_joined(
            sizes, mb_zheadroom_sizes_of(mb_zldl_diagonal(f->hermitian, A.data[j + j * A.ld])));
    }
    for (int lane = 0; lane < lanes; lane++)
        sizes = mb_zheadroom_joined(sizes, (mb_zheadroom_sizes){largest[lane], least[lane]});
    const magma_zreal_t scale = mb_zldl_scale(sizes, A.n);
    for (int64_t j = 0; j < A.n && scale != 1; j++)
        for (int64_t i = mb_rows_begin(f->uplo, A.n, j); i < mb_rows_end(f->uplo, A.n, j); i++)
            A.data[i + j * A.ld] = mb_zheadroom_times(A.data[i + j * A.ld], scale);
    return scale;
}

MB_ALWAYS_INLINE magma_zreal_t larger(magma_zreal_t size, magmaDoubleComplex a)
{
    return MAGMA_Z_ABS1(a) > size ? MAGMA_Z_ABS1(a) : size;
}

/* Sets x to column j, less the panel's products so far. Returns the largest size beside its
 * diagonal. */
MB_VECTORIZED static magma_zreal_t look_at(const panel *p, int64_t j, mb_zelement *x)
{
    const mb_zmatrix A = p->f->A;
    const bool lower = p->f->uplo == MagmaLower, hermitian = p->f->hermitian;
    const int64_t top = p->top, end = p->end, down = lower ? j : top;
    memcpy(x + down, A.data + down + j * A.ld, (size_t)((lower ? end : j + 1) - down) * sizeof *x);
    for (int64_t i = lower ? top : j + 1; i < (lower ? j : end); i++)
        x[i] = mb_zldl_mirrored(hermitian, A.data[j + i * A.ld]);
    if (p->count > 0) {
        const magmaDoubleComplex minus_one = MAGMA_Z_NEG_ONE, one = MAGMA_Z_ONE;
        magmaDoubleComplex row[MOST_RANK + 4]; /* OpenBLAS may read past its end */
        for (int64_t l = 0; l < p->count; l++)
            row[l] = mb_zldl_mirrored(hermitian, p->W.data[j + l * p->W.ld]);
        cblas_zgemv(CblasColMajor, CblasNoTrans, (blasint)(end - top), (blasint)p->count,
                    MB_BLAS_SCALAR(minus_one), p->L.data + top, (blasint)p->L.ld, row, 1,
                    MB_BLAS_SCALAR(one), x + top, 1);
    }
    const magmaDoubleComplex diagonal = mb_zldl_diagonal(hermitian, x[j]);
    magma_zreal_t largest = 0;
    x[j] = MAGMA_Z_ZERO;
    if (end - top < SHORT_COLUMN) {
        for (int64_t i = top; i < end; i++)
            largest = larger(largest, x[i]);
    } else {
#pragma omp simd reduction(max : largest)
        for (int64_t i = top; i < end; i++)
            largest = larger(largest, x[i]);
    }
    x[j] = diagonal;
    return largest;
}

static void swap_rows(mb_zmatrix X, int64_t columns, int64_t from, int64_t to)
{
    for (mb_zelement *x = X.data; x < X.data + columns * X.ld; x += X.ld) {
        const magmaDoubleComplex kept = x[from];
        x[from] = x[to];
        x[to] = kept;
    }
}

/* A's column at `to` is in W by now, so that at `from` only has to take its place. */
static void swap(const panel *p, int order, int64_t from, int64_t to)
{
    const mb_zmatrix A = p->f->A;
    const mb_zelement *const x = A.data + from * A.ld;
    const int64_t top = from < to ? to : 0, end = from < to ? A.n : to;
    memcpy(A.data + top + to * A.ld, x + top, (size_t)(end - top) * sizeof *x);
    for (int64_t i = mb_min(from, to) + 1; i < mb_max(from, to); i++)
        A.data[to + i * A.ld] = mb_zldl_mirrored(p->f->hermitian, x[i]);
    A.data[to + to * A.ld] = x[from];
    swap_rows(p->L, p->count, from, to);
    swap_rows(p->W, p->count + order, from, to);
}

/* Makes the columns of D and L from k to `last`, out of W's next ones. */
MB_VECTORIZED static void eliminate(const panel *p, int64_t k, int64_t last)
{
    const mb_zmatrix A = p->f->A;
    const int64_t top = p->top, end = p->end, ldl = p->L.ld;
    const mb_zelement *const w = p->W.data + p->count * p->W.ld, *const v = w + p->W.ld;
    mb_zelement *const L = p->L.data + p->count * ldl, *const x = A.data + k * A.ld;
    x[k] = mb_zldl_unscaled(w[k], p->scale);
    if (last == k) {
        const mb_zdivisor d = mb_zdivisor_of_pivot(w[k]);
#pragma omp simd
        for (int64_t i = top; i < end; i++)
            L[i] = mb_zdivisor_apply(w[i], d);
    } else { /* a row is divided from the right, so by the transposed block */
        const mb_zldl_block d =
            mb_zldl_block_of(w[k], w[last], mb_zldl_mirrored(p->f->hermitian, w[last]), v[last]);
#pragma GCC ivdep
        for (int64_t i = top; i < end; i++) {
            magmaDoubleComplex pair[2] = {w[i], v[i]};
            mb_zldl_divide(&d, pair);
            L[i] = pair[0];
            L[i + ldl] = pair[1];
        }
        x[last] = mb_zldl_unscaled(w[last], p->scale);
        A.data[last + last * A.ld] = mb_zldl_unscaled(v[last], p->scale);
        memcpy(A.data + top + last * A.ld, L + top + ldl, (size_t)(end - top) * sizeof *L);
    }
    memcpy(x + top, L + top, (size_t)(end - top) * sizeof *L);
}

static void take_pivot(panel *p)
{
    const mb_zldl *f = p->f;
    const bool lower = f->uplo == MagmaLower;
    const int64_t k = lower ? p->top : p->end - 1, n = f->A.n;
    mb_zelement *const w = p->W.data + p->count * p->W.ld, *const v = w + p->W.ld;
    const magma_zreal_t largest = look_at(p, k, w);
    mb_zldl_choice choice = MB_LDL_FIRST;
    int64_t to = k;
    if (!mb_zldl_is_large(w[k], MAGMA_Z_MAKE(largest, 0))) {
        int64_t row = p->top;
        while (MAGMA_Z_ABS1(w[row]) != largest)
            row++;
        const magma_zreal_t in_row = look_at(p, row, v);
        choice = mb_zldl_choose(w[k], w[row], v[row], MAGMA_Z_MAKE(in_row, 0));
        to = choice == MB_LDL_FIRST ? k : row;
    }
    if (choice == MB_LDL_OTHER)
        memcpy(w + p->top, v + p->top, (size_t)(p->end - p->top) * sizeof *w);
    const int order = choice == MB_LDL_BOTH ? 2 : 1;
    const int64_t last = lower ? k + order - 1 : k - order + 1;
    if (to != last)
        swap(p, order, last, to);
    mb_zldl_record(f, 0, mb_zldl_stored(f->uplo, n, k), order, mb_zldl_stored(f->uplo, n, to),
                   order == 1 ? w[k] : v[last], p->info);
    p->top += lower ? order : 0;
    p->end -= lower ? 0 : order;
    eliminate(p, k, last);
    p->count += order;
}

/* Halves the triangle around a product, down to squares that fit in a buffer. */
static void update(mb_call *call, const mb_zldl *f, mb_zmatrix L, mb_zmatrix W, mb_zmatrix C)
{
    enum { SIDE = 32 };
    const magma_trans_t trans = f->hermitian ? MagmaConjTrans : MagmaTrans;
    const int64_t n = C.n, half = mb_roundup(n / 2, SIDE);
    if (n <= SIDE) {
        magmaDoubleComplex square[SIDE * SIDE];
        mb_zmatmul_host(call, MagmaNoTrans, trans, MAGMA_Z_ONE, L, W, MAGMA_Z_ZERO,
                        mb_zmatrix_of(square, n, n, n));
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = mb_rows_begin(f->uplo, n, j); i < mb_rows_end(f->uplo, n, j); i++)
                C.data[i + j * C.ld] = MAGMA_Z_SUB(C.data[i + j * C.ld], square[i + j * n]);
        return;
    }
    const mb_zmatrix Ls[] = {mb_zmatrix_lines(L, true, 0, half), mb_zmatrix_from(L, half, 0)},
                     Ws[] = {mb_zmatrix_lines(W, true, 0, half), mb_zmatrix_from(W, half, 0)};
    update(call, f, Ls[0], Ws[0], mb_zmatrix_block(C, 0, 0, half, half));
    mb_zmatmul_host(call, MagmaNoTrans, trans, MAGMA_Z_NEG_ONE, Ls[f->uplo == MagmaLower],
                    Ws[f->uplo == MagmaUpper], MAGMA_Z_ONE, mb_zmatrix_between(C, f->uplo, half));
    update(call, f, Ls[1], Ws[1], mb_zmatrix_from(C, half, half));
}

void mb_zhetrf_host(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    enum { WIDE_ORDER = 1024 }; /* wider panels have longer steps, but fewer passes over the rest */
    const int64_t n = f->A.n, rank = mb_min(n >= WIDE_ORDER ? MOST_RANK : MOST_RANK / 2, n + 1);
    panel p = {.f = f, .info = info, .end = n};
    p.L = mb_zmatrix_scratch(call, n, rank);
    p.W = mb_zmatrix_scratch(call, n, rank);
    if (mb_is_idle(call))
        return;
    p.scale = make_room(f);
    while (p.top < p.end && !call->status) {
        for (p.count = 0; p.count < rank - 1 && p.top < p.end;)
            take_pivot(&p);
        const int64_t left = p.end - p.top;
        if (left > 0)
            update(call, f, mb_zmatrix_block(p.L, p.top, 0, left, p.count),
                   mb_zmatrix_block(p.W, p.top, 0, left, p.count),
                   mb_zmatrix_block(f->A, p.top, p.top, left, left));
    }
}
