/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, INFO };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A)

static void prepare(test_case *c)
{
    const double k = (double)mb_min(c->m, c->n), longer = (double)mb_max(c->m, c->n);
    add_matrix(c, "A", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    last_operand(c)->pattern.shift = 2 + 2 * sqrt(k);
    last_operand(c)->leeway = 4 * growth(mb_min(c->m, c->n));
    if (c->version == 2)
        add_info(c);
    SOLVER_PREPARE(c, element,
                   cusolverDnZgetrf_bufferSize(solver_handle(c), PEER_ARGUMENTS, &lwork));
    set_cost(c, k * k * (longer - k / 3) / 2, 2 * k * longer);
    c->scratch_bound = 0x1p20 + packed_bound(c, c->m, c->n, 256);
}

static magma_int_t call(const test_case *c)
{
    magma_int_t info = 0;
    if (c->version == 2)
        return magma_zgetrf_nopiv_batched(c->m, c->n, POINTED(A), PTR(INFO), c->members, c->queue);
    return magma_zgetrf_nopiv_gpu(c->m, c->n, MATRIX(A), &info);
}

static double error(const test_case *c)
{
    const view old = input_view(&c->operands[A]);
    const factored found = as_lu(result_view(&c->operands[A]), NULL);
    const vector x = vector_probe(c->n);
    return vectors_free(
        worse(c->version == 2 ? info_error(&c->operands[INFO], 0) : 0,
              vector_error(factored_times(&found, MagmaNoTrans, x), view_times(&old, false, x),
                           view_scale(&old) * growth(mb_min(c->m, c->n)))));
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZgetrf(solver_handle(c), PEER_ARGUMENTS, PTR(c->count - 2), NULL,
                                    SOLVER_INFO(c)));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgetrf_nopiv",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .versions = {{"magma_zgetrf_nopiv_gpu", "m n A ldA info"},
                     {"magma_zgetrf_nopiv_batched", "m n *A ldA dinfo count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 1,70 70,1 8:9:1 16:17:1 31:33:1 64:66:1 200,33 33,200",
        .paths = "7 77,50 600,700 2500",
        .short_paths = "7 77,50",
        .brief = "70,45 3@9 13@3 20,40@2 130",
        .stacks = "0,5@2 1@3 8:9:1@19 16:17:1@11 32:33:1@5 20,70@4 100,40@3 2@70001",
        .matrices = "tiny huge",
        .only_these_matrices = true,
        .random_limit = 150,
    };
    return tester_main(&t, argc, argv);
}
