#include "driver/eigen_solver.h"

#include <stdlib.h>

#include "driver/solver.h"

/* The arguments that both routines and their queries share. */
#define MODE(c) ((c)->jobz == MagmaVec ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR)
#define RANGE(c) ((c)->range == MagmaRangeV ? CUSOLVER_EIG_RANGE_V : CUSOLVER_EIG_RANGE_I)
#define MATRIX(c, A)                                                                               \
    (c)->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER, (c)->n, type_of(A), \
        (A)->ptr, (A)->ld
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
