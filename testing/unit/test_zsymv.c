/* Products whose result is known without a reference.
 * @precisions normal z -> s d c */
#include <stdlib.h>

#include "unit/zvalues.h"

static void test_two_by_two(magma_queue_t queue)
{
    magmaDoubleComplex *A = upload(queue, VALUES(V(2, 0), V(0, 1), MAGMA_Z_NAN, V(2, 0)));
    magmaDoubleComplex *x = upload(queue, VALUES(V(1, 0), V(1, 0))),
                       *y = upload(queue, VALUES(MAGMA_Z_NAN, MAGMA_Z_NAN));
    EXPECT(magmablas_zsymv(MagmaLower, 2, MAGMA_Z_ONE, A, 2, x, 1, MAGMA_Z_ZERO, y, 1, queue) == 0);
    EXPECT(holds(queue, y, VALUES(V(2, 1), V(2, 1))));
    EXPECT(magmablas_zhemv(MagmaLower, 2, MAGMA_Z_ONE, A, 2, x, 1, MAGMA_Z_ZERO, y, 1, queue) == 0);
    EXPECT(holds(queue, y, VALUES(V(2, -1), V(2, 1))));
    EXPECT(magmablas_zsymv(MagmaLower, 2, MAGMA_Z_ZERO, NULL, 2, NULL, 1, V(2, 0), y, 1, queue) ==
           0);
    EXPECT(holds(queue, y, VALUES(V(4, -2), V(4, 2))));
    magma_free(A);
    magma_free(x);
    magma_free(y);
}

/* With A all ones, one infinite element of x makes every real part of y infinite, and none NaN. */
static void test_infinity(magma_uplo_t uplo, magma_int_t n, magma_queue_t queue)
{
    magmaDoubleComplex *A = NULL, *y = malloc((size_t)n * sizeof *y);
    REQUIRE(y && magma_zmalloc(&A, (size_t)n * (size_t)(n + 2)) == MAGMA_SUCCESS);
    magmaDoubleComplex *dx = A + (size_t)n * (size_t)n, *dy = dx + n;
    magmablas_zlaset(MagmaFull, n, n + 2, MAGMA_Z_ONE, MAGMA_Z_ONE, A, n, queue);
    magma_zsetvector(VALUES(V(INFINITY, 0)), 1, dx + n / 2, 1, queue);
    magmablas_zsymv(uplo, n, MAGMA_Z_ONE, A, n, dx, 1, MAGMA_Z_ZERO, dy, 1, queue);
    magma_zgetvector(n, dy, 1, y, 1, queue);
    bool infinite = true;
    for (magma_int_t i = 0; i < n; i++)
        infinite = infinite && MAGMA_Z_REAL(y[i]) == INFINITY;
    report(infinite, "an infinite x, n = %d, %s", (int)n, lapack_uplo_const(uplo));
    magma_free(A);
    free(y);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_two_by_two(queue);
    for (magma_uplo_t uplo = MagmaUpper; uplo <= MagmaLower; uplo++) {
        test_infinity(uplo, 77, queue);
        test_infinity(uplo, 2501, queue);
    }
    return report_finish(queue);
}
