/* @precisions normal z -> s d c */
#include "zgemv_case.h"

static void prepare(test_case *c)
{
    c->trans = MagmaNoTrans;
    add_general_matrix(c);
    add_vectors(c, c->trans, "x", "y", NULL);
}

static magma_int_t call(const test_case *c)
{
    return (c->version == 1 ? magmablas_zgemv_conj : magmablas_zgemv_conj_q)(OPERANDS(magma_int_t),
                                                                             c->queue);
}

static double error(const test_case *c)
{
    const operand *op = c->operands;
    return matvec_error(c, (matvec){&op[A], MagmaNoTrans, &op[X], true, &op[Y], &op[Y]});
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemv_conj",
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"magmablas_zgemv_conj", SIGNATURE " queue"},
                     {"magmablas_zgemv_conj_q", SIGNATURE " queue"}},
        .peers = PEERS(cublas, two_rows, openblas),
        .huge = "46400",
        .all_ones = "65,65",
        GENERAL_DESCRIPTION,
        RECTANGULAR_SIZES,
        STRIP_TUNINGS,
    };
    return tester_main(&t, argc, argv);
}
