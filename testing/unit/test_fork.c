/* Host calls in a forked child, and in its parent afterwards. */
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/report.h"

enum { N = 600, PATIENCE_SECONDS = 120 };

/* Large enough to start OpenMP's threads. */
static bool product_is_right(magma_queue_t host)
{
    static magmaDoubleComplex A[N * N], y[N];
    magmablas_zlaset(MagmaFull, N, N, MAGMA_Z_ONE, MAGMA_Z_ONE, A, N, host);
    magmablas_zlaset(MagmaFull, N, 1, MAGMA_Z_ZERO, MAGMA_Z_ZERO, y, N, host);
    return !magmablas_zsymv(MagmaLower, N, MAGMA_Z_ONE, A, N, A, 1, MAGMA_Z_ZERO, y, 1, host) &&
           y[0].x == N && y[N - 1].x == N;
}

int main(void)
{
    magma_queue_t queue = report_start(0), host = NULL;
    omp_set_num_threads(2);
    REQUIRE(magma_queue_create_host(&host) == MAGMA_SUCCESS);
    EXPECT(product_is_right(host));
    for (int round = 0; round < 2; round++) {
        const pid_t child = fork();
        if (child == 0) {
            alarm(PATIENCE_SECONDS);
            _exit(!product_is_right(host));
        }
        int status = -1;
        EXPECT(child > 0 && waitpid(child, &status, 0) == child && status == 0);
        EXPECT(product_is_right(host));
    }
    magma_queue_destroy(host);
    return report_finish(queue);
}
