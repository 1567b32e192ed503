/* The third and fourth versions take a symmetric matrix.
 * @precisions normal z -> s d c */
#include "driver/solver.h"
#include "reference/ldl.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, PIVOTS, INFO };

static bool is_hermitian(const test_case *c)
{
    return c->version <= 2;
}

static void prepare(test_case *c)
{
    add_matrix(c, "A", element, c->n, c->n, c->uplo,
               READ | WRITTEN | (is_hermitian(c) ? REAL_DIAGONAL : 0) | (c->timed ? CLEAN : 0));
    last_operand(c)->leeway = 8 * growth(c->n) * growth(c->n);
    add_vector(c, "ipiv", integer_type, c->n, 1, WRITTEN);
    add_info(c);
    add_lapack_work(c, c->n);
    SOLVER_PREPARE(c, element,
                   cusolverDnZsytrf_bufferSize(solver_handle(c), (int)c->n, MATRIX32(A), &lwork));
    const double n = (double)c->n;
    set_cost(c, n * n * n / 6, n * n);
    c->scratch_bound = 0x1p16 + (n + 96) * (130 * sizeof(magmaDoubleComplex) + 2048);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return (is_hermitian(c) ? magmablas_zhetrf_batched_strided
                                : magmablas_zsytrf_batched_strided)(
            c->uplo, c->n, STRIDED(A), PTR(PIVOTS), STRIDE(PIVOTS), PTR(INFO), c->members,
            c->queue);
    return (is_hermitian(c) ? magmablas_zhetrf : magmablas_zsytrf)(
        c->uplo, c->n, MATRIX(A), PTR(PIVOTS), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    return hetrf_error(&c->operands[A], &c->operands[PIVOTS], &c->operands[INFO]);
}

/* It has no Hermitian form, and the symmetric one has as much work. */
static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZsytrf(solver_handle(c), SOLVER_UPLO, (int)c->n, MATRIX32(A),
                                    PTR(PIVOTS), SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    (is_hermitian(c) ? LAPACKE_zhetrf_work : LAPACKE_zsytrf_work)(
        LAPACK_COL_MAJOR, LAPACK_UPLO, (int)c->n, MATRIX32(A), PTR(PIVOTS), LAPACK_WORK);
}

/* Wider panels, and a member with more rows than one block's shared memory holds. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "383:384:1") && add_range(list, "1023:1024:1") &&
            add_range(list, "1023:1024:1@2") && add_range(list, "1000@70") &&
            add_range(list, "4100"));
}

#define SINGLE_ARGUMENTS "uplo n A ldA ipiv dinfo queue"
#define STACK_ARGUMENTS "uplo n A ldA strideA ipiv strideipiv dinfo count queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhetrf",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .has_uplo = true,
        .versions =
            {
                {"magmablas_zhetrf", SINGLE_ARGUMENTS},
                {"magmablas_zhetrf_batched_strided", STACK_ARGUMENTS},
#if MAGMA_Z_IS_COMPLEX
                {"magmablas_zsytrf", SINGLE_ARGUMENTS},
                {"magmablas_zsytrf_batched_strided", STACK_ARGUMENTS},
#endif
            },
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "78:79:1 89:93:1 121 256:257:1",
        .thresholds = thresholds,
        .paths = "7 77 600",
        .short_paths = "7 77",
        .brief = "70 33 9@200 260 13@3 27@2 91@2 1@1 64 0",
        .stacks = "0@2 1@3 2:17:3@11 32:33:1@5 64:65:1@4 130@7 300@3 7:31:8@5000 2@70001",
        .huge = "600",
        .matrices = "zero diagonal tridiagonal rank3 zeros graded tiny subnormal huge",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
