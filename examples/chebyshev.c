/* Time propagation of a ket and a bra under one real Hamiltonian H, by Chebyshev expansion.
 *
 * With H's spectrum in [-1, 1], exp(-i H t) is the sum of (2 - [k = 0]) (-i)^k J_k(t) T_k(H), and
 * v_k = T_k(H) v follows from v_k = 2 H v_(k-1) - v_(k-2). The bra moves under exp(+i H^T t), so
 * each term needs a product with H and one with H^T: one call, and one read of H. The overlap bra^T
 * ket must not change. H is not symmetric here, so the two products really differ.
 *
 * The same loop then runs as it would without this library, on H widened to complex. Where there is
 * a GPU, both are captured as a graph of one time step, and replayed.
 *
 * usage: chebyshev [sites (1024)] */
#include <cblas.h>
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "magma_v2.h"

enum { TERMS = 24, STEPS = 10 }; /* J_24(4) is 2e-17 */
static const double time_step = 4, tolerance = 1e-12;

/* A state is a ket followed by a bra. */
typedef struct {
    int n, on_gpu;
    double *H;
    magmaDoubleComplex *widened, *state, *older, *newer;
    magma_queue_t queue;
} problem;

/* to = alpha (H ket, H^T bra) + beta to */
typedef void product(const problem *p, magmaDoubleComplex alpha, const magmaDoubleComplex *from,
                     magmaDoubleComplex beta, magmaDoubleComplex *to);

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "chebyshev: %s\n", what);
        exit(1);
    }
}

static void by_pair(const problem *p, magmaDoubleComplex alpha, const magmaDoubleComplex *from,
                    magmaDoubleComplex beta, magmaDoubleComplex *to)
{
    const int n = p->n;
    magmablas_dzgemv_pair(MagmaTrans, n, n, alpha, p->H, n, from, 1, from + n, 1, beta, to, 1,
                          to + n, 1, p->queue);
}

static void by_vendor(const problem *p, magmaDoubleComplex alpha, const magmaDoubleComplex *from,
                      magmaDoubleComplex beta, magmaDoubleComplex *to)
{
    const int n = p->n;
    for (int bra = 0; bra < 2; bra++, from += n, to += n) {
#ifdef MAGMA_HAVE_CUDA
        if (p->on_gpu)
            cublasZgemv(magma_queue_get_cublas_handle(p->queue), bra ? CUBLAS_OP_T : CUBLAS_OP_N, n,
                        n, &alpha, p->widened, n, from, 1, &beta, to, 1);
#endif
        if (!p->on_gpu)
            cblas_zgemv(CblasColMajor, bra ? CblasTrans : CblasNoTrans, n, n, &alpha, p->widened, n,
                        from, 1, &beta, to, 1);
    }
}

static void advance(const problem *p, product *apply)
{
    const int n = p->n;
    magmaDoubleComplex *older = p->older, *newer = p->newer;
    magma_zcopyvector_async(2 * n, p->state, 1, newer, 1, p->queue);
    magma_zscal(2 * n, MAGMA_Z_MAKE(j0(time_step), 0), p->state, 1, p->queue);
    double complex phase = 1;
    for (int k = 1; k < TERMS; k++) {
        apply(p, MAGMA_Z_MAKE(k == 1 ? 1 : 2, 0), newer, MAGMA_Z_MAKE(k == 1 ? 0 : -1, 0), older);
        magmaDoubleComplex *const latest = older;
        older = newer;
        newer = latest;
        phase *= -I;
        const double complex c = 2 * jn(k, time_step) * phase;
        magma_zaxpy(n, MAGMA_Z_MAKE(creal(c), cimag(c)), newer, 1, p->state, 1, p->queue);
        magma_zaxpy(n, MAGMA_Z_MAKE(creal(c), -cimag(c)), newer + n, 1, p->state + n, 1, p->queue);
    }
}

/* Returns the seconds for all steps but the first, which warms up. */
static double propagate(const problem *p, product *apply)
{
    double start = 0;
#ifdef MAGMA_HAVE_CUDA
    if (p->on_gpu) {
        cudaStream_t stream = magma_queue_get_cuda_stream(p->queue);
        cudaGraph_t graph = NULL;
        cudaGraphExec_t replay = NULL;
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
        advance(p, apply);
        require(!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&replay, graph, 0),
                "the capture failed");
        for (int step = 0; step <= STEPS; step++) {
            start = step == 1 ? magma_sync_wtime(p->queue) : start;
            require(!cudaGraphLaunch(replay, stream), "the replay failed");
        }
        const double seconds = magma_sync_wtime(p->queue) - start;
        cudaGraphExecDestroy(replay);
        cudaGraphDestroy(graph);
        return seconds;
    }
