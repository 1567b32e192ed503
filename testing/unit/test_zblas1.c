/* The scalar macros and the vector operations.
 * @precisions normal z -> s d c */
#include "unit/zvalues.h"

static void test_macros(void)
{
    const magmaDoubleComplex a = V(3, -4), b = V(2, 1), huge = V(DBL_MAX / 4, DBL_MAX / 4);
    EXPECT(MAGMA_Z_EQUAL(MAGMA_Z_ADD(a, b), V(5, -3)) &&
           MAGMA_Z_EQUAL(MAGMA_Z_SUB(a, b), V(1, -5)));
    EXPECT(MAGMA_Z_EQUAL(MAGMA_Z_MUL(a, b), V(MAGMA_Z_IS_COMPLEX ? 10 : 6, -5)));
    EXPECT(MAGMA_Z_EQUAL(MAGMA_Z_DIV(MAGMA_Z_MUL(a, b), b), a) &&
           MAGMA_Z_EQUAL(MAGMA_Z_DIV(huge, huge), MAGMA_Z_ONE));
    EXPECT(MAGMA_Z_ABS(a) == (MAGMA_Z_IS_COMPLEX ? 5 : 3) &&
           MAGMA_Z_ABS1(a) == (MAGMA_Z_IS_COMPLEX ? 7 : 3));
    EXPECT(MAGMA_Z_EQUAL(MAGMA_Z_CONJ(a), V(3, 4)) &&
           MAGMA_Z_EQUAL(MAGMA_Z_NEGATE(MAGMA_Z_HALF), MAGMA_Z_NEG_HALF));
    EXPECT(isnan(MAGMA_Z_REAL(MAGMA_Z_NAN)) && isinf(MAGMA_Z_REAL(MAGMA_Z_INF)));
}

static void test_largest(magma_queue_t queue)
{
    magmaDoubleComplex *x = upload(queue, VALUES(V(1, 0), V(-5, 0), V(3, -3), V(5, 0), V(2, 0)));
    EXPECT(magma_izamax(5, x, 1, queue) == (MAGMA_Z_IS_COMPLEX ? 3 : 2));
    EXPECT(magma_izamax(3, x, 2, queue) == 2 && magma_izamax(2, x + 1, 2, queue) == 1);
    EXPECT(magma_izamax(0, NULL, 1, queue) == 0 && magma_izamax(2, x, -1, queue) == 0);
    EXPECT_XERBLA(-2, magma_izamax(1, NULL, 1, queue));
    magma_free(x);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_macros();
    test_largest(queue);
    magmaDoubleComplex *x = upload(queue, VALUES(V(3, 0), MAGMA_Z_NAN, V(4, 12)));
    magmaDoubleComplex *y = upload(queue, VALUES(V(1, 1), V(2, 0)));

    EXPECT(fabs(magma_dznrm2(2, x, -2, queue) / (MAGMA_Z_IS_COMPLEX ? 13.0 : 5.0) - 1) <
           4 * DBL_EPSILON);
    EXPECT(MAGMA_Z_EQUAL(magma_zdotc(2, x, 2, y, 1, queue), V(11, -21)));
    EXPECT(MAGMA_Z_EQUAL(magma_zdotu(2, x, 2, y, 1, queue), V(11, 27)));
    EXPECT(MAGMA_Z_EQUAL(magma_zdotc(0, NULL, 1, NULL, 1, queue), MAGMA_Z_ZERO));
    magma_zaxpy(2, V(2, 0), x, -2, y, 1, queue);
    EXPECT(holds(queue, y, VALUES(V(9, 25), V(8, 0))));
    magma_zaxpy(2, MAGMA_Z_ZERO, x, 1, y, 1, queue);
    magma_zscal(2, MAGMA_Z_NEG_ONE, y, -1, queue);
    EXPECT(holds(queue, y, VALUES(V(-9, -25), V(-8, 0))));

    magma_zswap(2, x, -2, y, 1, queue);
    EXPECT(holds(queue, y, VALUES(V(4, 12), V(3, 0))));
    magma_zcopy(2, x, 2, y, -1, queue);
    EXPECT(holds(queue, y, VALUES(V(-9, -25), V(-8, 0))));

    EXPECT_XERBLA(-5, magma_zcopy(2, x, 1, y, 0, queue));
    EXPECT_XERBLA(-3, magma_zswap(2, x, 0, y, 1, queue));
    EXPECT_XERBLA(-6, magma_zaxpy(2, MAGMA_Z_ONE, x, 1, y, 0, queue));
    EXPECT_XERBLA(-5, magma_zscal(2, MAGMA_Z_HALF, y, 1, NULL));
    EXPECT(holds(queue, y, VALUES(V(-9, -25), V(-8, 0))));
#ifdef MAGMA_ILP64
    magma_queue_t host = NULL;
    magma_queue_create_host(&host);
    EXPECT_XERBLA(MAGMA_ERR_NOT_SUPPORTED, magma_dznrm2((1LL << 32) + 1, x, 1, host));
    magma_queue_destroy(host);
#endif
    magma_free(x);
    magma_free(y);
    return report_finish(queue);
}
