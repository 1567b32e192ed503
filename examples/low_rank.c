/* Compresses a matrix to a given rank, as when a network's weights give way to two thin factors.
 *
 * The k largest singular values and their vectors make the nearest matrix of rank k. What it misses
 * of A's squares is what those values miss of them, which is the check.
 *
 * usage: low_rank [rank (20)] */
#include <stdio.h>
#include <stdlib.h>

#include "magma_v2.h"

enum { M = 1200, N = 800 };

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "low_rank: %s\n", what);
        exit(1);
    }
}

/* A smooth kernel, with noise. */
static void sample(double *A)
{
    for (int j = 0; j < N; j++)
        for (int i = 0; i < M; i++) {
            const double distance = (double)i / M - (double)j / N;
            A[i + j * M] = 1 / (1 + 100 * distance * distance) + 0.001 * sin(1.7 * i * j);
        }
}

int main(int argc, char **argv)
{
    char *end = "";
    const long rank = argc > 1 ? strtol(argv[1], &end, 10) : 20;
    require(argc <= 2 && !*end && rank >= 1 && rank <= N, "usage: low_rank [rank, 1 to 800]");
    const int k = (int)rank;

    magma_queue_t queue = NULL;
    require(magma_init() == MAGMA_SUCCESS, "the library did not start");
    magma_queue_create(0, &queue);
    double *A = NULL, *dA = NULL, s[N]; /* on the device: A, U, VT and s */
    magma_int_t *dinfo = NULL, info = 0;
    require(queue && !magma_dmalloc_cpu(&A, (size_t)M * N) && !magma_imalloc(&dinfo, 1) &&
                !magma_dmalloc(&dA, (size_t)M * N + (size_t)k * (M + N + 1)),
            "out of memory");
    double *dU = dA + M * N, *dVT = dU + M * k, *ds = dVT + k * N;
    sample(A);
    magma_dsetmatrix(M, N, A, M, dA, M, queue);
    const double norm = magma_dnrm2(M * N, dA, 1, queue), start = magma_sync_wtime(queue);

    require(!magmablas_dgesvdx(M, N, k, dA, M, ds, dU, M, dVT, k, dinfo, queue), "gesvdx failed");
    magma_igetvector(1, dinfo, 1, &info, 1, queue);
    require(info == 0, "the matrix holds NaN or Inf");
    const double seconds = magma_sync_wtime(queue) - start;

    /* The factors are U diag(s) and VT. gesvdx has used up its copy of A. */
    magma_dgetvector(k, ds, 1, s, 1, queue);
    double missed = 1;
    for (int j = 0; j < k; j++) {
        magma_dscal(M, s[j], dU + j * M, 1, queue);
        missed -= pow(s[j] / norm, 2);
    }
    magma_dsetmatrix(M, N, A, M, dA, M, queue);
    magma_dgemm(MagmaNoTrans, MagmaNoTrans, M, N, k, -1, dU, M, dVT, k, 1, dA, M, queue);
    const double error = magma_dnrm2(M * N, dA, 1, queue) / norm;
    const int ok = fabs(error * error - missed) < 1e-12;
    printf("%d x %d to rank %d on %s: %.1f ms, %.1f%% of the memory, relative error %.1e   %s\n", M,
           N, k, magma_backend_name(), 1e3 * seconds, 100.0 * k * (M + N) / (M * N), error,
           ok ? "ok" : "failed");

    magma_free(dA);
    magma_free(dinfo);
    magma_free_cpu(A);
    magma_queue_destroy(queue);
    magma_finalize();
    return !ok;
}
