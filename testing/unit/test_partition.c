/* On a green context, which has only some of the multiprocessors, the routines whose blocks wait
 * for each other give what they give on the whole device. */
#include "driver/report.h"
#include "tuning.h"

#ifdef MAGMA_HAVE_CUDA
#include <cudaTypedefs.h>
#endif

#if defined(MAGMA_HAVE_CUDA) && CUDA_VERSION >= 12050
#include <stdlib.h>

#include "cuda/context.h"

#ifdef MB_EMULATED
enum {
    LONG = 30000,
    TALL = 3000,
    WIDTH = 4,
    SMALL_ORDER = 40,
    LARGE_ORDER = 170,
    CHASED_ORDER = 300
};
#else
enum {
    LONG = 1 << 20,
    TALL = 50000,
    WIDTH = 40,
    SMALL_ORDER = 600,
    LARGE_ORDER = 2300,
    CHASED_ORDER = 4500
};
#endif

#define DRIVER(name, version) ((PFN_##name##_v##version)mb_cuda_driver_function(#name, version))

typedef enum { LARFG, LARF_LEFT, LARF_RIGHT, GEQRF, SYTRD, GETRF, POTRF, SYEVD, VECTORS } routine;

typedef struct {
    routine routine;
    magma_int_t m, n;
} job;

static const job jobs[] = {{LARFG, LONG, 1},
                           {LARF_LEFT, LONG, 4},
                           {LARF_LEFT, TALL, WIDTH},
                           {LARF_RIGHT, 4, LONG},
                           {GEQRF, TALL / 4, WIDTH},
                           {GEQRF, TALL, WIDTH},
                           {GEQRF, LONG / 2, 4},
                           {SYTRD, SMALL_ORDER, SMALL_ORDER},
                           {SYTRD, LARGE_ORDER, LARGE_ORDER},
                           {GETRF, TALL / 3, WIDTH},
                           {GETRF, 1500, WIDTH},
                           {POTRF, LARGE_ORDER, LARGE_ORDER},
                           {SYEVD, CHASED_ORDER, CHASED_ORDER},
                           {VECTORS, LARGE_ORDER, LARGE_ORDER}};

/* `v` has room for three vectors. */
static magma_int_t call(job j, double *A, double *v, magma_queue_t queue)
{
    switch (j.routine) {
    case LARFG:
        return magmablas_dlarfg(j.m, A, A + 1, 1, v, queue);
    case GEQRF:
        return magmablas_dgeqrf(j.m, j.n, A, j.m, v, queue);
    case SYTRD:
        return magmablas_dsytrd(MagmaLower, j.n, A, j.n, v, v + j.n, v + 2 * (size_t)j.n, queue);
    case GETRF:
        return magmablas_dgetrf(j.m, j.n, A, j.m, (magma_int_t *)v, (magma_int_t *)(v + j.m),
                                queue);
    case POTRF:
        return magmablas_dpotrf(MagmaLower, j.n, A, j.n, (magma_int_t *)v, queue);
    case VECTORS:
        return magmablas_dsyevd(MagmaVec, MagmaLower, j.n, A, j.n, v, (magma_int_t *)(v + j.n),
                                queue);
    case SYEVD: {
        /* The band that is left in A may differ much more. */
        const magma_int_t status = magmablas_dsyevd(MagmaNoVec, MagmaLower, j.n, A, j.n, v,
                                                    (magma_int_t *)(v + j.n), queue);
        magmablas_dlaset(MagmaFull, j.n, j.n, 0, 0, A, j.n, queue);
        return status;
    }
    default:
        return magmablas_dlarf(j.routine == LARF_LEFT ? MagmaLeft : MagmaRight, j.m, j.n, v + 1, 1,
                               v, A, j.m, queue);
    }
}

/* The matrix and the vectors after the call, or NULL if that failed. */
static double *result_of(job j, magma_int_t count, magma_queue_t queue)
{
    double *host = malloc((size_t)count * sizeof *host), *A = NULL;
    REQUIRE(host && !magma_dmalloc(&A, (size_t)count));
    unsigned short seed[3] = {1, 2, 3};
    for (magma_int_t i = 0; i < count; i++)
        host[i] = erand48(seed) - 0.5;
    for (magma_int_t i = 0; j.routine == POTRF && i < j.n; i++)
        host[i + i * j.n] = j.n;
    magma_dsetvector(count, host, 1, A, 1, queue);
    const magma_int_t status = call(j, A, A + (size_t)j.m * j.n, queue);
    magma_dgetvector(count, A, 1, host, 1, queue);
    magma_free(A);
    for (magma_int_t i = 0; j.routine == VECTORS && i < count; i++)
        host[i] = fabs(host[i]); /* the signs are free */
    if (!status)
        return host;
    free(host);
    return NULL;
}

