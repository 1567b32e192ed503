/* Products whose result is known without a reference.
 * @precisions normal z -> s d c */
#include <stdlib.h>

#include "unit/zvalues.h"

static void test_small_values(magma_queue_t queue)
{
    const magmaDoubleComplex o = MAGMA_Z_ZERO, one = MAGMA_Z_ONE;
    magmaDoubleComplex *A = upload(queue, VALUES(o, V(1, 2))),
                       *x = upload(queue, VALUES(o, V(3, 4)));
    magmaDoubleComplex *y = upload(queue, VALUES(MAGMA_Z_NAN, V(5, 6)));
    EXPECT(!magmablas_zgemv(MagmaNoTrans, 1, 1, one, A, 1, x, 1, o, y, 1, queue) &&
           holds(queue, y, VALUES(o)));
    EXPECT(!magmablas_zgemv(MagmaConjNoTrans, 1, 1, one, A + 1, 1, x + 1, 1, o, y, 1, queue));
    EXPECT(holds(queue, y, VALUES(V(MAGMA_Z_IS_COMPLEX ? 11 : 3, -2))));
    EXPECT(!magmablas_zgemv_conj(1, 1, one, A + 1, 1, x + 1, 1, o, y, 1, queue));
    EXPECT(holds(queue, y, VALUES(V(MAGMA_Z_IS_COMPLEX ? 11 : 3, 2))));

    /* Out of place: no y for beta = 0, z = y for an empty x, and one increment in place. */
    EXPECT(!magmablas_zgemv_oop(MagmaNoTrans, 1, 1, one, A, 1, x, 1, o, NULL, -1, y, 1, queue) &&
           holds(queue, y, VALUES(o)));
    EXPECT(!magmablas_zgemv_oop(MagmaNoTrans, 1, 0, one, A, 1, x, 1, o, y + 1, 1, y, 1, queue) &&
           holds(queue, y, VALUES(V(5, 6))));
    EXPECT_XERBLA(
        -13, magmablas_zgemv_oop(MagmaNoTrans, 2, 1, one, A, 2, x, 1, one, y, 1, y, -1, queue));
    EXPECT_XERBLA(-1, magmablas_zgemv_pair(MagmaNoTrans, 1, 1, one, A, 1, x, 1, x, 1, o, y, 1,
                                           y + 1, 1, queue));
    magma_free(A);
    magma_free(x);
    magma_free(y);
}

/* All ones, with beta = 1: each element of y becomes the length of x, plus one. */
static void test_thin_ones(magma_trans_t trans, magma_int_t m, magma_int_t n,
                           const magmaDoubleComplex *ones, magma_queue_t queue)
{
    const magma_int_t length = trans == MagmaNoTrans ? m : n, inner = trans == MagmaNoTrans ? n : m;
    magmaDoubleComplex *dy = NULL, *y = malloc((size_t)length * sizeof *y);
    REQUIRE(y && magma_zmalloc(&dy, (size_t)length) == MAGMA_SUCCESS);
    magma_zcopyvector(length, ones, 1, dy, 1, queue);
    magmablas_zgemv(trans, m, n, MAGMA_Z_ONE, ones, m, ones, 1, MAGMA_Z_ONE, dy, 1, queue);
    magma_zgetvector(length, dy, 1, y, 1, queue);
    bool right = true;
    for (magma_int_t i = 0; i < length; i++)
        right = right && MAGMA_Z_EQUAL(y[i], V(inner + 1, 0));
    report(right, "all ones, %d x %d, %s", (int)m, (int)n, lapack_trans_const(trans));
    magma_free(dy);
    free(y);
}

int main(void)
{
    enum { LONG = 9640849, SHORT = 19 };
    magma_queue_t queue = report_start(0);
    test_small_values(queue);
    magmaDoubleComplex *ones = NULL;
    if (magma_zmalloc(&ones, (size_t)LONG * SHORT)) {
        report_skip("9640849 x 19", "the device has too little memory");
        return report_finish(queue);
    }
    magmablas_zlaset(MagmaFull, LONG, SHORT, MAGMA_Z_ONE, MAGMA_Z_ONE, ones, LONG, queue);
    for (magma_trans_t trans = MagmaNoTrans; trans <= MagmaTrans; trans++) {
        test_thin_ones(trans, LONG, SHORT, ones, queue);
        test_thin_ones(trans, SHORT, LONG, ones, queue);
    }
    magma_free(ones);
    return report_finish(queue);
}
