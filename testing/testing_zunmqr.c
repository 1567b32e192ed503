/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zreflector_case.h"

enum { C, A, TAU };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, (int)c->k, MATRIX32(A), PTR(TAU), MATRIX32(C)
#define SOLVER_ARGUMENTS solver_handle(c), SOLVER_SIDE, SOLVER_TRANS, PEER_ARGUMENTS

static void prepare(test_case *c)
{
    const bool left = c->side == MagmaLeft;
    const int64_t order = left ? c->m : c->n, width = left ? c->n : c->m;
    c->k = (magma_int_t)mb_min(c->k, order);
    add_matrix(c, "C", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    c->operands[C].leeway = growth(order);
    add_reflectors(c, "A", element, order, c->k,
                   (reflector_layout){MagmaForward, MagmaColumnwise, .count = c->k}, READ);
    add_taus(c, &c->operands[A]);
    add_lapack_work(c, width);
    SOLVER_PREPARE(c, element, cusolverDnZunmqr_bufferSize(SOLVER_ARGUMENTS, &lwork));
    const double k = (double)c->k;
    set_cost(c, (double)width * k * (2 * (double)order - k), 2 * (double)c->m * (double)c->n);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zunmqr(c->side, c->trans, c->m, c->n, c->k, MATRIX(A), PTR(TAU), MATRIX(C),
                            c->queue);
}

static double error(const test_case *c)
{
    return unmqr_error(c, &c->operands[A], &c->operands[TAU], &c->operands[C]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZunmqr(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zunmqr_work(LAPACK_COL_MAJOR, LAPACK_SIDE, LAPACK_TRANS, PEER_ARGUMENTS, LAPACK_WORK);
}

/* Blocks widen from 2048 vectors on. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    for (int64_t size = 2047; size <= 2049; size++)
        add_shape(list, size, size, size - 1536);
    add_shape(list, 262144, 3, 32);
    add_shape(list, 3, 262144, 32);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zunmqr",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .has_side = true,
        .trans_letters = TRANS_LETTERS,
        .versions = {{"magmablas_zunmqr", "side trans m n k A ldA tau C ldC queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5,3 5,0,3 5,4,0 300,1,260 1,300,260 70,80,63:65:1 140,130,127:129:1 7,5000,9 "
                 "127:129:1,255:257:1,5 700,9,650 9,700,640 200,9,96:97:1 256:257:1,9,5 "
                 "512:513:1,9,5 40:41:1 64:65:1 90,16:17:1,80",
        .thresholds = thresholds,
        .huge = "600,500,140",
        .paths = "77,50,20 280,270,260 9000,8,10",
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
