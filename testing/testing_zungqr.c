/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zreflector_case.h"

enum { A, TAU };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, (int)c->k, MATRIX32(A), PTR(TAU)

static void prepare(test_case *c)
{
    c->n = (magma_int_t)mb_min(c->n, c->m);
    c->k = (magma_int_t)mb_min(c->k, c->n);
    add_reflectors(c, "A", element, c->m, c->n,
                   (reflector_layout){MagmaForward, MagmaColumnwise, .count = c->k},
                   READ | WRITTEN);
    c->operands[A].leeway = growth(c->m);
    add_taus(c, &c->operands[A]);
    add_lapack_work(c, c->n);
    SOLVER_PREPARE(c, element,
                   cusolverDnZungqr_bufferSize(solver_handle(c), PEER_ARGUMENTS, &lwork));
    const double m = (double)c->m, n = (double)c->n, k = (double)c->k;
    set_cost(c, k * (2 * m * n - (m + n) * k + 2 * k * k / 3), m * (n + k));
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zungqr_batched_strided(c->m, c->n, c->k, STRIDED(A), PTR(TAU), STRIDE(TAU),
                                                c->members, c->queue);
    return magmablas_zungqr(c->m, c->n, c->k, MATRIX(A), PTR(TAU), c->queue);
}

static double error(const test_case *c)
{
    return ungqr_error(&c->operands[A], &c->operands[TAU]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZungqr(solver_handle(c), PEER_ARGUMENTS, SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zungqr_work(LAPACK_COL_MAJOR, PEER_ARGUMENTS, LAPACK_WORK);
}

/* Blocks widen from 2048 columns on. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    for (int64_t n = 2047; n <= 2049; n++)
        add_shape(list, 2100, n, n);
    add_shape(list, 262144, 33, 32);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zungqr",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .versions = {{"magmablas_zungqr", "m n k A ldA tau queue"},
                     {"magmablas_zungqr_batched_strided",
                      "m n k A ldA strideA tau stridetau count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "5,0 5,4,0 300,1 90,80,63:65:1 127:129:1 200,140,127:129:1 300,255:257:1 "
                 "700,670,650 80:81:1",
        .thresholds = thresholds,
        .small_method = "shared_members=2",
        .paths = "77,50,20 400,300 20000,12",
        .brief = "77,50,20 7,6,5@9 3@9 11,9@3 270,140,130 260,70,66@2 9,5,0 70,66,65@2 21,18,17@5 "
                 "70,9@2 14,13@520",
        .stacks = "5,0@2 5,4,0@2 1@3 2:17:3@11 8,5,3@5 4@9 31:33:1@5 70,60,20@4 100@7 "
                  "256:257:1,140@3 2@70001",
        .matrices = "triangular",
        .only_these_matrices = true,
        .random_limit = 400,
    };
    return tester_main(&t, argc, argv);
}