/* The testers judge the whole device's accuracy. A sum that lacks a block's share is far from this
 * bound, and rounding, even as a reduction amplifies it, far within. */
static bool agree(const double *a, const double *b, magma_int_t count)
{
    double difference = 0, size = 0;
    for (magma_int_t i = 0; i < count; i++) {
        difference += (a[i] - b[i]) * (a[i] - b[i]);
        size += a[i] * a[i];
    }
    return sqrt(difference) <= 1e-8 * sqrt(size);
}

static void compare(magma_queue_t whole, magma_queue_t part, int multiprocessors)
{
    EXPECT(mb_cuda_queue_device(part)->multiprocessors == multiprocessors);
    for (const job *j = jobs; j < jobs + sizeof jobs / sizeof *jobs; j++) {
        const magma_int_t count = j->m * j->n + 3 * (magma_int_t)mb_max(j->m, j->n);
        double *expected = result_of(*j, count, whole), *actual = result_of(*j, count, part);
        report(expected && actual && agree(expected, actual, count),
               "job %d, %d x %d, on %d multiprocessors", (int)(j - jobs), (int)j->m, (int)j->n,
               multiprocessors);
        free(expected);
        free(actual);
    }
}

/* One of about `wanted` multiprocessors, or NULL. */
static CUgreenCtx green_context(int wanted, int *multiprocessors)
{
    CUdevResource all = {0}, part = {0};
    CUdevResourceDesc description = NULL;
    CUgreenCtx green = NULL;
    unsigned groups = 1;
    if (!DRIVER(cuGreenCtxStreamCreate, 12050) ||
        DRIVER(cuDeviceGetDevResource, 12040)(0, &all, CU_DEV_RESOURCE_TYPE_SM) ||
        DRIVER(cuDevSmResourceSplitByCount, 12040)(&part, &groups, &all, NULL, 0,
                                                   (unsigned)wanted) ||
        DRIVER(cuDevResourceGenerateDesc, 12040)(&description, &part, 1) ||
        DRIVER(cuGreenCtxCreate, 12040)(&green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM))
        return NULL;
    *multiprocessors = (int)part.sm.smCount;
    return green;
}

/* A queue on the default stream follows the current context. */
static void test_current_context(CUgreenCtx green, int multiprocessors)
{
    magma_queue_t early = NULL, late = NULL;
    CUcontext primary = mb_cuda_context().handle, context = NULL;
    magma_queue_create_from_cuda(0, NULL, NULL, NULL, &early);
    REQUIRE(early && !DRIVER(cuCtxFromGreenCtx, 12040)(&context, green) &&
            !DRIVER(cuCtxSetCurrent, 4000)(context));
    EXPECT(mb_cuda_queue_device(early)->multiprocessors == multiprocessors);
    magma_queue_create(0, &late);
    EXPECT(late && mb_cuda_queue_device(late)->multiprocessors == multiprocessors);
    magma_queue_destroy(late);
    EXPECT(mb_cuda_context().handle == context);
    REQUIRE(!DRIVER(cuCtxSetCurrent, 4000)(primary));
    EXPECT(mb_cuda_queue_device(early)->multiprocessors == mb_cuda_device(0)->multiprocessors);
    magma_queue_destroy(early);
}

static void test_partition(magma_queue_t whole, int divisor)
{
    const int all = mb_cuda_device(0)->multiprocessors;
    EXPECT(mb_cuda_queue_device(whole)->multiprocessors == all);
    int multiprocessors = 0;
    CUgreenCtx green = green_context((int)mb_ceildiv(all, divisor), &multiprocessors);
    if (!green) {
        report_skip("green contexts", "the driver makes none on this GPU");
        return;
    }
    CUstream stream = NULL;
    magma_queue_t part = NULL;
    REQUIRE(!DRIVER(cuGreenCtxStreamCreate, 12050)(&stream, green, CU_STREAM_NON_BLOCKING, 0));
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &part);
    REQUIRE(part);
    compare(whole, part, multiprocessors);
    magma_queue_destroy(part);
    cudaStreamDestroy(stream);
    test_current_context(green, multiprocessors);
    DRIVER(cuGreenCtxDestroy, 12040)(green);
}
#else
#define test_partition(queue, divisor) report_skip("green contexts", "they need CUDA 12.5")
#endif

int main(void)
{
    magma_queue_t queue = report_start(0);
    if (report_needs_gpu("a stream with few multiprocessors")) {
        mb_knob_set(MB_STAGES, 2);
        test_partition(queue, 2);
        test_partition(queue, 9);
    }
    return report_finish(queue);
}
