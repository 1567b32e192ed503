/* The sizes are -n n,nrhs. The third and fourth versions take a symmetric matrix.
 * @precisions normal z -> s d c */
#include "reference/ldl.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, PIVOTS, B };

static bool is_hermitian(const test_case *c)
{
    return c->version <= 2;
}

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->m, c->uplo, READ | (is_hermitian(c) ? REAL_DIAGONAL : 0));
    add_ldl_pivots(c, c->m);
    add_matrix(c, "B", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    last_operand(c)->leeway = c->operands[A].leeway;
    const double n = (double)c->m, nrhs = (double)c->n;
    set_cost(c, n * n * nrhs, n * (n + 2 * nrhs));
    c->scratch_bound = 0x1p16 + (n + 64) * (nrhs + 600) * sizeof(magmaDoubleComplex) +
                       packed_bound(c, c->m, c->n, 512);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return (is_hermitian(c) ? magmablas_zhetrs_batched_strided
                                : magmablas_zsytrs_batched_strided)(
            c->uplo, c->m, c->n, STRIDED(A), PTR(PIVOTS), STRIDE(PIVOTS), STRIDED(B), c->members,
            c->queue);
    return (is_hermitian(c) ? magmablas_zhetrs : magmablas_zsytrs)(
        c->uplo, c->m, c->n, MATRIX(A), PTR(PIVOTS), MATRIX(B), c->queue);
}

static double error(const test_case *c)
{
    return hetrs_error(&c->operands[A], &c->operands[PIVOTS], &c->operands[B]);
}

static void openblas(const test_case *c)
{
    (is_hermitian(c) ? LAPACKE_zhetrs_work : LAPACKE_zsytrs_work)(
        LAPACK_COL_MAJOR, LAPACK_UPLO, (int)c->m, (int)c->n, MATRIX32(A), PTR(PIVOTS), MATRIX32(B));
}

#define SINGLE_ARGUMENTS "uplo m n A ldA ipiv B ldB queue"
#define STACK_ARGUMENTS "uplo m n A ldA strideA ipiv strideipiv B ldB strideB count queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhetrs",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .versions =
            {
                {"magmablas_zhetrs", SINGLE_ARGUMENTS},
                {"magmablas_zhetrs_batched_strided", STACK_ARGUMENTS},
#if MAGMA_Z_IS_COMPLEX
                {"magmablas_zsytrs", SINGLE_ARGUMENTS},
                {"magmablas_zsytrs_batched_strided", STACK_ARGUMENTS},
#endif
            },
        .default_version = 1,
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 127:130:1,12:13:1 24:25:1,13 257,1:5:1 257,14 8:9:1,3 30,1024:1025:1",
        .paths = "77,5 600,1 500,200",
        .short_paths = "77,5 150,1",
        .brief = "130,1 9,7@3 129,2@2 1,1 33,5 260,3",
        .stacks = "0,5@2 5,0@2 1@3 7,1@11 33,4@3 130,2@3 2,1@70001",
        .huge = "600,700",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
