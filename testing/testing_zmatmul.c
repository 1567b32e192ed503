/* gemm with one type.
 * @precisions normal z -> s d c
 * @family blas */
#include "reference/matmul.h"
#include "zproduct.h"

enum { A, B, C };

static magma_int_t call(const test_case *c)
{
    return (c->version == 1 ? magma_zgemm : magmablas_zgemm)(
        c->trans, c->transb, c->m, c->n, c->k, ALPHA, MATRIX(A, magma_int_t),
        MATRIX(B, magma_int_t), BETA, MATRIX(C, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    return matmul_error(c, &c->operands[A], &c->operands[B], &c->operands[C]);
}

#define SIGNATURE "trans transb m n k alpha A ldA B ldB beta C ldC queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zmatmul",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .trans_letters = "NTC",
        .has_transb = true,
        .versions = {{"magma_zgemm", SIGNATURE}, {"magmablas_zgemm", SIGNATURE}},
        .default_version = 1,
        .prepare = add_product,
        .call = call,
        .error = error,
        .edges = "0,2,3 2,0,3 2,3,0",
        .paths = "17,9,12 200,40,150",
        .short_paths = "17,9,12",
        .brief = "9,7,5 2,3,0",
        .only_these_matrices = true,
        .random_limit = 60,
    };
    return tester_main(&t, argc, argv);
}
