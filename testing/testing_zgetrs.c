/* The sizes are -n n,nrhs.
 * @precisions normal z -> s d c */
#include "driver/solver.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, PIVOTS, B };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A), PTR(PIVOTS), MATRIX32(B)

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->m, MagmaFull, READ);
    add_random_pivots(c, c->m);
    add_matrix(c, "B", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    last_operand(c)->leeway = c->operands[A].leeway;
    SOLVER_PREPARE(c, element, CUSOLVER_STATUS_SUCCESS);
    const double n = (double)c->m, nrhs = (double)c->n;
    set_cost(c, n * n * nrhs, n * (n + 2 * nrhs));
    c->scratch_bound =
        (n + 64) * (nrhs + 600) * sizeof(magmaDoubleComplex) + packed_bound(c, c->m, c->n, 1024);
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zgetrs_batched_strided(c->trans, c->m, c->n, STRIDED(A), PTR(PIVOTS),
                                                STRIDE(PIVOTS), STRIDED(B), c->members, c->queue);
    if (c->version == 3)
        return magma_zgetrs_batched(c->trans, c->m, c->n, POINTED(A), POINTERS(PIVOTS), POINTED(B),
                                    c->members, c->queue);
    return magmablas_zgetrs(c->trans, c->m, c->n, MATRIX(A), PTR(PIVOTS), MATRIX(B), c->queue);
}

static double error(const test_case *c)
{
    const factored lu = as_lu(input_view(&c->operands[A]), &c->operands[PIVOTS]);
    return solution_error(&lu, MagmaLeft, c->trans, 1, &c->operands[B]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(
        c, cusolverDnZgetrs(solver_handle(c), SOLVER_TRANS, PEER_ARGUMENTS, PTR(c->count - 1)));
}

static void batched(const test_case *c)
{
    CUBLAS_PEER(c, cublasZgetrsBatched(magma_queue_get_cublas_handle(c->queue), SOLVER_TRANS,
                                       (int)c->m, (int)c->n, POINTED32(A), PTR(PIVOTS),
                                       POINTED32(B), &(int){0}, (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgetrs_work(LAPACK_COL_MAJOR, LAPACK_TRANS, PEER_ARGUMENTS);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgetrs",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .trans_letters = "NTC",
        .versions = {{"magmablas_zgetrs", "trans m n A ldA ipiv B ldB queue"},
                     {"magmablas_zgetrs_batched_strided",
                      "trans m n A ldA strideA ipiv strideipiv B ldB strideB count queue"},
                     {"magma_zgetrs_batched", "trans m n *A ldA *ipiv *B ldB count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS},
                  {"cuBLAS batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 127:129:1,1:2:1 9,511:513:1 512:513:1,1",
        .tunings = "getrs_columns=0:999999,solve_kb=262144:262144:40,solve_shared_kb=102:0",
        .paths = "77,5 600,1 1100,600",
        .short_paths = "77,5 150,1",
        .brief = "5,8@1030 130,1 9,7@3 35,2@2 1030,2 5,1@9 33,5@2 9,515 3,5@9 20,2@3 70,1@2 "
                 "13,1@3 6,5@5 20,5@2 20,1@2 41,70@2",
        .stacks = "0,5@2 5,0@2 1@3 7,1@11 4:5:1,1:6:5@9 8:9:1,1:4:3@5 16:17:1,1:5:4@3 32:33:1,4@3 "
                  "32:33:1,9@4 130,1@3 40,520@2 12,21@401 23,40@211 33:65:8,70@120 2,1@70001",
        .huge = "600,700",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
