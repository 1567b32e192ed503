#include "driver/eigen_solver.h"

#include "driver/solver.h"

/* The arguments that both routines and their queries share. */
#define TRIANGLE(c) ((c)->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER)
#define MATRIX(c, A) TRIANGLE(c), (c)->n, solver_type(A), (A)->ptr, (A)->ld
#define VALUES(A, w) solver_type(w), (w)->ptr, solver_type(A)
#define END(w, value) end_of(w, &(interval_end){.wide = (value)})
#define LIMITS(c, w)                                                                               \
    END(w, (c)->vl), END(w, (c)->vu), (c)->il, (c)->iu, (int64_t[1])                               \
    {                                                                                              \
        0                                                                                          \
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
    (solver_type(A) == CUDA_R_32F                                                                  \
         ? JACOBI_AS(cusolverDnSsyevjBatched##suffix, c, A, w, __VA_ARGS__)                        \
     : solver_type(A) == CUDA_R_64F                                                                \
         ? JACOBI_AS(cusolverDnDsyevjBatched##suffix, c, A, w, __VA_ARGS__)                        \
     : solver_type(A) == CUDA_C_32F                                                                \
         ? JACOBI_AS(cusolverDnCheevjBatched##suffix, c, A, w, __VA_ARGS__)                        \
         : JACOBI_AS(cusolverDnZheevjBatched##suffix, c, A, w, __VA_ARGS__))
#define JACOBI_AS(routine, c, A, w, ...)                                                           \
    routine(solver_handle(c), SOLVER_JOBZ(c), TRIANGLE(c), (int)(c)->n, (A)->ptr, (int)(A)->ld,    \
            (w)->ptr, __VA_ARGS__, jacobi_settings(), (int)(c)->members)

/* Before cuSOLVER 11.7.1 there is nothing else. */
static bool takes_jacobi(const test_case *c)
{
    return c->n <= 32 || CUSOLVER_VERSION < 11701;
}

/* NULL if the loaded cuSOLVER has no such choice. */
static cusolverDnParams_t two_stages(void)
{
    enum { SYEVD = 4 }; /* CUSOLVERDN_SYEVD, which older headers lack */
    static cusolverDnParams_t chosen;
    int major = 0, minor = 0;
    cusolverGetProperty(MAJOR_VERSION, &major);
    cusolverGetProperty(MINOR_VERSION, &minor);
    if (!chosen && 100 * major + minor >= 1204) {
        REQUIRE(cusolverDnCreateParams(&chosen) == CUSOLVER_STATUS_SUCCESS);
        REQUIRE(cusolverDnSetAdvOptions(chosen, (cusolverDnFunction_t)SYEVD, CUSOLVER_ALG_2) ==
                CUSOLVER_STATUS_SUCCESS);
    }
    return chosen;
}

bool eigen_solver_tries_two_stages(const test_case *c)
{
    return on_gpu(c->queue) && !c->is_stack && c->range == MagmaRangeAll &&
           (c->n == 0 || (c->n >= 2048 && c->n < 8192)) && two_stages();
}

void eigen_solver_call_two_stages(const test_case *c, const operand *A, const operand *w)
{
    if (c->n > 0)
        SOLVER_PEER(c,
                    cusolverDnXsyevd(solver_handle(c), two_stages(), SOLVER_JOBZ(c), MATRIX(c, A),
                                     VALUES(A, w), SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

void eigen_solver_prepare(test_case *c, const operand *A, const operand *w)
{
    if (c->n == 0)
        return;
    SOLVER_PREPARE(c, A->pattern.type,
                   c->range == MagmaRangeAll
                       ? cusolverDnXsyevd_bufferSize(SOLVER_START(c), SOLVER_JOBZ(c), MATRIX(c, A),
                                                     VALUES(A, w), SOLVER_BYTES)
                       : cusolverDnXsyevdx_bufferSize(SOLVER_START(c), SOLVER_JOBZ(c),
                                                      SOLVER_RANGE(c), MATRIX(c, A), LIMITS(c, w),
                                                      VALUES(A, w), SOLVER_BYTES));
    if (c->timed && eigen_solver_tries_two_stages(c))
        SOLVER_PREPARE(c, A->pattern.type,
                       cusolverDnXsyevd_bufferSize(solver_handle(c), two_stages(), SOLVER_JOBZ(c),
                                                   MATRIX(c, A), VALUES(A, w), SOLVER_BYTES));
    if (c->is_stack && takes_jacobi(c))
        SOLVER_PREPARE(c, A->pattern.type, JACOBI(_bufferSize, c, A, w, &lwork));
#if CUSOLVER_VERSION >= 11701
    else if (c->is_stack)
        SOLVER_PREPARE(c, A->pattern.type,
                       cusolverDnXsyevBatched_bufferSize(SOLVER_START(c), SOLVER_JOBZ(c),
                                                         MATRIX(c, A), VALUES(A, w), SOLVER_BYTES,
                                                         c->members));
#endif
}

void eigen_solver_call(const test_case *c, const operand *A, const operand *w)
{
    if (c->n == 0)
        return;
    SOLVER_PEER(c, c->range == MagmaRangeAll
                       ? cusolverDnXsyevd(SOLVER_START(c), SOLVER_JOBZ(c), MATRIX(c, A),
                                          VALUES(A, w), SOLVER_BUFFERS(c), SOLVER_INFO(c))
                       : cusolverDnXsyevdx(SOLVER_START(c), SOLVER_JOBZ(c), SOLVER_RANGE(c),
                                           MATRIX(c, A), LIMITS(c, w), VALUES(A, w),
                                           SOLVER_BUFFERS(c), SOLVER_INFO(c)));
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
        SOLVER_PEER(c, cusolverDnXsyevBatched(SOLVER_START(c), SOLVER_JOBZ(c), MATRIX(c, A),
                                              VALUES(A, w), SOLVER_BUFFERS(c), info, c->members));
#endif
}
