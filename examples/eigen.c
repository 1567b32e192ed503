/* All eigenvalues and eigenvectors of a dense Hermitian matrix.
 *
 * The matrix, due to Calogero and Perelomov, has the elements 1 + i cot(pi (j - k) / n) off its
 * zero diagonal, and the eigenvalues 1 - n, 3 - n, ..., n - 1.
 *
 * usage: eigen [order (400)] */
#include <stdio.h>
#include <stdlib.h>

#include "magma_v2.h"

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "eigen: %s\n", what);
        exit(1);
    }
}

/* Puts the lower triangle on the device, by way of `stage`. */
static void build(int n, magmaDoubleComplex *stage, magmaDoubleComplex *dA, magma_queue_t queue)
{
    for (int k = 0; k < n; k++)
        for (int j = k; j < n; j++)
            stage[j + (size_t)k * n] =
                j == k ? MAGMA_Z_ZERO : MAGMA_Z_MAKE(1, 1 / tan(M_PI * (j - k) / n));
    magma_zsetmatrix(n, n, stage, n, dA, n, queue);
}

/* Leaves the eigenvalues in ascending order, and replaces the matrix by their vectors. */
static void solve(int n, magmaDoubleComplex *dA, double *values, magma_queue_t queue)
{
    double *dw = NULL;
    magma_int_t *dinfo = NULL, info = 0;
    require(!magma_dmalloc(&dw, n) && !magma_malloc((void **)&dinfo, sizeof info), "out of memory");
    require(!magmablas_zheevd(MagmaVec, MagmaLower, n, dA, n, dw, dinfo, queue), "heevd failed");
    /* That has only enqueued the work. These copies wait for it. */
    magma_getvector(1, sizeof info, dinfo, 1, &info, 1, queue);
    require(info == 0, "the matrix holds NaN or Inf");
    magma_dgetvector(n, dw, 1, values, 1, queue);
    magma_free(dw);
    magma_free(dinfo);
}

int main(int argc, char **argv)
{
    char *end = "";
    const long order = argc > 1 ? strtol(argv[1], &end, 10) : 400;
    require(argc <= 2 && !*end && order >= 1 && order <= 30000, "usage: eigen [order, 1 to 30000]");
    const int n = (int)order;
    const size_t square = (size_t)n * n;

    magma_queue_t queue = NULL;
    require(magma_init() == MAGMA_SUCCESS, "the library did not start");
    magma_queue_create(0, &queue);
    double *values = NULL;
    magmaDoubleComplex *stage = NULL, *dA = NULL; /* on the device A, then Z, then one vector */
    require(queue && !magma_dmalloc_cpu(&values, n) && !magma_zmalloc_cpu(&stage, square) &&
                !magma_zmalloc(&dA, 2 * square + n),
            "out of memory");
    magmaDoubleComplex *dZ = dA + square, *dy = dZ + square;

    build(n, stage, dZ, queue);
    const double start = magma_sync_wtime(queue);
    solve(n, dZ, values, queue);
    const double seconds = magma_sync_wtime(queue) - start;

    build(n, stage, dA, queue);
    double distance = 0, residual = 0;
    for (int k = 0; k < n; k++) {
        const magmaDoubleComplex *dz = dZ + (size_t)k * n;
        const double exact = 2 * k + 1 - n;
        magmablas_zhemv(MagmaLower, n, MAGMA_Z_ONE, dA, n, dz, 1, MAGMA_Z_ZERO, dy, 1, queue);
        magma_zaxpy(n, MAGMA_Z_MAKE(-exact, 0), dz, 1, dy, 1, queue);
        residual = hypot(residual, magma_dznrm2(n, dy, 1, queue) / magma_dznrm2(n, dz, 1, queue));
        distance = hypot(distance, values[k] - exact);
    }
    /* Both relative to the norm of the spectrum. The cotangents near pi lose a factor of n. */
    const double norm = n * sqrt(n / 3.0);
    const int ok = distance + residual < 1e-15 * n * norm;
    printf("order %d on %s: %.1f ms, relative error of the spectrum %.1e, residual %.1e   %s\n", n,
           magma_backend_name(), 1e3 * seconds, distance / norm, residual / norm,
           ok ? "ok" : "failed");

    magma_free(dA);
    magma_free_cpu(stage);
    magma_free_cpu(values);
    magma_queue_destroy(queue);
    magma_finalize();
    return !ok;
}
