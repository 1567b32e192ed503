/* symm and hemm.
 * @precisions normal z -> s d c
 * @family blas */
#include "reference/matmul.h"
#include "zproduct.h"

enum { A, B, C };

static bool is_hermitian(const test_case *c)
{
    return c->version % 2 == 0;
}

static void prepare(test_case *c)
{
    const int64_t order = c->side == MagmaLeft ? c->m : c->n;
    add_matrix(c, "A", vector_type, order, order, c->uplo,
               factor_use(c) | (is_hermitian(c) ? REAL_DIAGONAL : 0));
    add_matrix(c, "B", vector_type, c->m, c->n, MagmaFull, factor_use(c));
    add_matrix(c, "C", vector_type, c->m, c->n, MagmaFull, result_use(c));
    last_operand(c)->leeway = sum_leeway(order);
    const double elements = (double)c->m * (double)c->n;
    c->flops = elements * (double)order * FLOPS_PER_TERM;
    c->bytes = (2 * elements + (double)order * (double)order / 2) * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    magma_zsymm_t *const routines[] = {magma_zsymm, magma_zhemm, magmablas_zsymm, magmablas_zhemm};
    return routines[c->version - 1](c->side, c->uplo, c->m, c->n, ALPHA, MATRIX(A, magma_int_t),
                                    MATRIX(B, magma_int_t), BETA, MATRIX(C, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    const factored factors[] = {as_matrix(mirrored_view(&c->operands[A])),
                                as_matrix(input_view(&c->operands[B]))};
    const bool left = c->side == MagmaLeft;
    return view_product_error(c, &factors[!left], MagmaNoTrans, &factors[left], MagmaNoTrans,
                              &c->operands[C]);
}

static void cublas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA, beta = BETA;
    CUBLAS_PEER(c, (is_hermitian(c) ? cublasZhemm : cublasZsymm)(
                       magma_queue_get_cublas_handle(c->queue), cublas_side_const(c->side),
                       cublas_uplo_const(c->uplo), (int)c->m, (int)c->n, &alpha, MATRIX(A, int),
                       MATRIX(B, int), &beta, MATRIX(C, int)));
    (void)alpha, (void)beta;
}

#define SIGNATURE "side uplo m n alpha A ldA B ldB beta C ldC queue"

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zsymm",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .has_side = true,
        .versions = {{"magma_zsymm", SIGNATURE},
                     {"magma_zhemm", SIGNATURE},
                     {"magmablas_zsymm", SIGNATURE},
                     {"magmablas_zhemm", SIGNATURE}},
        .default_version = 1,
        .peers = {{"cuBLAS", cublas, CUBLAS}},
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 127:129:1,7 150,8:9:1 255:257:1,31 200,32:33:1 140,64:65:1",
        .tunings = "symm_thin_columns=0:256,symm_thin_rows=1,fast_fp64_ratio=2:0",
        .paths = "47,35 300,260 2500,5 2300,40",
        .short_paths = "47,35",
        .brief = "9,7 270,9 7,9 140,35 3,3 130,2",
        .only_these_matrices = true,
        .random_limit = 100,
    };
    return tester_main(&t, argc, argv);
}