#endif
    for (int step = 0; step <= STEPS; step++) {
        start = step == 1 ? magma_wtime() : start;
        advance(p, apply);
    }
    return magma_wtime() - start;
}

/* Long-range hopping in a quasi-periodic potential, in a basis that is not normalized. */
static void build_hamiltonian(const problem *p, magmaDoubleComplex *column, double *real_column)
{
    for (int j = 0; j < p->n; j++) {
        for (int i = 0; i < p->n; i++) {
            const double distance = i - j,
                         symmetric = i == j ? 0.15 * cos(3.883 * i) : -0.25 / (distance * distance);
            real_column[i] = symmetric * (2 + sin(i)) / (2 + sin(j));
            column[i] = MAGMA_Z_MAKE(real_column[i], 0);
        }
        magma_dsetvector(p->n, real_column, 1, p->H + (size_t)j * (size_t)p->n, 1, p->queue);
        magma_zsetvector(p->n, column, 1, p->widened + (size_t)j * (size_t)p->n, 1, p->queue);
    }
}

/* A moving wave packet and its conjugate, with an overlap of 1. */
static void start_packets(const problem *p, magmaDoubleComplex *host)
{
    for (int i = 0; i < p->n; i++) {
        const double x = i - 0.5 * p->n;
        const double complex value = cexp(-x * x / 50 + I * x) / sqrt(5 * sqrt(M_PI));
        host[i] = MAGMA_Z_MAKE(creal(value), cimag(value));
        host[p->n + i] = MAGMA_Z_CONJ(host[i]);
    }
    magma_zsetvector(2 * p->n, host, 1, p->state, 1, p->queue);
}

int main(int argc, char **argv)
{
    char *end = "";
    const long sites = argc > 1 ? strtol(argv[1], &end, 10) : 1024;
    require(argc <= 2 && !*end && sites >= 128 && sites <= 200000,
            "usage: chebyshev [sites, 128 to 200000]");
    require(magma_init() == MAGMA_SUCCESS, "the library did not start");
    problem p = {.n = (int)sites, .on_gpu = strcmp(magma_backend_name(), "cuda") == 0};
    const size_t n = (size_t)sites;
    magmaDoubleComplex *host = NULL, *ours = NULL;
    double *real_column = NULL;
    magma_queue_create(0, &p.queue);
    require(p.queue && !magma_dmalloc(&p.H, n * n) && !magma_zmalloc(&p.widened, n * (n + 8)) &&
                !magma_zmalloc_cpu(&host, 2 * n) && !magma_dmalloc_cpu(&real_column, n),
            "out of memory");
    p.state = p.widened + n * n;
    p.older = p.state + 2 * n;
    p.newer = p.older + 2 * n;
    ours = p.newer + 2 * n;
    build_hamiltonian(&p, host, real_column);

    start_packets(&p, host);
    const double our_seconds = propagate(&p, by_pair);
    const magmaDoubleComplex overlap = magma_zdotu(p.n, p.state + n, 1, p.state, 1, p.queue);
    magma_zcopyvector(2 * p.n, p.state, 1, ours, 1, p.queue);

    start_packets(&p, host);
    const double their_seconds = propagate(&p, by_vendor);
    magma_zaxpy(2 * p.n, MAGMA_Z_NEG_ONE, p.state, 1, ours, 1, p.queue);

    const double drift = MAGMA_Z_ABS(MAGMA_Z_SUB(overlap, MAGMA_Z_ONE)),
                 apart = magma_dznrm2(2 * p.n, ours, 1, p.queue);
    const int ok = drift < tolerance && apart < tolerance;
    printf("%d sites, %d steps: %.2f ms, %s %.2f ms; overlap drift %.1e, results %.1e apart   %s\n",
           p.n, STEPS, 1e3 * our_seconds, p.on_gpu ? "cuBLAS" : "OpenBLAS", 1e3 * their_seconds,
           drift, apart, ok ? "ok" : "failed");

    magma_free(p.H);
    magma_free(p.widened);
    magma_free_cpu(host);
    magma_free_cpu(real_column);
    magma_queue_destroy(p.queue);
    magma_finalize();
    return !ok;
}
