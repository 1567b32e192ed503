/* @precisions normal z -> s d c */
#include "magmablas/zpolar.h"
#include "zgesvd_case.h"

#define PEER_ARGUMENTS                                                                             \
    SOLVER_START(c), CUBLAS_FILL_MODE_FULL, c->m, c->n, SOLVER_MATRIX(c, SVD_A),                   \
        SOLVER_MATRIX(c, POLAR_H), SOLVER_TYPE(c, SVD_A)

static bool has_peer(const test_case *c)
{
    return c->m >= c->n && SOLVER_HAS(Xpolar);
}

static void prepare(test_case *c)
{
    const element_type wide_real = ELEMENT_TYPE(double);
    polar_prepare(c, element);
    if (c->n == 0 || !c->timed || !has_peer(c))
        return;
    add_vector(c, "solver norms", wide_real, 3, 1, WRITTEN | WORKSPACE);
    SOLVER_PREPARE(c, element, SOLVER_NEWER(Xpolar_bufferSize)(PEER_ARGUMENTS, SOLVER_BYTES));
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zpolar_batched_strided(c->m, c->n, STRIDED(SVD_A), STRIDED(POLAR_H),
                                                PTR(SVD_INFO), c->members, c->queue);
    return magmablas_zpolar(c->m, c->n, MATRIX(SVD_A), MATRIX(POLAR_H), PTR(SVD_INFO), c->queue);
}

static double error(const test_case *c)
{
    return polar_error(c, call_gesvd);
}

static void cusolver(const test_case *c)
{
    __attribute__((unused)) double *norms = PTR(POLAR_H + 1);
    if (c->n > 0)
        SOLVER_PEER(c, SOLVER_NEWER(Xpolar)(PEER_ARGUMENTS, SOLVER_BUFFERS(c), norms, norms + 1,
                                            norms + 2, SOLVER_INFO(c)));
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    (void)p;
    return !has_peer(c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zpolar",
        SVD_DESCRIPTION,
        .dimensions = 2,
        .versions = {{"magmablas_zpolar", "m n A ldA optionalH ldH info queue"},
                     {"magmablas_zpolar_batched_strided",
                      "m n A ldA strideA optionalH ldH strideH info count queue"}},
        .peers = {{"cuSOLVER", cusolver, CUBLAS}},
        .lacks_peer = lacks_peer,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "100,3 3,77 0,5 5,0 1,20 20,1 33 48:49:1,30 30,48:49:1",
        .tunings = "svd_parts=2,svd_part_rows=24,stages=1:2",
        .paths = "7 60,50 30,70 600,500",
        .short_paths = "7 60,50 30,70",
        .brief = "20 35,34 3@9 9,20 20,9@2 5,7@3",
        .stacks = "0,3@2 3@9 8,5@5 5,8@5 20@5 40,70@3 70,40@3",
        .matrices = "zero identity graded rank3 tiny subnormal huge nan",
    };
    return tester_main(&t, argc, argv);
}
