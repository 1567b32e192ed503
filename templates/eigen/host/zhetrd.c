/* LAPACK's hetrd takes the tail, with two precautions: its larfg overflows before it has to, and
 * OpenBLAS's complex products read one element past the end of a vector.
 * @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zblas.h"
#include "eigen/zheevd.h"
#include "host/blas.h"
#include "host/lapack.h"
#include "matvec/zmatvec.h"
#include "qr/zqr.h"
#include "tuning.h"

enum { PAIRS = 32, TAIL = 256 };

static bool suits_lapack(const mb_zhetrd_args *a)
{
    return a->negligible && mb_blas_holds(a->lda);
}

/* The rows of an upper triangle are such vectors, so its last column must not be in the tail. */
void mb_zhetrd_plan_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    const int64_t tail = suits_lapack(a)
                             ? mb_max(1, a->n - (MAGMA_Z_IS_COMPLEX && a->uplo == MagmaUpper))
                             : mb_min(TAIL, mb_tuned(MB_HETRD_TAIL_N, mb_call_arch(call)));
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
    mb_zelement *column = a->A + place * a->lda, *v = columns.data + 2 * pair * columns.ld;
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
    const mb_zmatrix P = mb_zhetrd_rows(a, mb_zmatrix_columns(columns, 0, 2 * pair), k + 1);
    mb_zelement *v = columns.data + mb_zhetrd_rest(a, k + 1) + P.n * columns.ld,
                *w = v + columns.ld;
    magmaDoubleComplex products[2 * PAIRS] = {0};
    const mb_zvector with_v = mb_zvector_of(products, P.n, 1);
    mb_zgemv(call, &(mb_zgemv_args){.trans = MagmaConjTrans,
                                    .alpha = MAGMA_Z_ONE,
                                    .A = P,
                                    .x = mb_zvector_of(v, P.m, 1),
                                    .y = with_v,
                                    .z = with_v});
    subtract(call, P, products, 1, false, mb_zvector_of(w, P.m, 1));
    const magmaDoubleComplex tau = a->tau[mb_zhetrd_step_place(a, k)],
                             half = MAGMA_Z_MUL(MAGMA_Z_NEG_HALF, tau);
    /* In double, the roundings of equal terms would add up to several times LAPACK's error. */
    long double share = 0;
    for (int64_t i = 0; i < P.m; i++) {
        /* A step that does nothing must not spread an infinity. */
        w[i] = MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO) ? tau : MAGMA_Z_MUL(tau, w[i]);
        share += MAGMA_Z_REAL(MAGMA_Z_MUL(MAGMA_Z_CONJ(w[i]), MAGMA_Z_MUL(half, v[i])));
    }
    for (int64_t i = 0; i < P.m; i++)
        w[i] = MAGMA_Z_ADD(w[i], MAGMA_Z_MUL(MAGMA_Z_MAKE((double)share, 0), v[i]));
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

/* Reduces T, which is the tail from place `top` on or a copy of it. */
static void reduce_by_lapack(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix T, int64_t top)
{
    MB_SCOPE(call);
    magmaDoubleComplex *tau = mb_scratch(call, (PAIRS + 2) * T.n, sizeof *tau);
    if (call->status)
        return;
    LAPACKE_zhetrd_work(LAPACK_COL_MAJOR, a->uplo == MagmaLower ? 'L' : 'U', (lapack_int)T.n,
                        (void *)T.data, (lapack_int)T.ld, a->d + top, T.n > 1 ? a->e + top : NULL,
                        tau, tau + T.n, (lapack_int)T.n * PAIRS);
    for (int64_t i = 0; i < T.n - 1; i++)
        a->tau[top + i] = tau[i];
}

/* The copy is at a safe scale, and has a spare column after it. */
static void reduce_copy(mb_call *call, const mb_zhetrd_args *a, mb_zmatrix tail, int64_t top)
{
    MB_SCOPE(call);
    const mb_zmatrix copy =
        mb_zmatrix_columns(mb_zmatrix_scratch(call, tail.n, tail.n + 1), 0, tail.n);
    mb_zheevd_scaling scaling = {.unit = 1};
    mb_zlacpy(call, a->uplo, tail, copy);
    if (!call->status)
        mb_zheevd_scale_host(call, a->uplo, copy, &scaling.unit, &scaling.negligible);
    if (isnan(scaling.unit))
        mb_zlacpy(call, a->uplo, tail, copy);
    reduce_by_lapack(call, a, copy, top);
    mb_zlacpy(call, a->uplo, copy, tail);
    const double unit = isnan(scaling.unit) ? 1 : scaling.unit;
    for (int64_t i = 0; i < tail.n && !call->status; i++) {
        mb_zelement *diagonal = tail.data + i + i * tail.ld;
        a->d[top + i] = (magma_zreal_t)(a->d[top + i] * unit);
        *diagonal = MAGMA_Z_MAKE(a->d[top + i], 0);
        if (i == tail.n - 1)
            break;
        a->e[top + i] = (magma_zreal_t)(a->e[top + i] * unit);
        diagonal[a->uplo == MagmaLower ? 1 : tail.ld] = MAGMA_Z_MAKE(a->e[top + i], 0);
    }
}

void mb_zhetrd_tail_host(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    const int64_t n = plan->tail, top = mb_zhetrd_rest(a, a->n - n);
    const mb_zmatrix tail =
        mb_zmatrix_block(mb_zmatrix_of(a->A, a->n, a->n, a->lda), top, top, n, n);
    (suits_lapack(a) ? reduce_by_lapack : reduce_copy)(call, a, tail, top);
}
