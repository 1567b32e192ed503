/* syrk and herk, for which T stands for the adjoint. The sizes are -n n,k.
 * @precisions normal z -> s d c
 * @family blas */
#include "reference/matmul.h"
#include "zproduct.h"

enum { A, C };

static bool is_hermitian(const test_case *c)
{
    return c->version % 2 == 0;
}

static magma_trans_t operation(const test_case *c)
{
    return !mb_transposes(c->trans) ? c->trans : is_hermitian(c) ? MagmaConjTrans : MagmaTrans;
}

static void prepare(test_case *c)
{
    const bool plain = c->trans == MagmaNoTrans;
    if (is_hermitian(c)) {
        c->alpha = creall(c->alpha);
        c->beta = creall(c->beta);
    }
    add_matrix(c, "A", vector_type, plain ? c->m : c->n, plain ? c->n : c->m, MagmaFull,
               factor_use(c));
    add_matrix(c, "C", vector_type, c->m, c->m, c->uplo,
               result_use(c) | (is_hermitian(c) ? REAL_DIAGONAL : 0));
    last_operand(c)->leeway = 2 * sum_leeway(c->n);
    const double n = (double)c->m, k = (double)c->n;
    c->flops = n * n * k / 2 * FLOPS_PER_TERM;
    c->bytes = n * (n + k) * sizeof(magmaDoubleComplex);
}

static magma_int_t call(const test_case *c)
{
    const magma_trans_t trans = operation(c);
    if (is_hermitian(c))
        return (c->version == 2 ? magma_zherk : magmablas_zherk)(
            c->uplo, trans, c->m, c->n, MAGMA_Z_REAL(ALPHA), MATRIX(A, magma_int_t),
            MAGMA_Z_REAL(BETA), MATRIX(C, magma_int_t), c->queue);
    return (c->version == 1 ? magma_zsyrk : magmablas_zsyrk)(c->uplo, trans, c->m, c->n, ALPHA,
                                                             MATRIX(A, magma_int_t), BETA,
                                                             MATRIX(C, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    return syrk_error(c, &c->operands[A], &c->operands[C]);
}

#define CUBLAS_ARGUMENTS(alpha, beta)                                                              \
    c->queue->cublas, mb_cublas_uplo(c->uplo), mb_cublas_trans(operation(c)), (int)c->m,           \
        (int)c->n, alpha, MATRIX(A, int), beta, MATRIX(C, int)
#define REAL_ADDRESS(scalar) ((magma_zreal_t[]){MAGMA_Z_REAL(scalar)})

static void cublas(const test_case *c)
{
    CUBLAS_PEER(c, is_hermitian(c)
                       ? cublasZherk(CUBLAS_ARGUMENTS(REAL_ADDRESS(ALPHA), REAL_ADDRESS(BETA)))
                       : cublasZsyrk(CUBLAS_ARGUMENTS(ADDRESS(ALPHA), ADDRESS(BETA))));
}

#define SIGNATURE "uplo trans m n alpha A ldA beta C ldC queue"

static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "5999:6001:1,256") && add_range(list, "6001,255"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zsyrk",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .trans_letters = "NT",
        .versions = {{"magma_zsyrk", SIGNATURE},
                     {"magma_zherk", SIGNATURE},
                     {"magmablas_zsyrk", SIGNATURE},
                     {"magmablas_zherk", SIGNATURE}},
        .default_version = 2,
        .peers = {{"cuBLAS", cublas, CUBLAS}},
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 255:258:1,3 700,20",
        .tunings = "syrk_halves_n=256:1000000,syrk_halves_k=1,packed_m=300:0,packed_kb=200",
        .thresholds = thresholds,
        .paths = "47,35 300,260 777,33",
        .short_paths = "47,35 259,3",
        .brief = "259,3 9,7 7,9",
        .only_these_matrices = true,
        .random_limit = 100,
    };
    return tester_main(&t, argc, argv);
}
