/* @precisions normal z -> s d c */
#include "qr/zgeqp3.h"

#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "qr/zqr.h"

/* y = alpha op(A) x + beta y. OpenBLAS may read one element past the end of x. */
static void multiply(enum CBLAS_TRANSPOSE trans, magmaDoubleComplex alpha, mb_zmatrix A,
                     const mb_zelement *x, magmaDoubleComplex beta, mb_zelement *y)
{
    if (A.m > 0 && A.n > 0)
        cblas_zgemv(CblasColMajor, trans, (blasint)A.m, (blasint)A.n, MB_BLAS_SCALAR(alpha), A.data,
                    (blasint)A.ld, x, 1, MB_BLAS_SCALAR(beta), y, 1);
}

static void measure(mb_call *call, const mb_zgeqp3_state *s, int64_t top, int64_t c)
{
    mb_dznrm2_host(call, mb_zmatrix_column(mb_zmatrix_from(s->of.A, top, 0), c), &s->norms[c].now);
    s->norms[c].measured = s->norms[c].now;
}

/* Applies the panel's reflectors before k to column c. */
static void update_column(const mb_zgeqp3_state *s, int64_t first, int64_t k, int64_t c)
{
    const mb_zmatrix A = s->of.A;
    magmaDoubleComplex weights[MB_GEQP3_PANEL + 1] = {0};
    for (int64_t l = 0; l < k - first; l++) {
        weights[l] = s->F.data[c + l * s->F.ld];
        s->F.data[c + l * s->F.ld] = MAGMA_Z_ZERO;
    }
    multiply(CblasNoTrans, MAGMA_Z_NEG_ONE, mb_zmatrix_block(A, k, first, A.m - k, k - first),
             weights, MAGMA_Z_ONE, A.data + k + c * A.ld);
}

static int64_t pivot_from(const mb_zgeqp3_state *s, int64_t k)
{
    int64_t p = k;
    for (int64_t c = k + 1; c < s->of.A.n; c++)
        if (mb_zgeqp3_is_larger(s->norms[c].now, s->scales[c], s->norms[p].now, s->scales[p]))
            p = c;
    return p;
}

static void swap_columns(mb_call *call, const mb_zgeqp3_state *s, int64_t first, int64_t k,
                         int64_t p)
{
    mb_zswap_host(call, mb_zmatrix_column(s->of.A, k), mb_zmatrix_column(s->of.A, p));
    mb_zswap_host(call, mb_zvector_of(s->F.data + k, k - first, s->F.ld),
                  mb_zvector_of(s->F.data + p, k - first, s->F.ld));
    mb_zgeqp3_swap_records(s->of.jpvt.data, s->scales, k, p);
    s->norms[p] = s->norms[k];
}

/* Gives F its column for reflector k, and R its row. */
static void reflect_row(mb_call *call, const mb_zgeqp3_state *s, int64_t first, int64_t k)
{
    const mb_zmatrix A = s->of.A, F = mb_zmatrix_block(s->F, k + 1, 0, A.n - k - 1, k - first);
    mb_zelement *const v = s->x.data, *const dots = s->dots.data, *const row = A.data + k,
                       *const f = F.data + F.n * F.ld;
    v[0] = MAGMA_Z_ONE;
    memcpy(v + 1, row + 1 + k * A.ld, (size_t)(A.m - k - 1) * sizeof *v);
    memset(dots + first, 0, (size_t)(A.n - first) * sizeof *dots);
    multiply(CblasConjTrans, s->of.tau.data[k], mb_zmatrix_from(A, k, first), v, MAGMA_Z_ONE,
             dots + first);
    magmaDoubleComplex weights[MB_GEQP3_PANEL + 1] = {0};
    for (int64_t l = 0; l < F.n; l++)
        weights[l] = MAGMA_Z_CONJ(dots[first + l]);
    for (int64_t c = 0; c < F.m; c++)
        f[c] = MAGMA_Z_CONJ(dots[k + 1 + c]);
    multiply(CblasNoTrans, MAGMA_Z_NEG_ONE, F, weights, MAGMA_Z_ONE, f);

    for (int64_t l = 0; l < F.n; l++)
        weights[l] = row[(first + l) * A.ld];
    memcpy(dots, f, (size_t)F.m * sizeof *f);
    multiply(CblasNoTrans, MAGMA_Z_ONE, F, weights, MAGMA_Z_ONE, dots);
    for (int64_t c = k + 1; c < A.n; c++)
        row[c * A.ld] = dots[c - k - 1] = MAGMA_Z_SUB(row[c * A.ld], dots[c - k - 1]);
    for (int64_t c = k + 1; c < A.n && k + 1 < A.m; c++)
        if (!mb_zgeqp3_downdate(&s->norms[c], dots[c - k - 1])) {
            update_column(s, first, k + 1, c);
            measure(call, s, k + 1, c);
        }
}

void mb_zgeqp3_panel_host(mb_call *call, const mb_zgeqp3_state *s, int64_t first, int64_t count)
{
    const mb_zmatrix A = s->of.A;
    if (!mb_blas_takes(call, mb_blas_holds(A.ld) && mb_blas_holds(s->F.ld)))
        return;
    for (int64_t c = 0; first == 0 && c < A.n; c++) {
        s->of.jpvt.data[c] = (magma_int_t)(c + 1);
        if (count > 0)
            measure(call, s, 0, c);
    }
    for (int64_t k = first; k < first + count; k++) {
        const int64_t p = k < s->of.fixed ? k : pivot_from(s, k);
        if (p != k)
            swap_columns(call, s, first, k, p);
        update_column(s, first, k, k);
        mb_zelement *const diagonal = A.data + k + k * A.ld;
        mb_zlarfg_host(call, diagonal, mb_zvector_of(diagonal + 1, A.m - k - 1, 1),
                       s->of.tau.data + k);
        if (k + 1 < A.n)
            reflect_row(call, s, first, k);
    }
}
