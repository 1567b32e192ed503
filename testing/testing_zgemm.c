/* @precisions only z -> dz sc */
#include "reference/matmul.h"
#include "zproduct.h"

enum { A, B, C };

#define OPERANDS(matrix, alpha, beta, INT)                                                         \
    (INT) c->m, (INT)c->n, (INT)c->k, alpha, MATRIX(matrix, INT), MATRIX(B, INT), beta,            \
        MATRIX(C, INT)

static void prepare(test_case *c)
{
    add_product(c);
    add_widened(c);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zgemm(c->trans, c->transb, OPERANDS(A, ALPHA, BETA, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    return matmul_error(c, &c->operands[A], &c->operands[B], &c->operands[C]);
}

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, cublasZgemm(c->queue->cublas, mb_cublas_trans(peer_trans(c->trans)),
                               mb_cublas_trans(peer_trans(c->transb)),
                               OPERANDS(WIDENED, ADDRESS(ALPHA), ADDRESS(BETA), int)));
}

static void openblas(const test_case *c)
{
    cblas_zgemm(CblasColMajor, mb_blas_trans(c->trans), mb_blas_trans(c->transb),
                OPERANDS(WIDENED, ADDRESS(ALPHA), ADDRESS(BETA), blasint));
}

/* Around the most columns that one kernel takes, and more than one batch of real columns. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    const int64_t limit = square_limit(MB_STRIPS_SMALL_K);
    for (int64_t m = limit - 1; m <= limit + 1; m++)
        add_shape(list, m, 4, m);
    REQUIRE(add_range(list, "3,129,400000"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemm",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .trans_letters = "NTCR",
        .has_transb = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"magmablas_zgemm", "trans transb m n k alpha A ldA B ldB beta C ldC queue"}},
        .default_version = 1,
        .peers = {{"cuBLAS widened", cublas, CUBLAS},
                  {"widened atomics", cublas, CUBLAS_ATOMICS},
                  {"OpenBLAS widened", openblas, OPENBLAS}},
        .edges = "0,2,3 2,0,3 2,3,0 127:131:1,1:5:1,63:67:1 8,2,3000 3000,3,8",
        .thresholds = thresholds,
        .tunings = "strips_small_k=0:99999,gemm_few_k=0:99999",
        .paths = "77,1,52 77,3,52 12,3,9001 200,40,150 20,9,600",
        .huge = "46400,2,46400",
        .all_ones = "65,4,65 65,9,65",
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
