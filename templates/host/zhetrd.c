/* LAPACK's hetrd would bring in its larfg, which overflows before it has to, and OpenBLAS's complex
 * products, which read past the end of a vector.
 * @precisions normal z -> s d c */
#include "api/zhetrd.h"

#include "api/zgemv.h"
#include "api/zlarfg.h"

enum { PAIRS = 32 };

typedef struct {
    const mb_zhetrd_args *a;
    magmaDoubleComplex *panel;
    int64_t ld;
    magma_queue_t queue;
} reduction;

/* y loses the product of the panel's first `pairs` pairs with x, in the rows from k on. Each v
 * meets the element of x that belongs to its w, and each w that of its v. */
static magma_int_t subtract(const reduction *r, int64_t k, int64_t pairs,
                            const magmaDoubleComplex *x, int64_t incx, bool conjugate_x,
                            magmaDoubleComplex *y)
{
    const int64_t top = mb_zhetrd_rest(r->a, k);
    magmaDoubleComplex swapped[2 * PAIRS];
    for (int64_t c = 0; c < 2 * pairs; c++)
        swapped[c] = conjugate_x ? MAGMA_Z_CONJ(x[(c ^ 1) * incx]) : x[(c ^ 1) * incx];
    const mb_zgemv_args args = {
        MagmaNoTrans, r->a->n - k, 2 * pairs, MAGMA_Z_NEG_ONE, r->panel + top, r->ld, swapped, 1,
        MAGMA_Z_ONE,  y + top,     1,         y + top,         .incz = 1};
    return pairs > 0 ? mb_zgemv_run(&args, r->queue) : MAGMA_SUCCESS;
}

/* Brings column k up to date, and takes its elements of T and its v. */
static magma_int_t make_v(const reduction *r, int64_t k, int64_t pair)
{
    const mb_zhetrd_args *a = r->a;
    const int64_t place = mb_zhetrd_place(a, k);
    magmaDoubleComplex *column = a->A + place * a->lda, *v = r->panel + 2 * pair * r->ld;
    column[place] = MAGMA_Z_MAKE(MAGMA_Z_REAL(column[place]), 0);
    magma_int_t status = subtract(r, k, pair, r->panel + place, r->ld, true, column);
    a->d[place] = MAGMA_Z_REAL(column[place]);
    column[place] = MAGMA_Z_MAKE(a->d[place], 0);
    if (status || k == a->n - 1)
        return status;
    const int64_t pivot = mb_zhetrd_place(a, k + 1), top = mb_zhetrd_rest(a, k + 2),
                  step = mb_zhetrd_step_place(a, k);
    status = mb_zlarfg_host(a->n - k - 1, column + pivot, column + top, 1, a->tau + step, r->queue);
    a->e[step] = MAGMA_Z_REAL(column[pivot]);
    v[pivot] = MAGMA_Z_ONE;
    for (int64_t i = top; i < top + a->n - k - 2; i++)
        v[i] = column[i];
    return status;
}

/* w = p - (tau p^H v / 2) v, where p = tau A v for the A that has lost the earlier pairs. */
static magma_int_t make_w(const reduction *r, int64_t k, int64_t pair)
{
    const mb_zhetrd_args *a = r->a;
    const int64_t top = mb_zhetrd_rest(a, k + 1), rows = a->n - k - 1;
    magmaDoubleComplex *v = r->panel + 2 * pair * r->ld, *w = v + r->ld, products[2 * PAIRS];
    const mb_zsymv_args product = mb_zhetrd_product(a, k + 1, v, w);
    const mb_zgemv_args with_panel = {
        MagmaConjTrans, rows,     2 * pair, MAGMA_Z_ONE, r->panel + top, r->ld, v + top, 1,
        MAGMA_Z_ZERO,   products, 1,        products,    .incz = 1};
    magma_int_t status = mb_zsymv_host(&product, NULL, r->queue);
    if (!status && pair > 0)
        status = mb_zgemv_run(&with_panel, r->queue);
    if (!status)
        status = subtract(r, k + 1, pair, products, 1, false, w);
    if (status)
        return status;
    const magmaDoubleComplex tau = a->tau[mb_zhetrd_step_place(a, k)],
                             half = MAGMA_Z_MUL(MAGMA_Z_NEG_HALF, tau);
    double share = 0;
    for (int64_t i = top; i < top + rows; i++) {
        /* A step that does nothing must not spread an infinity. */
        w[i] = MAGMA_Z_EQUAL(tau, MAGMA_Z_ZERO) ? tau : MAGMA_Z_MUL(tau, w[i]);
        share += MAGMA_Z_REAL(MAGMA_Z_MUL(MAGMA_Z_CONJ(w[i]), MAGMA_Z_MUL(half, v[i])));
    }
    for (int64_t i = top; i < top + rows; i++)
        w[i] = MAGMA_Z_ADD(w[i], MAGMA_Z_MUL(MAGMA_Z_MAKE(share, 0), v[i]));
    return MAGMA_SUCCESS;
}

magma_int_t mb_zhetrd_host(const mb_zhetrd_args *a, magma_queue_t queue)
{
    reduction r = {a, NULL, mb_scratch_aligned(a->n), queue};
    magma_int_t status = mb_scratch_acquire(
        queue, (size_t)(2 * mb_min(PAIRS, a->n) * r.ld) * sizeof *r.panel, (void **)&r.panel);
    if (status)
        return status;
    for (int64_t k = 0; k < a->n && !status; k++) {
        if (k > 0 && k % PAIRS == 0) {
            const mb_zsyr2k_args update = mb_zhetrd_update(a, k, r.panel, r.ld, PAIRS);
            status = mb_zsyr2k_host(&update, queue);
        }
        if (!status)
            status = make_v(&r, k, k % PAIRS);
        if (!status && k < a->n - 1)
            status = make_w(&r, k, k % PAIRS);
    }
    mb_scratch_release(queue, r.panel);
    return status;
}
