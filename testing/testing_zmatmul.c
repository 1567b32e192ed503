/* gemm with one type.
 * @precisions normal z -> s d c
 * @family blas */
#include "reference/matmul.h"
#include "zproduct.h"

enum { A, B, C };

static magma_int_t call(const test_case *c)
{
    if (c->version == 5)
        return magmablas_zgemm_batched_strided(c->trans, c->transb, c->m, c->n, c->k, ALPHA,
                                               STRIDED(A), STRIDED(B), BETA, STRIDED(C), c->members,
                                               c->queue);
    if (c->is_stack)
        return (c->version == 3 ? magmablas_zgemm_batched : magma_zgemm_batched)(
            c->trans, c->transb, c->m, c->n, c->k, ALPHA, POINTED(A), POINTED(B), BETA, POINTED(C),
            c->members, c->queue);
    return (c->version == 1 ? magma_zgemm : magmablas_zgemm)(
        c->trans, c->transb, c->m, c->n, c->k, ALPHA, MATRIX(A, magma_int_t),
        MATRIX(B, magma_int_t), BETA, MATRIX(C, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    return matmul_error(c, &c->operands[A], &c->operands[B], &c->operands[C]);
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c,
                cublasZgemm(c->queue->cublas, mb_cublas_trans(c->trans), mb_cublas_trans(c->transb),
                            (int)c->m, (int)c->n, (int)c->k, ADDRESS(ALPHA), MATRIX(A, int),
                            MATRIX(B, int), ADDRESS(BETA), MATRIX(C, int)));
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    (void)p;
    return c->is_stack;
}

#define SIGNATURE "trans transb m n k alpha A ldA B ldB beta C ldC queue"
#define BATCHED_SIGNATURE "trans transb m n k alpha *A ldA *B ldB beta *C ldC count queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zmatmul",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .trans_letters = "NTC",
        .has_transb = true,
        .versions = {{"magma_zgemm", SIGNATURE},
                     {"magmablas_zgemm", SIGNATURE},
                     {"magmablas_zgemm_batched", BATCHED_SIGNATURE},
                     {"magma_zgemm_batched", BATCHED_SIGNATURE},
                     {"magmablas_zgemm_batched_strided",
                      "trans transb m n k alpha A ldA strideA B ldB strideB beta C ldC strideC "
                      "count queue"}},
        .default_version = 1,
        .peers = {{"cuBLAS", cublas, CUBLAS}},
        .lacks_peer = lacks_peer,
        .prepare = add_product,
        .call = call,
        .error = error,
        .edges = "0,2,3 2,0,3 2,3,0 127:129:1,65,63:65:2 130,260,1100 5,7,2100@3",
        .tunings = "packed_m=300:0,packed_kb=262144:200",
        .paths = "17,9,12 200,40,150",
        .short_paths = "17,9,12",
        .brief = "9,7,5 2,3,0 9,7,5@4 2,3,0@4 9,7,5@4",
        .stacks = "9,7,5@1 0,2,3@2 2,3,0@4 33,17,20@7 3,2,2@70001",
        .only_these_matrices = true,
        .random_limit = 60,
    };
    return tester_main(&t, argc, argv);
}
