/* @precisions normal z -> s d c */
#include "zhegvd_case.h"

#define SOLVER_ARGUMENTS                                                                           \
    solver_handle(c), SOLVER_PROBLEM, SOLVER_RANGE(c), SOLVER_UPLO, (int)c->n, MATRICES(int),      \
        (magma_zreal_t)c->vl, (magma_zreal_t)c->vu, (int)c->il, (int)c->iu, (int[1]){0},           \
        PTR(HEEVD_W)
#define LIMITS_64                                                                                  \
    (magma_zreal_t[1]){(magma_zreal_t)c->vl}, (magma_zreal_t[1]){(magma_zreal_t)c->vu}, c->il,     \
        c->iu, (int64_t[1])                                                                        \
    {                                                                                              \
        0                                                                                          \
    }

static bool has_64(const test_case *c)
{
    return on_gpu(c->queue) && SOLVER_HAS(Xsygvdx);
}

/* The tester of all pairs takes every type with each triangle. Here they go round with the seed. */
static void prepare(test_case *c)
{
    if (!c->timed) {
        const uint64_t bits = scramble(c->seed + 1);
        c->itype = (magma_int_t)(1 + bits % 3);
        c->uplo = bits / 3 % 2 ? MagmaUpper : MagmaLower;
    }
    hegvd_prepare(c, element, true);
    allow_two_stages(c);
    if (c->n > 0)
        SOLVER_PREPARE(c, element, cusolverDnZhegvdx_bufferSize(SOLVER_ARGUMENTS, &lwork));
    if (c->n > 0 && has_64(c))
        SOLVER_PREPARE(c, element,
                       SOLVER_NEWER(Xsygvdx_bufferSize)(SOLVER_START(c), SOLVER_PROBLEM,
                                                        SOLVER_PENCIL, LIMITS_64, SOLVER_VALUES,
                                                        SOLVER_BYTES));
}

static void by_cusolver(const test_case *c)
{
    if (c->n > 0)
        SOLVER_PEER(c, cusolverDnZhegvdx(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
}

static void by_cusolver_64(const test_case *c)
{
    if (c->n > 0)
        SOLVER_PEER(c, SOLVER_NEWER(Xsygvdx)(SOLVER_START(c), SOLVER_PROBLEM, SOLVER_RANGE(c),
                                             SOLVER_PENCIL, LIMITS_64, SOLVER_VALUES,
                                             SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

static magma_int_t call(const test_case *c)
{
    return magmablas_zhegvdx(c->itype, c->jobz, c->range, c->uplo, c->n, MATRICES(magma_int_t),
                             (magma_zreal_t)c->vl, (magma_zreal_t)c->vu, c->il, c->iu,
                             PTR(HEEVD_MOUT), PTR(HEEVD_W), PTR(EIGEN_INFO), c->queue);
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->call == by_cusolver_64 && !has_64(c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhegvdx",
        .has_range = true,
        .versions = {{"magmablas_zhegvdx",
                      "itype jobz range uplo n A ldA B ldB vl vu il iu mout w info queue"}},
        .peers = {{"cuSOLVER", by_cusolver, CUBLAS}, {"cuSOLVER 64-bit", by_cusolver_64, CUBLAS}},
        .lacks_peer = lacks_peer,
        .call = call,
        GENERALIZED_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
