/* @precisions normal z -> s d c dz sc */
#include "zgemv_case.h"

enum { U = Y + 1, V };

static void prepare(test_case *c)
{
    add_general_matrix(c);
    add_vectors(c, MagmaNoTrans, "x", "y", NULL);
    add_vectors(c, c->trans, "u", "v", NULL);
    add_widened(c);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zgemv_pair(c->trans, c->m, c->n, ALPHA, MATRIX(A, magma_int_t),
                                VECTOR(X, magma_int_t), VECTOR(U, magma_int_t), BETA,
                                VECTOR(Y, magma_int_t), VECTOR(V, magma_int_t), c->queue);
}

static double error(const test_case *c)
{
    const double first = product_error(c, MagmaNoTrans, X, Y, Y),
                 second = product_error(c, c->trans, U, V, V);
    return isnan(first) || first > second ? first : second;
}

static void twice(void (*product)(const test_case *, magma_trans_t, int, int), const test_case *c)
{
    product(c, MagmaNoTrans, X, Y);
    product(c, c->trans, U, V);
}

static void cublas_twice(const test_case *c)
{
    twice(cublas_product, c);
}

#if MAGMA_Z_IS_MIXED
static void two_rows_twice(const test_case *c)
{
    twice(two_row_product, c);
}
#endif

static void openblas_twice(const test_case *c)
{
    twice(openblas_product, c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgemv_pair",
        .trans_letters = "TC",
        .prepare = prepare,
        .call = call,
        .error = error,
        .versions = {{"magmablas_zgemv_pair",
                      "trans m n alpha A ldA x incx u incu beta y incy v incv queue"}},
        .peers = PEERS(cublas_twice, two_rows_twice, openblas_twice),
        .tunings = "sweep_bands=1:4:64",
        .huge = "46400",
        .all_ones = "65,65 50000,19 19,50000",
        GENERAL_DESCRIPTION,
        RECTANGULAR_SIZES,
    };
    return tester_main(&t, argc, argv);
}
