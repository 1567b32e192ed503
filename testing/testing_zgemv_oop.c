/* @precisions normal z -> s d c dz sc */
#include "zgemv_case.h"

static int result(const test_case *c)
{
    return c->version == 1 ? Z : Y;
}

static void prepare(test_case *c)
{
    add_general_matrix(c);
    add_vectors(c, c->trans, "x", "y", result(c) == Z ? "z" : NULL);
    add_widened(c);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zgemv_oop(c->trans, OPERANDS(magma_int_t), VECTOR(result(c), magma_int_t),
                               c->queue);
}

static double error(const test_case *c)
{
    return product_error(c, c->trans, X, Y, result(c));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemv_oop",
        .trans_letters = "NC",
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"magmablas_zgemv_oop", "trans " SIGNATURE " z incz queue"},
                     {"magmablas_zgemv_oop in place", "trans " SIGNATURE " - - queue"}},
        .peers = PEERS(cublas, two_rows, openblas),
        .huge = "46400",
        .all_ones = "65,65",
        GENERAL_DESCRIPTION,
        RECTANGULAR_SIZES,
        STRIP_TUNINGS,
    };
    return tester_main(&t, argc, argv);
}
