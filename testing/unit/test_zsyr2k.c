/* Rank-2k updates whose result is known without a reference.
 * @precisions normal z -> s d c */
#include "unit/zvalues.h"

static void test_one_by_one(magma_queue_t queue)
{
    magmaDoubleComplex *A = upload(queue, VALUES(V(1, 1))), *B = upload(queue, VALUES(V(2, 0)));
    magmaDoubleComplex *C = upload(queue, VALUES(MAGMA_Z_NAN)), *H = upload(queue, VALUES(V(5, 7)));
    EXPECT(magmablas_zsyr2k(MagmaLower, MagmaNoTrans, 1, 1, MAGMA_Z_ONE, A, 1, B, 1, MAGMA_Z_ZERO,
                            C, 1, queue) == 0);
    EXPECT(holds(queue, C, VALUES(V(4, 4))));
    EXPECT(magmablas_zher2k(MagmaLower, MagmaNoTrans, 1, 1, MAGMA_Z_ONE, A, 1, B, 1, 1, H, 1,
                            queue) == 0);
    EXPECT(holds(queue, H, VALUES(V(9, 0))));
#if MAGMA_Z_IS_COMPLEX
    EXPECT_XERBLA(-2, magmablas_zsyr2k(MagmaLower, MagmaConjTrans, 1, 1, MAGMA_Z_ONE, A, 1, B, 1,
                                       MAGMA_Z_ONE, C, 1, queue));
    EXPECT_XERBLA(-2, magmablas_zher2k(MagmaLower, MagmaTrans, 1, 1, MAGMA_Z_ONE, A, 1, B, 1, 1, H,
                                       1, queue));
#endif
    magma_free(A);
    magma_free(B);
    magma_free(C);
    magma_free(H);
}

/* With nothing to add, A and B may be NULL. */
static void test_scaling(magma_queue_t queue)
{
    magmaDoubleComplex *C = upload(queue, VALUES(V(1, 2), V(INFINITY, 3), V(4, 5), V(6, 7)));
    EXPECT(magmablas_zher2k(MagmaLower, MagmaNoTrans, 2, 0, MAGMA_Z_ONE, NULL, 2, NULL, 2, 1, C, 2,
                            queue) == 0);
    EXPECT(holds(queue, C, VALUES(V(1, 2), V(INFINITY, 3), V(4, 5), V(6, 7))));
    EXPECT(magmablas_zher2k(MagmaLower, MagmaNoTrans, 2, 0, MAGMA_Z_ONE, NULL, 2, NULL, 2, 2, C, 2,
                            queue) == 0);
    EXPECT(holds(queue, C, VALUES(V(2, 0), V(INFINITY, 6), V(4, 5), V(12, 0))));
    EXPECT(magmablas_zsyr2k(MagmaUpper, MagmaTrans, 2, 3, MAGMA_Z_ZERO, NULL, 3, NULL, 3,
                            MAGMA_Z_ZERO, C, 2, queue) == 0);
    EXPECT(holds(queue, C, VALUES(V(0, 0), V(INFINITY, 6), V(0, 0), V(0, 0))));
    magma_free(C);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_one_by_one(queue);
    test_scaling(queue);
    return report_finish(queue);
}
