/* On a GPU a kernel may start while the one before it runs. Here each call reads what the last one
 * wrote, and the chain must give the same bits with and without a wait after every call.
 * @precisions normal z -> s d c */
#include <stdlib.h>
#include <string.h>

#include "driver/harness.h"
#include "unit/zvalues.h"

/* Returns a host copy of the three vectors. */
static magmaDoubleComplex *run_chain(magma_int_t n, bool waits, magma_queue_t queue)
{
    const size_t length = (size_t)n;
    const magmaDoubleComplex one = MAGMA_Z_ONE, zero = MAGMA_Z_ZERO, small = V(1.0 / n, 0.5 / n);
    magmaDoubleComplex *A = NULL, *result = malloc(3 * length * sizeof *result);
    REQUIRE(result && magma_zmalloc(&A, length * (length + 4)) == MAGMA_SUCCESS);
    magmaDoubleComplex *x = A + length * length, *y = x + n, *z = y + n, *tau = z + n;
    magmablas_zlaset(MagmaFull, n, n + 4, one, V(2, 1), A, n, queue);
#define THEN(call) ((void)(call), waits ? magma_queue_sync(queue) : (void)0)
    for (int round = 1; round <= 3; round++) {
        THEN(magmablas_zlaset(MagmaLower, n, n, V(0.25 * round, 1), one, A, n, queue));
        THEN(magmablas_zsymv(MagmaLower, n, small, A, n, x, 1, zero, y, 1, queue));
        THEN(magmablas_zhemv(MagmaUpper, n, small, A, n, y, 1, one, x, 1, queue));
        THEN(magmablas_zgemv(MagmaNoTrans, n, n, small, A, n, x, 1, zero, y, 1, queue));
        THEN(magmablas_zgemv(MagmaTrans, n, n, small, A, n, y, 1, zero, x, 1, queue));
        THEN(magmablas_zgemv_pair(MagmaTrans, n, n, small, A, n, x, 1, x, 1, one, y, 1, z, 1,
                                  queue));
        THEN(magmablas_zlarfg(n, z, z + 1, 1, tau, queue));
        THEN(magma_zlarf_gpu(n, n, z, tau, A, n, queue));
        THEN(magmablas_zsyr2k(MagmaLower, MagmaNoTrans, n, 1, small, y, n, x, n, one, A, n, queue));
        THEN(magmablas_zlacpy(MagmaFull, n, 1, A, n, z, n, queue));
        THEN(magmablas_zgemv(MagmaConjTrans, n, n, small, A, n, z, 1, zero, x, 1, queue));
    }
    magma_zgetvector(3 * n, x, 1, result, 1, queue);
    magma_free(A);
    return result;
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const bool overlaps = !is_emulated() && report_needs_gpu("large calls that overlap");
    const magma_int_t limit = overlaps ? 6000 : 400;
    for (magma_int_t n = 300; n < limit; n = 4 * n + 1) {
        magmaDoubleComplex *expected = run_chain(n, true, queue),
                           *found = run_chain(n, false, queue);
        EXPECT(isfinite(MAGMA_Z_ABS(expected[0])) && MAGMA_Z_ABS(expected[0]) > 0);
        report(memcmp((const char *)expected, (const char *)found, 3 * (size_t)n * sizeof *found) ==
                   0,
               "a chain of calls, n = %d", (int)n);
        free(expected);
        free(found);
    }
    return report_finish(queue);
}
