/* @precisions normal z -> s d c dz sc */
#include "zgemv_case.h"

static void prepare(test_case *c)
{
    if (c->is_stack && c->trans == MagmaConjNoTrans)
        c->trans = MagmaNoTrans;
    add_general_matrix(c);
    add_vectors(c, c->trans, "x", "y", NULL);
    add_widened(c);
}

static magma_int_t call(const test_case *c)
{
    switch (c->version) {
#if !MAGMA_Z_IS_MIXED
    case 2:
        return magmablas_zgemv_q(c->trans, OPERANDS(magma_int_t), c->queue);
    case 3:
        return magma_zgemv(c->trans, OPERANDS(magma_int_t), c->queue);
    case 4:
        return kblas_zgemv_async(*lapack_trans_const(c->trans), OPERANDS(int), c->queue->stream);
    case 5:
        return kblas_zgemv((char)tolower(*lapack_trans_const(c->trans)), OPERANDS(int));
    case 6:
        return magmablas_zgemv_batched(c->trans, c->m, c->n, ALPHA, POINTED(A), POINTERS(X),
                                       c->operands[X].inc, BETA, POINTERS(Y), c->operands[Y].inc,
                                       c->members, c->queue);
    case 7:
        return magmablas_zgemv_batched_strided(
            c->trans, c->m, c->n, ALPHA, STRIDED(A), VECTOR(X, magma_int_t), (magma_int_t)STRIDE(X),
            BETA, VECTOR(Y, magma_int_t), (magma_int_t)STRIDE(Y), c->members, c->queue);
#endif
    default:
        return magmablas_zgemv(c->trans, OPERANDS(magma_int_t), c->queue);
    }
}

static double error(const test_case *c)
{
    return product_error(c, c->trans, X, Y, Y);
}

#if !MAGMA_Z_IS_MIXED
static void batched(const test_case *c)
{
    CUBLAS_PEER(c,
                cublasZgemvBatched_64(c->queue->cublas, mb_cublas_trans(c->trans), c->m, c->n,
                                      ADDRESS(ALPHA), POINTED(A), POINTERS(X), c->operands[X].inc,
                                      ADDRESS(BETA), POINTERS(Y), c->operands[Y].inc, c->members));
}
#endif

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemv",
        .trans_letters = "NTCR",
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions =
            {
                {"magmablas_zgemv", "trans " SIGNATURE " queue"},
#if !MAGMA_Z_IS_MIXED
                {"magmablas_zgemv_q", "trans " SIGNATURE " queue"},
                {"magma_zgemv", "trans " SIGNATURE " queue"},
                {"kblas_zgemv_async", "trans " SIGNATURE " stream"},
                {"kblas_zgemv", "trans " SIGNATURE},
                {"magmablas_zgemv_batched",
                 "trans m n alpha *A ldA *x incx beta *y incy count queue"},
                {"magmablas_zgemv_batched_strided",
                 "trans m n alpha A ldA strideA x incx stridex beta y incy stridey count queue"},
#endif
            },
#if MAGMA_Z_IS_MIXED
        .peers = PEERS(cublas, two_rows, openblas),
#else
        .peers = {{"cuBLAS", cublas, CUBLAS},
                  {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},
                  {"cuBLAS batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
#endif
        .stacks = MAGMA_Z_IS_MIXED ? NULL : "9,7@1 0,3@2 3,0@2 70,33@7 3,2@70001",
        .huge = "46400",
        .all_ones = "65,65 5000,19 19,5000",
        GENERAL_DESCRIPTION,
        RECTANGULAR_SIZES,
        STRIP_TUNINGS,
    };
    return tester_main(&t, argc, argv);
}
