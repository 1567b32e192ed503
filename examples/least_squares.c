/* A least-squares fit of a Chebyshev series to noisy samples.
 *
 * gels finds the x that minimizes |A x - b|. The tall matrix stays on the device, and only x comes
 * back. LAPACK's gels is the check.
 *
 * usage: least_squares [samples (20000)] */
#include <lapacke.h>
#include <stdio.h>
#include <stdlib.h>

#include "magma_v2.h"

enum { TERMS = 40 };

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "least_squares: %s\n", what);
        exit(1);
    }
}

/* Row i of A holds the polynomials at sample i, and b is Runge's function there, with noise. */
static void sample(int m, double *A, double *b)
{
    for (int i = 0; i < m; i++) {
        const double t = (2.0 * i + 1) / m - 1;
        for (int j = 0; j < TERMS; j++)
            A[i + (size_t)j * m] = cos(j * acos(t));
        b[i] = 1 / (1 + 25 * t * t) + 0.01 * sin(1.7 * i * i);
    }
}

/* Overwrites dA and db, and returns the norm of the residual. */
static double fit(int m, double *dA, double *db, double *x, magma_queue_t queue)
{
    magma_int_t *dinfo = NULL, info = 0;
    require(!magma_imalloc(&dinfo, 1) &&
                !magmablas_dgels(MagmaNoTrans, m, TERMS, 1, dA, m, db, m, dinfo, queue),
            "the call failed");
    magma_igetvector(1, dinfo, 1, &info, 1, queue);
    magma_free(dinfo);
    require(info == 0, "the columns are dependent");
    magma_dgetvector(TERMS, db, 1, x, 1, queue);
    return magma_dnrm2(m - TERMS, db + TERMS, 1, queue);
}

int main(int argc, char **argv)
{
    char *end = "";
    const long samples = argc > 1 ? strtol(argv[1], &end, 10) : 20000;
    require(argc <= 2 && !*end && samples >= 200 && samples <= 10000000,
            "usage: least_squares [samples, 200 to 10000000]");
    const int m = (int)samples;
    const size_t length = (size_t)m;

    magma_queue_t queue = NULL;
    require(magma_init() == MAGMA_SUCCESS, "the library did not start");
    magma_queue_create(0, &queue);
    double *A = NULL, *dA = NULL; /* A, then b */
    require(queue && !magma_dmalloc_cpu(&A, length * (TERMS + 1)) &&
                !magma_dmalloc(&dA, length * (TERMS + 1)),
            "out of memory");
    double *b = A + length * TERMS, *db = dA + length * TERMS, x[TERMS];
    sample(m, A, b);
    magma_dsetmatrix(m, TERMS + 1, A, m, dA, m, queue);

    const double start = magma_sync_wtime(queue);
    const double residual = fit(m, dA, db, x, queue);
    const double seconds = magma_sync_wtime(queue) - start;

    require(LAPACKE_dgels(LAPACK_COL_MAJOR, 'N', m, TERMS, 1, A, m, b, m) == 0, "gels failed");
    double distance = 0, size = 0;
    for (int j = 0; j < TERMS; j++) {
        distance = hypot(distance, x[j] - b[j]);
        size = hypot(size, b[j]);
    }
    const int ok = distance < 1e-11 * size;
    printf("%d x %d fit on %s: %.1f ms, rms residual %.1e, relative distance from gels %.1e   %s\n",
           m, TERMS, magma_backend_name(), 1e3 * seconds, residual / sqrt(m), distance / size,
           ok ? "ok" : "failed");

    magma_free(dA);
    magma_free_cpu(A);
    magma_queue_destroy(queue);
    magma_finalize();
    return !ok;
}
