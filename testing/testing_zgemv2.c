/* @precisions only z -> dz sc */
#include "zgemv_case.h"

static int result(const test_case *c)
{
    return c->version > 2 ? Z : Y;
}

static void prepare(test_case *c)
{
    c->alpha = creall(c->alpha);
    c->beta = creall(c->beta);
    c->incx = c->incy = 1;
    add_general_matrix(c);
    add_vectors(c, c->trans, "x", "y", result(c) == Z ? "z" : NULL);
    add_widened(c);
}

static magma_int_t call(const test_case *c)
{
    const char letter = *lapack_trans_const(c->trans), lower = (char)tolower(letter);
    const operand *op = c->operands;
#define ARGUMENTS                                                                                  \
    (int)c->n, MAGMA_Z_REAL(ALPHA), MATRIX(A, int), op[X].ptr, MAGMA_Z_REAL(BETA), op[Y].ptr
    switch (c->version) {
    case 1:
        return kblas_zgemv2_async(letter, ARGUMENTS, c->queue->stream);
    case 2:
        return kblas_zgemv2(lower, ARGUMENTS);
    case 3:
        return kblas_zgemv2_oop_async(lower, ARGUMENTS, op[Z].ptr, c->queue->stream);
    default:
        return kblas_zgemv2_oop(letter, ARGUMENTS, op[Z].ptr);
    }
}

static double error(const test_case *c)
{
    return product_error(c, c->trans, X, Y, result(c));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemv2",
        .dimensions = 1,
        .trans_letters = "NTC",
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"kblas_zgemv2_async", "trans n alpha A ldA x beta y stream"},
                     {"kblas_zgemv2", "trans n alpha A ldA x beta y"},
                     {"kblas_zgemv2_oop_async", "trans n alpha A ldA x beta y z stream"},
                     {"kblas_zgemv2_oop", "trans n alpha A ldA x beta y z"}},
        .peers = PEERS(cublas, two_rows, openblas),
        .edges = "127:129:1 511:513:1",
        .paths = "77 600",
        .huge = "46400",
        .all_ones = "65",
        GENERAL_DESCRIPTION,
        STRIP_TUNINGS,
    };
    return tester_main(&t, argc, argv);
}
