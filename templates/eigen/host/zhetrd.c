/* LAPACK's hetrd only gets a copy of the tail, at a safe scale and with room after it: its larfg
 * overflows before it has to, and OpenBLAS's complex products read past the end of a vector.
 * @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zblas.h"
#include "eigen/zheevd.h"
#include "host/lapack.h"
#include "matvec/zmatvec.h"
#include "qr/zqr.h"
#include "tuning.h"

enum { PAIRS = 32, TAIL = 256 };

void mb_zhetrd_plan_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    const int64_t tail = mb_min(TAIL, mb_tuned(MB_HETRD_TAIL_N, mb_call_arch(call)));
    *plan = (mb_zhetrd_plan){.tail = mb_min(a->n, tail), .pairs = PAIRS};
}

/* y loses the product of the panel's pairs P with x. Each v meets the element of x that belongs to
 * its w, and each w that of its v. */
static void subtract(mb_call *call, mb_zmatrix P, const magmaDoubleComplex *x, int64_t incx,
                     bool conjugate_x, mb_zvector y)
{
    magmaDoubleComplex swapped[2 * PAIRS];
    for (int64_t c = 0; c < P.n; c++)
        swapped[c] = conjugate_x ? MAGMA_Z_CONJ(x[(c ^ 1) * incx]) : x[(c ^ 1) * incx];
    mb_zgemv(call, &(mb_zgemv_args){.trans = MagmaNoTrans,
                                    .alpha = MAGMA_Z_NEG_ONE,
                                    .beta = MAGMA_Z_ONE,
                                    .A = P,
                                    .x = mb_zvector_of(swapped, P.n, 1),
                                    .y = y,
                                    .z = y});
}

static void take_diagonal(const mb_zhetrd_args *a, int64_t k)
{
    mb_zelement *element = mb_zhetrd_element(a, k, k);
    a->d[mb_zhetrd_place(a, k)] = MAGMA_Z_REAL(*element);
    *element = MAGMA_Z_MAKE(MAGMA_Z_REAL(*element), 0);
}

/* Brings column k up to date, and takes its elements of T and its v. */
static void make_v(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix columns, int64_t k, int pair)
{
    const int64_t place = mb_zhetrd_place(a, k), pivot = mb_zhetrd_place(a, k + 1);
    const int64_t top = mb_zhetrd_rest(a, k + 2), length = a->n - k - 2,
                  step = mb_zhetrd_step_place(a, k);
    mb_zelement *column = a->A + place * a->lda, *v = mb_zmatrix_column(columns, 2 * pair).data;
    take_diagonal(a, k);
    subtract(call, mb_zhetrd_rows(a, mb_zmatrix_columns(columns, 0, 2 * pair), k),
             columns.data + place, columns.ld, true,
             mb_zvector_of(column + mb_zhetrd_rest(a, k), a->n - k, 1));
    take_diagonal(a, k);
    mb_zlarfg_host(call, column + pivot, mb_zvector_of(column + top, length, 1), a->tau + step);
    a->e[step] = MAGMA_Z_REAL(column[pivot]);
    v[pivot] = MAGMA_Z_ONE;
    for (int64_t i = top; i < top + length; i++)
        v[i] = column[i];
}

/* w = p - (tau p^H v / 2) v, where p = tau A v for the A that has lost the earlier pairs. */
static void finish_w(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix columns, int64_t k,
                     int pair)
{
    const mb_zmatrix rows = mb_zhetrd_rows(a, columns, k + 1),
                     P = mb_zmatrix_columns(rows, 0, 2 * pair);
    const mb_zvector v = mb_zmatrix_column(rows, P.n), w = mb_zmatrix_column(rows, P.n + 1);
    magmaDoubleComplex products[2 * PAIRS] = {0};
    const mb_zvector with_v = mb_zvector_of(products, P.n, 1);
    mb_zgemv(call, &(mb_zgemv_args){.trans = MagmaConjTrans,
                                    .alpha = MAGMA_Z_ONE,
                                    .A = P,
                                    .x = v,
                                    .y = with_v,
                                    .z = with_v});
    subtract(call, P, products, 1, false, w);
    const magmaDoubleComplex tau = a->tau[mb_zhetrd_step_place(a, k)],
                             half = MAGMA_Z_MUL(MAGMA_Z_NEG_HALF, tau);
    /* In double, the roundings of equal terms would add up to several times LAPACK's error. */
    long double share = 0;
    for (int64_t i = 0; i < w.n; i++) {
        /* A step that does nothing must not spread an infinity. */
        w.data[i] = MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO) ? tau : MAGMA_Z_MUL(tau, w.data[i]);
        share += MAGMA_Z_REAL(MAGMA_Z_MUL(MAGMA_Z_CONJ(w.data[i]), MAGMA_Z_MUL(half, v.data[i])));
    }
    for (int64_t i = 0; i < w.n; i++)
        w.data[i] = MAGMA_Z_ADD(w.data[i], MAGMA_Z_MUL(MAGMA_Z_MAKE((double)share, 0), v.data[i]));
}

void mb_zhetrd_step_host(mb_call *call, const mb_zhetrd_args *a, const mb_zhetrd_panel *panel,
                         int pair, mb_zhetrd_plan *plan)
{
    (void)plan;
    if (pair > 0)
        finish_w(call, a, panel->columns, panel->first + pair - 1, pair - 1);
    if (pair < panel->pairs)
        make_v(call, a, panel->columns, panel->first + pair, pair);
}

void mb_zhetrd_tail_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    MB_SCOPE(call);
    const int64_t n = plan->tail, top = mb_zhetrd_rest(a, a->n - n);
    const mb_zmatrix tail =
        mb_zmatrix_block(mb_zmatrix_of(a->A, a->n, a->n, a->lda), top, top, n, n);
    /* After the copy come a spare column, tau, and LAPACK's workspace. */
    const mb_zmatrix room = mb_zmatrix_scratch(call, n + 1, n + PAIRS + 4),
                     copy = mb_zmatrix_block(room, 0, 0, n, n);
    magmaDoubleComplex *tau = mb_zmatrix_column(room, n + 1).data;
    if (call->status)
        return;
    mb_zheevd_scaling scaling;
    mb_zlacpy(call, a->uplo, tail, copy);
    mb_zheevd_scale_host(call, a->uplo, copy, &scaling);
    if (isnan(scaling.unit))
        mb_zlacpy(call, a->uplo, tail, copy);
    const double unit = isnan(scaling.unit) ? 1 : scaling.unit;
    magma_zreal_t *d = a->d + top, *e = n > 1 ? a->e + top : NULL;
    LAPACKE_zhetrd_work(LAPACK_COL_MAJOR, a->uplo == MagmaLower ? 'L' : 'U', (lapack_int)n,
                        copy.data, (lapack_int)copy.ld, d, e, tau, tau + room.ld,
                        (lapack_int)n * PAIRS);
    mb_zlacpy(call, a->uplo, copy, tail);
    for (int64_t i = 0; i < n; i++) {
        d[i] = (magma_zreal_t)(d[i] * unit);
        tail.data[i + i * tail.ld] = MAGMA_Z_MAKE(d[i], 0);
    }
    for (int64_t i = 0; i < n - 1; i++) {
        e[i] = (magma_zreal_t)(e[i] * unit);
        tail.data[i + i * tail.ld + (a->uplo == MagmaLower ? 1 : tail.ld)] = MAGMA_Z_MAKE(e[i], 0);
        a->tau[top + i] = tau[i];
    }
}
