/* Single reflectors whose result is known without a reference.
 * @precisions normal z -> s d c */
#include "unit/zvalues.h"

static magmaDoubleComplex fetch(magma_queue_t queue, const magmaDoubleComplex *memory)
{
    magmaDoubleComplex value = MAGMA_Z_ZERO;
    magma_zgetvector(1, memory, 1, &value, 1, queue);
    return value;
}

static void test_backward_vector(magma_side_t side, magma_queue_t queue)
{
    const magma_int_t m = side == MagmaLeft ? 3 : 1;
    magmaDoubleComplex *v = upload(queue, VALUES(V(0, 0), V(2, 0), V(1, 0), V(0.4, 0))),
                       *C = upload(queue, VALUES(V(1, 0), V(1, 0), V(1, 0)));
    EXPECT(magmablas_zlarf(side, m, 3 / m, v, -1, v + 3, C, m, queue) == 0);
    EXPECT(holds_within(8, queue, C, VALUES(V(-0.2, 0), V(-1.4, 0), V(1, 0))));
    magma_free(v);
    magma_free(C);
}

/* With v = (1, 1) and tau = 2 + i, a column of ones becomes 1 - 2 conj(tau), if updated once. */
static void test_each_column_once(bool one_block, magma_int_t n, magma_queue_t queue)
{
    magmaDoubleComplex *v = upload(queue, VALUES(MAGMA_Z_NAN, V(1, 0), V(2, 1))), *C = NULL;
    REQUIRE(magma_zmalloc(&C, 2 * (size_t)n) == MAGMA_SUCCESS);
    magmablas_zlaset(MagmaFull, 2, n, MAGMA_Z_ONE, MAGMA_Z_ONE, C, 2, queue);
    EXPECT((one_block ? magma_zlarf_sm(2, n, v, v + 2, C, 2, queue)
                      : magma_zlarf_gpu(2, n, v, v + 2, C, 2, queue)) == 0);
    bool right = true;
    for (magma_int_t j = 0; j < n; j++)
        right = right && holds(queue, C + 2 * j, VALUES(V(-3, 2), V(-3, 2)));
    report(right, "%s, n = %d", one_block ? "larf_sm" : "larf_gpu", (int)n);
    magma_free(v);
    magma_free(C);
}

static void test_tau_of_zero(magma_queue_t queue)
{
    magmaDoubleComplex *v = upload(queue, VALUES(MAGMA_Z_NAN, MAGMA_Z_NAN, MAGMA_Z_ZERO)),
                       *C = upload(queue, VALUES(V(INFINITY, 0), V(2, 3)));
    EXPECT(magma_zlarf_gpu(2, 1, v, v + 2, C, 2, queue) == 0);
    EXPECT(magma_zlarf_sm(2, 1, v, v + 2, C, 2, queue) == 0);
    EXPECT(magmablas_zlarf(MagmaLeft, 2, 1, v, 1, v + 2, C, 2, queue) == 0);
    EXPECT(magmablas_zlarf(MagmaRight, 1, 2, v, 1, v + 2, C, 1, queue) == 0);
    EXPECT(holds(queue, C, VALUES(V(INFINITY, 0), V(2, 3))));
    magma_free(v);
    magma_free(C);
}

/* A 2 x 1 factorization is a larfg too. The array holds alpha, x and tau. */
static magmaDoubleComplex *reflect(bool by_qr, magmaDoubleComplex alpha, magmaDoubleComplex x,
                                   magma_queue_t queue)
{
    magmaDoubleComplex *a = upload(queue, VALUES(alpha, x, V(7, 7)));
    EXPECT((by_qr ? magmablas_zgeqrf(2, 1, a, 2, a + 2, queue)
                  : magmablas_zlarfg(2, a, a + 1, 1, a + 2, queue)) == 0);
    return a;
}

static void test_three_four_five(bool by_qr, double unit, magma_queue_t queue)
{
    magmaDoubleComplex *a = reflect(by_qr, V(3 * unit, 0), V(4 * unit, 0), queue);
    report(holds_within(4, queue, a, VALUES(V(-5 * unit, 0), V(0.5, 0), V(1.6, 0))),
           "%s of (3, 4) * %g", by_qr ? "geqrf" : "larfg", unit);
    magma_free(a);
}

static void test_range(bool by_qr, magma_queue_t queue)
{
    const double small = DBL_MANT_DIG > 24 ? 1e-200 : 1e-30, least = (double)DBL_MIN * DBL_EPSILON;
    /* At the last, alpha - beta overflows although beta does not. */
    const double units[] = {1, -1, small, 1 / small, DBL_MIN, least, DBL_MAX / 5.5};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        test_three_four_five(by_qr, units[i], queue);

    /* An x whose square vanishes beside alpha's is still not zero. */
    magmaDoubleComplex *a = reflect(by_qr, V(1, 0), V(small, 0), queue);
    EXPECT(holds_within(4, queue, a, VALUES(V(-1, 0), V(small / 2, 0), V(2, 0))));
    magma_free(a);
    a = reflect(by_qr, V(-3, 0), V(0, 0), queue);
    EXPECT(holds(queue, a, VALUES(V(-3, 0), V(0, 0), V(0, 0))));
    magma_free(a);
#if MAGMA_Z_IS_COMPLEX
    a = reflect(by_qr, V(3, 4), V(0, 0), queue);
    EXPECT(holds_within(4, queue, a, VALUES(V(-5, 0), V(0, 0), V(1.6, 0.8))));
    magma_free(a);
#endif
}

static void test_not_finite(bool by_qr, magmaDoubleComplex alpha, magmaDoubleComplex x,
                            magma_queue_t queue)
{
    magmaDoubleComplex *a = reflect(by_qr, alpha, x, queue);
    EXPECT(!isfinite(MAGMA_Z_ABS1(fetch(queue, a))));
    magma_free(a);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_backward_vector(MagmaLeft, queue);
    test_backward_vector(MagmaRight, queue);
    test_tau_of_zero(queue);
    for (int form = 0; form < 2; form++) {
        test_each_column_once(form, 18, queue);
        test_each_column_once(form, 1100, queue);
        test_range(form, queue);
        test_not_finite(form, MAGMA_Z_ONE, V(INFINITY, 0), queue);
        test_not_finite(form, MAGMA_Z_ONE, MAGMA_Z_NAN, queue);
        test_not_finite(form, V(INFINITY, 0), MAGMA_Z_ONE, queue);
        test_not_finite(form, MAGMA_Z_NAN, MAGMA_Z_ONE, queue);
    }
    return report_finish(queue);
}
