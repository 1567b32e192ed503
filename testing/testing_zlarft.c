/* The sizes m and n of the driver are the routine's n and k.
 * @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zreflector_case.h"

enum { V, TAU, T };

#define SOLVER_ARGUMENTS                                                                           \
    SOLVER_START(c), c->direct == MagmaForward ? CUBLAS_DIRECT_FORWARD : CUBLAS_DIRECT_BACKWARD,   \
        CUBLAS_STOREV_COLUMNWISE, c->m, c->n, SOLVER_MATRIX(c, V), SOLVER_VECTOR(c, TAU),          \
        SOLVER_MATRIX(c, T), SOLVER_TYPE(c, T)

static bool has_cusolver(const test_case *c)
{
    return c->storev == MagmaColumnwise && SOLVER_HAS(Xlarft);
}

static void prepare(test_case *c)
{
    c->n = (magma_int_t)mb_min(c->n, c->m);
    add_block(c, c->m, c->n, false);
    add_taus(c, &c->operands[V]);
    add_matrix(c, "T", element, c->n, c->n, block_triangle(c), WRITTEN);
    c->operands[T].leeway = growth(c->m);
    if (c->n > 0 && has_cusolver(c))
        SOLVER_PREPARE(c, element, SOLVER_NEWER(Xlarft_bufferSize)(SOLVER_ARGUMENTS, SOLVER_BYTES));
    const double m = (double)c->m, n = (double)c->n;
    set_cost(c, n * n * (m / 2 - n / 6), m * n);
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zlarft(c->direct, c->storev, c->m, c->n, MATRIX(V), PTR(TAU), MATRIX(T),
                            c->queue);
}

static double error(const test_case *c)
{
    return larft_error(&c->operands[V], &c->operands[TAU], &c->operands[T]);
}

static void cusolver(const test_case *c)
{
    if (c->n > 0)
        SOLVER_PEER(c, SOLVER_NEWER(Xlarft)(SOLVER_ARGUMENTS, SOLVER_BUFFERS(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zlarft_work(LAPACK_COL_MAJOR, LAPACK_STORAGE, (int)c->m, (int)c->n, MATRIX32(V),
                        PTR(TAU), MATRIX32(T));
}

static void thresholds(shape_list *list, int device)
{
    (void)device;
    add_shape(list, 4200, 4100, 0);
    add_shape(list, 1100000, 9, 0);
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->call == cusolver && !has_cusolver(c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zlarft",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .has_direct = true,
        .versions = {{"magmablas_zlarft", "direct storev m n V ldV tau T ldT queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges =
            "5,0 300,1 255:257:1,31:33:1 140,127:129:1 90,64:65:1 4096:4097:1,33 8192:8193:1,5",
        .thresholds = thresholds,
        .paths = "77,50 300,140 9000,10",
        .matrices = "triangular",
        .only_these_matrices = true,
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
