/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zreflector_case.h"

enum { C, A, TAU };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A), PTR(TAU), MATRIX32(C)
#define SOLVER_ARGUMENTS solver_handle(c), SOLVER_SIDE, SOLVER_UPLO, SOLVER_TRANS, PEER_ARGUMENTS

static void prepare(test_case *c)
{
    const bool left = c->side == MagmaLeft;
    const int64_t order = left ? c->m : c->n, width = left ? c->n : c->m;
    add_matrix(c, "C", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    c->operands[C].leeway = growth(order);
    add_reflectors(c, "A", element, order, order, tridiagonal_layout(c->uplo, order), READ);
    add_taus(c, &c->operands[A]);
    add_lapack_work(c, width);
    SOLVER_PREPARE(c, element, cusolverDnZunmtr_bufferSize(SOLVER_ARGUMENTS, &lwork));
    const double elements = (double)c->m * (double)c->n;
    set_cost(c, elements * (double)order, 2 * elements);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zunmtr(c->side, c->uplo, c->trans, c->m, c->n, MATRIX(A), PTR(TAU), MATRIX(C),
                            c->queue);
}

static double error(const test_case *c)
{
    return unmqr_error(c, &c->operands[A], &c->operands[TAU], &c->operands[C]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZunmtr(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zunmtr_work(LAPACK_COL_MAJOR, LAPACK_SIDE, LAPACK_UPLO, LAPACK_TRANS, PEER_ARGUMENTS,
                        LAPACK_WORK);
}

/* Blocks widen from 2048 vectors on. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "2047:2048:1,515") && add_range(list, "515,2047:2048:1"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zunmtr",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_uplo = true,
        .has_side = true,
        .trans_letters = TRANS_LETTERS,
        .versions = {{"magmablas_zunmtr", "side uplo trans m n A ldA tau C ldC queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 200,1 1,200 2,3 64:66:1 128:130:1,9 9,128:130:1",
        .thresholds = thresholds,
        .huge = "600,500",
        .paths = "77,50 280,270 700,9 9,700",
        .short_paths = "77,50 140,130 270,3 3,270",
        .random_limit = 200,
    };
    return tester_main(&t, argc, argv);
}
