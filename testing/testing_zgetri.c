/* @precisions normal z -> s d c */
#include "inverse_case.h"
#include "zlapack_case.h"

enum { A, PIVOTS, INFO, INVERSE };

static void prepare(test_case *c)
{
    add_factors(c, "A", element, c->n, MagmaFull, c->is_stack ? READ : READ | WRITTEN);
    add_random_pivots(c, c->n);
    add_info(c);
    if (c->is_stack) {
        add_matrix(c, "X", element, c->n, c->n, MagmaFull, WRITTEN);
        last_operand(c)->leeway = c->operands[A].leeway;
    }
    add_lapack_work(c, c->n);
    const double n = (double)c->n;
    set_cost(c, n * n * n * 2 / 3, 2 * n * n);
    c->scratch_bound =
        (n + 64) * (n / 4 + 1000) * sizeof(magmaDoubleComplex) + packed_bound(c, c->n, c->n, 1024);
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zgetri_outofplace_batched_strided(c->n, STRIDED(A), PTR(PIVOTS),
                                                           STRIDE(PIVOTS), STRIDED(INVERSE),
                                                           PTR(INFO), c->members, c->queue);
    if (c->version == 3)
        return magma_zgetri_outofplace_batched(c->n, POINTED(A), POINTERS(PIVOTS), POINTED(INVERSE),
                                               PTR(INFO), c->members, c->queue);
    return magmablas_zgetri(c->n, MATRIX(A), PTR(PIVOTS), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    const factored lu = as_lu(input_view(&c->operands[A]), &c->operands[PIVOTS]),
                   inverse = as_matrix(result_view(&c->operands[c->is_stack ? INVERSE : A]));
    return worse(info_error(&c->operands[INFO], 0), inverse_error(&inverse, &lu));
}

static void batched(const test_case *c)
{
    CUBLAS_PEER(c, cublasZgetriBatched(magma_queue_get_cublas_handle(c->queue), (int)c->n,
                                       POINTED32(A), PTR(PIVOTS), POINTED32(INVERSE), PTR(INFO),
                                       (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgetri_work(LAPACK_COL_MAJOR, (int)c->n, MATRIX32(A), PTR(PIVOTS), LAPACK_WORK);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgetri",
        .versions = {{"magmablas_zgetri", "n A ldA ipiv dinfo queue"},
                     {"magmablas_zgetri_outofplace_batched_strided",
                      "n A ldA strideA ipiv strideipiv X ldX strideX dinfo count queue"},
                     {"magma_zgetri_outofplace_batched",
                      "n *A ldA *ipiv *X ldX dinfo count queue"}},
        .stacks =
            "0@2 1@3 4:5:1@9 7:9:1@11 16:17:1@3 32:33:1@4 100@3 12@701 25@333 33:65:8@250 2@70001",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .peers = {{"cuBLAS batched", batched, BATCHED}, {"OpenBLAS", openblas, OPENBLAS}},
        INVERSE_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
