/* Scattering of a plane wave by point scatterers, solved by COCG.
 *
 * Each scatterer radiates with a strength q that is proportional to the field it feels: the
 * incident wave plus the waves of all the others (the Foldy-Lax equations),
 *
 *     q_i / t - sum over j != i of G(r_i, r_j) q_j = exp(i k z_i),   G = exp(i k r) / (4 pi r).
 *
 * The matrix is dense and complex symmetric, not Hermitian. COCG is conjugate gradients with the
 * unconjugated product x^T y, and needs one symmetric matrix-vector product per step.
 *
 * usage: cocg [scatterers along each edge of the cube (12)] */
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

#include "magma_v2.h"

static const double wavenumber = 3, tolerance = 1e-10;
enum { MOST_STEPS = 1000 };

typedef struct {
    double x, y, z;
} point;

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "cocg: %s\n", what);
        exit(1);
    }
}

/* A cubic lattice with some disorder. */
static point position(int edge, int i)
{
    const int column = i % edge, row = i / edge % edge, layer = i / edge / edge;
    return (point){column + 0.3 * sin(1.7 * i), row + 0.3 * sin(2.9 * i),
                   layer + 0.3 * sin(4.3 * i)};
}

static double complex entry(const point *points, int i, int j)
{
    /* 1 / t. Its imaginary part is that of a scatterer that absorbs a little. */
    if (i == j)
        return 1.5 - 1.2 * I * wavenumber / (4 * M_PI);
    const point a = points[i], b = points[j];
    const double r = hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
    return -cexp(I * wavenumber * r) / (4 * M_PI * r);
}

static double complex incident(point p)
{
    return cexp(I * wavenumber * p.z);
}

static magmaDoubleComplex to_magma(double complex z)
{
    return MAGMA_Z_MAKE(creal(z), cimag(z));
}

/* Solves A q = b from the lower triangle. On entry r holds b; p and w are workspace. Returns the
 * number of steps. */
static int cocg(int n, const magmaDoubleComplex *A, magmaDoubleComplex *q, magmaDoubleComplex *r,
                magmaDoubleComplex *p, magmaDoubleComplex *w, magma_queue_t queue)
{
    const double goal = tolerance * magma_dznrm2(n, r, 1, queue);
    magmaDoubleComplex rho = magma_zdotu(n, r, 1, r, 1, queue);
    magmablas_zlaset(MagmaFull, n, 1, MAGMA_Z_ZERO, MAGMA_Z_ZERO, q, n, queue);
    magma_zcopyvector_async(n, r, 1, p, 1, queue);
    int steps = 0;
    for (; steps < MOST_STEPS && magma_dznrm2(n, r, 1, queue) > goal; steps++) {
        magmablas_zsymv(MagmaLower, n, MAGMA_Z_ONE, A, n, p, 1, MAGMA_Z_ZERO, w, 1, queue);
        const magmaDoubleComplex alpha = MAGMA_Z_DIV(rho, magma_zdotu(n, p, 1, w, 1, queue));
        magma_zaxpy(n, alpha, p, 1, q, 1, queue);
        magma_zaxpy(n, MAGMA_Z_NEGATE(alpha), w, 1, r, 1, queue);
        const magmaDoubleComplex next_rho = magma_zdotu(n, r, 1, r, 1, queue);
        magma_zscal(n, MAGMA_Z_DIV(next_rho, rho), p, 1, queue);
        magma_zaxpy(n, MAGMA_Z_ONE, r, 1, p, 1, queue);
        rho = next_rho;
    }
    return steps;
}

/* |b - A q| / |b|, from the equations themselves and without the library. */
static double residual(int n, const point *points, const magmaDoubleComplex *q)
{
    double squares = 0;
#pragma omp parallel for reduction(+ : squares)
    for (int i = 0; i < n; i++) {
        double complex r = incident(points[i]);
        for (int j = 0; j < n; j++)
            r -= entry(points, i, j) * (q[j].x + I * q[j].y);
        squares += creal(r * conj(r));
    }
    return sqrt(squares / n);
}

int main(int argc, char **argv)
{
    char *end = "";
    const long edge = argc > 1 ? strtol(argv[1], &end, 10) : 12;
    require(argc <= 2 && !*end && edge >= 1 && edge <= 64,
            "usage: cocg [scatterers per edge, 1 to 64]");
    const int n = (int)(edge * edge * edge);
    const size_t length = (size_t)n;

    magma_queue_t queue = NULL;
    require(magma_init() == MAGMA_SUCCESS, "the library did not start");
    magma_queue_create(0, &queue);
    point *points = malloc(length * sizeof *points);
    magmaDoubleComplex *host = NULL, *A = NULL; /* A, then four vectors */
    require(queue && points && !magma_zmalloc(&A, length * (length + 4)) &&
                !magma_zmalloc_cpu(&host, length),
            "out of memory");
    magmaDoubleComplex *q = A + length * length, *r = q + n, *p = r + n, *w = p + n;

    for (int i = 0; i < n; i++)
        points[i] = position((int)edge, i);
    for (int j = 0; j < n; j++) {
        for (int i = j; i < n; i++)
            host[i] = to_magma(entry(points, i, j));
        magma_zsetvector(n - j, host + j, 1, A + j + j * length, 1, queue);
    }
    for (int i = 0; i < n; i++)
        host[i] = to_magma(incident(points[i]));
    magma_zsetvector(n, host, 1, r, 1, queue);

    const double start = magma_sync_wtime(queue);
    const int steps = cocg(n, A, q, r, p, w, queue);
    const double seconds = magma_sync_wtime(queue) - start;
    magma_zgetvector(n, q, 1, host, 1, queue);
    const double error = residual(n, points, host);
    const int ok = error < 10 * tolerance;
    printf("%d scatterers on %s: %d steps in %.1f ms, relative residual %.1e   %s\n", n,
           magma_backend_name(), steps, 1e3 * seconds, error, ok ? "ok" : "failed");

    magma_free(A);
    magma_free_cpu(host);
    free(points);
    magma_queue_destroy(queue);
    magma_finalize();
    return !ok;
}
