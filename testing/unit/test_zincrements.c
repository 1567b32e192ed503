/* On the host, vectors whose ends are further apart than OpenBLAS's integers count.
 * @precisions normal z -> s d c */
#include <sys/mman.h>

#include "driver/report.h"

enum { N = 3 };

/* Only the pages that are touched take memory. */
typedef struct {
    magmaDoubleComplex *data;
    magma_int_t inc;
} far_vector;

static magmaDoubleComplex *at(far_vector x, int i)
{
    return x.data + (int64_t)(x.inc < 0 ? i - (N - 1) : i) * x.inc;
}

static bool holds(const magmaDoubleComplex *element, int value)
{
    return MAGMA_Z_EQUAL(*element, MAGMA_Z_MAKE(value, 0));
}

static void test_products(far_vector x, far_vector y, magma_queue_t host)
{
    const magmaDoubleComplex one = MAGMA_Z_ONE, zero = MAGMA_Z_ZERO;
    magmaDoubleComplex A[N * N];
    for (int i = 0; i < N * N; i++)
        A[i] = MAGMA_Z_MAKE(i + 1, 0);
    for (int i = 0; i < N; i++)
        *at(x, i) = MAGMA_Z_MAKE(i + 1, 0);
    EXPECT(
        !magmablas_zgemv(MagmaNoTrans, N, N, one, A, N, x.data, x.inc, zero, y.data, y.inc, host) &&
        holds(at(y, 0), 30) && holds(at(y, 1), 36) && holds(at(y, 2), 42));
    EXPECT(!magmablas_zgemv(MagmaTrans, N, N, one, A, N, x.data, x.inc, one, y.data, y.inc, host) &&
           holds(at(y, 0), 44) && holds(at(y, 1), 68) && holds(at(y, 2), 92));
    EXPECT(!magmablas_zsymv(MagmaLower, N, one, A, N, x.data, x.inc, zero, y.data, y.inc, host) &&
           holds(at(y, 0), 14) && holds(at(y, 1), 30) && holds(at(y, 2), 42));
    magma_zaxpy(N, one, x.data, x.inc, y.data, y.inc, host);
    EXPECT(holds(at(y, 0), 15) && holds(at(y, 1), 32) && holds(at(y, 2), 45));
    const magmaDoubleComplex dot = magma_zdotc(N, x.data, x.inc, y.data, y.inc, host);
    EXPECT(holds(&dot, 214));
    magma_zscal(N, MAGMA_Z_MAKE(2, 0), x.data, x.inc, host);
    EXPECT(holds(at(x, 0), 2) && holds(at(x, 1), 4) && holds(at(x, 2), 6));
    EXPECT(fabs(magma_dznrm2(N, x.data, x.inc, host) - sqrt(56)) < 16 * DBL_EPSILON);
}

int main(void)
{
    const magma_int_t increments[] = {-(1 << 30) - 1, -(1 << 29) - 1, -(1 << 28) - 1,
                                      (1 << 30) + 1};
    const size_t bytes = (((size_t)1 << 31) + 3) * sizeof(magmaDoubleComplex);
    magma_queue_t queue = report_start(0), host = NULL;
    REQUIRE(magma_queue_create_host(&host) == MAGMA_SUCCESS);
    void *far = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (far == MAP_FAILED) {
        report_skip("increments near 2^30", "the system refuses that much address space");
    } else {
        magmaDoubleComplex near[N];
        for (size_t i = 0; i < sizeof increments / sizeof *increments; i++) {
            test_products((far_vector){far, increments[i]}, (far_vector){near, 1}, host);
            test_products((far_vector){near, -1}, (far_vector){far, increments[i]}, host);
        }
        munmap(far, bytes);
    }
    magma_queue_destroy(host);
    return report_finish(queue);
}
