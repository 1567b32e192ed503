#include "driver/eigen_solver.h"

#include <stdlib.h>

#include "driver/solver.h"

/* The arguments that both routines and their queries share. */
#define MODE(c) ((c)->jobz == MagmaVec ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR)
#define RANGE(c) ((c)->range == MagmaRangeV ? CUSOLVER_EIG_RANGE_V : CUSOLVER_EIG_RANGE_I)
#define TRIANGLE(c) ((c)->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER)
#define MATRIX(c, A) TRIANGLE(c), (c)->n, type_of(A), (A)->ptr, (A)->ld
#define VALUES(A, w) type_of(w), (w)->ptr, type_of(A)
#define LIMITS(c, w, ends)                                                                         \
    end_of(w, &(ends)[0]), end_of(w, &(ends)[1]), (c)->il, (c)->iu, &(int64_t)                     \
    {                                                                                              \
        0                                                                                          \
    }

static void *host_work;
static size_t host_bytes;

static cusolverDnParams_t parameters(void)
{
    static cusolverDnParams_t defaults;
    if (!defaults)
        REQUIRE(cusolverDnCreateParams(&defaults) == CUSOLVER_STATUS_SUCCESS);
    return defaults;
}

static cudaDataType type_of(const operand *op)
{
    const element_type type = op->pattern.type;
    if (type.is_complex)
        return type.is_double ? CUDA_C_64F : CUDA_C_32F;
    return type.is_double ? CUDA_R_64F : CUDA_R_32F;
}

typedef struct {
    double wide;
    float narrow;
} interval_end;

static void *end_of(const operand *w, interval_end *end)
{
    end->narrow = (float)end->wide;
    return w->pattern.type.is_double ? (void *)&end->wide : &end->narrow;
}

static syevjInfo_t jacobi_settings(void)
{
    static syevjInfo_t defaults;
    if (!defaults)
        REQUIRE(cusolverDnCreateSyevjInfo(&defaults) == CUSOLVER_STATUS_SUCCESS);
    return defaults;
}

/* Calls syevjBatched, or with a suffix its query, in A's type. */
#define JACOBI(suffix, c, A, w, ...)                                                               \
    (type_of(A) == CUDA_R_32F   ? JACOBI_AS(cusolverDnSsyevjBatched##suffix, c, A, w, __VA_ARGS__) \
     : type_of(A) == CUDA_R_64F ? JACOBI_AS(cusolverDnDsyevjBatched##suffix, c, A, w, __VA_ARGS__) \
     : type_of(A) == CUDA_C_32F                                                                    \
         ? JACOBI_AS(cusolverDnCheevjBatched##suffix, c, A, w, __VA_ARGS__)                        \
         : JACOBI_AS(cusolverDnZheevjBatched##suffix, c, A, w, __VA_ARGS__))
#define JACOBI_AS(routine, c, A, w, ...)                                                           \
    routine(solver_handle(c), MODE(c), TRIANGLE(c), (int)(c)->n, (A)->ptr, (int)(A)->ld, (w)->ptr, \
            __VA_ARGS__, jacobi_settings(), (int)(c)->members)

/* Before cuSOLVER 11.7.1 there is nothing else. */
static bool takes_jacobi(const test_case *c)
{
    return c->n <= 32 || CUSOLVER_VERSION < 11701;
}

static void widen_for_stack(const test_case *c, const operand *A, const operand *w,
                            size_t *on_device, size_t *on_host)
{
    size_t device_bytes = 0, bytes = 0;
    int elements = 0;
    if (takes_jacobi(c))
        SOLVER_PEER(c, JACOBI(_bufferSize, c, A, w, &elements));
#if CUSOLVER_VERSION >= 11701
    else
        SOLVER_PEER(c, cusolverDnXsyevBatched_bufferSize(solver_handle(c), parameters(), MODE(c),
                                                         MATRIX(c, A), VALUES(A, w), &device_bytes,
                                                         &bytes, c->members));
#endif
    device_bytes += (size_t)elements * element_bytes(A->pattern.type);
    *on_device = device_bytes > *on_device ? device_bytes : *on_device;
    *on_host = bytes > *on_host ? bytes : *on_host;
}

void eigen_solver_prepare(test_case *c, const operand *A, const operand *w)
{
    if (!c->timed || !on_gpu(c->queue) || c->n == 0)
        return;
    interval_end ends[] = {{.wide = c->vl}, {.wide = c->vu}};
    size_t on_device = 0, on_host = 0;
    SOLVER_PEER(c,
                c->range == MagmaRangeAll
                    ? cusolverDnXsyevd_bufferSize(solver_handle(c), parameters(), MODE(c),
                                                  MATRIX(c, A), VALUES(A, w), &on_device, &on_host)
                    : cusolverDnXsyevdx_bufferSize(solver_handle(c), parameters(), MODE(c),
                                                   RANGE(c), MATRIX(c, A), LIMITS(c, w, ends),
                                                   VALUES(A, w), &on_device, &on_host));
    if (c->is_stack)
        widen_for_stack(c, A, w, &on_device, &on_host);
    if (on_host > host_bytes) {
        free(host_work);
        host_work = malloc(host_bytes = on_host);
        REQUIRE(host_work);
    }
    add_solver_operands(c, A->pattern.type,
                        (int64_t)(on_device / element_bytes(A->pattern.type)) + 1);
}

void eigen_solver_call(const test_case *c, const operand *A, const operand *w)
{
    if (c->n == 0)
        return;
    const operand *work = &c->operands[c->count - 2];
    const size_t bytes = (size_t)work->pattern.cols * element_bytes(work->pattern.type);
    int *info = c->operands[c->count - 1].ptr;
    interval_end ends[] = {{.wide = c->vl}, {.wide = c->vu}};
    SOLVER_PEER(c,
                c->range == MagmaRangeAll
                    ? cusolverDnXsyevd(solver_handle(c), parameters(), MODE(c), MATRIX(c, A),
                                       VALUES(A, w), work->ptr, bytes, host_work, host_bytes, info)
                    : cusolverDnXsyevdx(solver_handle(c), parameters(), MODE(c), RANGE(c),
                                        MATRIX(c, A), LIMITS(c, w, ends), VALUES(A, w), work->ptr,
                                        bytes, host_work, host_bytes, info));
}

void eigen_solver_call_batched(const test_case *c, const operand *A, const operand *w, int *info)
{
    if (c->n == 0)
        return;
    const operand *work = &c->operands[c->count - 2];
    if (takes_jacobi(c))
        SOLVER_PEER(c, JACOBI(, c, A, w, work->ptr, (int)work->length, info));
#if CUSOLVER_VERSION >= 11701
    else
        SOLVER_PEER(c, cusolverDnXsyevBatched(solver_handle(c), parameters(), MODE(c), MATRIX(c, A),
                                              VALUES(A, w), work->ptr,
                                              (size_t)work->pattern.cols *
                                                  element_bytes(work->pattern.type),
                                              host_work, host_bytes, info, c->members));
#endif
}
