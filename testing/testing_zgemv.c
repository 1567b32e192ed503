/* @precisions normal z -> s d c dz sc */
#include "zgemv_case.h"

static void prepare(test_case *c)
{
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
#endif
    default:
        return magmablas_zgemv(c->trans, OPERANDS(magma_int_t), c->queue);
    }
}

static double error(const test_case *c)
{
    return product_error(c, c->trans, X, Y, Y);
}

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
#endif
            },
        .peers = PEERS(cublas, two_rows, openblas),
        .huge = "46400",
        .all_ones = "65,65 5000,19 19,5000",
        GENERAL_DESCRIPTION,
        RECTANGULAR_SIZES,
        STRIP_TUNINGS,
    };
    return tester_main(&t, argc, argv);
}
