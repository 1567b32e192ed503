/* trsm and trmm.
 * @precisions normal z -> s d c
 * @family blas */
#include "reference/triangular.h"
#include "zproduct.h"

enum { A, B };

static void prepare(test_case *c)
{
    const int64_t order = c->side == MagmaLeft ? c->m : c->n;
    add_factors(c, "A", vector_type, order, c->uplo, factor_use(c));
    if (c->diag == MagmaUnit)
        last_operand(c)->pattern.shift = NAN;
    add_matrix(c, "B", vector_type, c->m, c->n, MagmaFull, factor_use(c) | WRITTEN);
    last_operand(c)->leeway = c->operands[A].leeway;
    const double elements = (double)c->m * (double)c->n;
    c->flops = elements * (double)order / 2 * FLOPS_PER_TERM;
    c->bytes = (2 * elements + (double)order * (double)order / 2) * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_ztrsm_batched(c->side, c->uplo, c->trans, c->diag, c->m, c->n, ALPHA,
                                       POINTED(A), POINTED(B), c->members, c->queue);
    magma_ztrsm_t *const routines[] = {magma_ztrsm, magma_ztrmm, magmablas_ztrsm, magmablas_ztrmm};
    return routines[c->version - 1](c->side, c->uplo, c->trans, c->diag, c->m, c->n, ALPHA,
                                    MATRIX(A, magma_int_t), MATRIX(B, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    const factored triangle = as_triangle(input_view(&c->operands[A]), c->diag);
    return (c->version % 2 ? solution_error : multiply_error)(&triangle, c->side, c->trans,
                                                              c->alpha, &c->operands[B]);
}

#define PEER_ARGUMENTS                                                                             \
    mb_cublas_side(c->side), mb_cublas_uplo(c->uplo), mb_cublas_trans(c->trans),                   \
        mb_cublas_diag(c->diag), (int)c->m, (int)c->n, ADDRESS(ALPHA), MATRIX(A, int),             \
        MATRIX(B, int)

static void cublas(const test_case *c)
{
    if (c->version % 2)
        CUBLAS_PEER(c, cublasZtrsm(c->queue->cublas, PEER_ARGUMENTS));
    else
        CUBLAS_PEER(c, cublasZtrmm(c->queue->cublas, PEER_ARGUMENTS, MATRIX(B, int)));
}

static void batched(const test_case *c)
{
    CUBLAS_PEER(c, cublasZtrsmBatched(c->queue->cublas, mb_cublas_side(c->side),
                                      mb_cublas_uplo(c->uplo), mb_cublas_trans(c->trans),
                                      mb_cublas_diag(c->diag), (int)c->m, (int)c->n, ADDRESS(ALPHA),
                                      POINTERS(A), (int)c->operands[A].ld, POINTERS(B),
                                      (int)c->operands[B].ld, (int)c->members));
}

#define SIGNATURE "side uplo trans diag m n alpha A ldA B ldB queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "ztrsm",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .has_side = true,
        .has_diag = true,
        .trans_letters = "NTC",
        .versions = {{"magma_ztrsm", SIGNATURE},
                     {"magma_ztrmm", SIGNATURE},
                     {"magmablas_ztrsm", SIGNATURE},
                     {"magmablas_ztrmm", SIGNATURE},
                     {"magmablas_ztrsm_batched",
                      "side uplo trans diag m n alpha *A ldA *B ldB count queue"}},
        .default_version = 1,
        .peers = {{"cuBLAS", cublas, CUBLAS}, {"cuBLAS batched", batched, BATCHED}},
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges =
            "0,5 5,0 64:65:1,1:9:4 127:129:1,1:33:32 9,255:257:1 13,7@3 37,2@2 95:97:1,2@2 3,130@3",
        .tunings = "trsm_vectors=16:2,trsm_tiles=1024:0:6,trsm_threads_k=0:512,trsm_shared_systems="
                   "3072:3072:3072:1",
        .paths = "40,1 47,35 333,2 300,260",
        .short_paths = "40,1 47,35 150,2 100,33",
        .brief = "135,1 131,17 9,7 7,9 70,33 2,140 8,8 37,35@2 37,2@4 70,2@2 3,70@2 70,3@2",
        .stacks = "1@1 0,5@2 5,0@2 7,9@11 16:17:1@4 70,3@5 3,70@5 33,65@4 97,64@2 2,1@70001",
        .only_these_matrices = true,
        .random_limit = 100,
    };
    return tester_main(&t, argc, argv);
}
