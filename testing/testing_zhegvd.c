/* @precisions normal z -> s d c */
#include "driver/members.h"
#include "zhegvd_case.h"

/* The batched peer gets no more at a time than a side of a grid can hold. */
enum { MOST_PEER_MEMBERS = 32768 };

#define SOLVER_ARGUMENTS                                                                           \
    solver_handle(c), SOLVER_PROBLEM, SOLVER_UPLO, (int)c->n, MATRICES(int), PTR(HEEVD_W)
#define ARGUMENTS_64 SOLVER_START(c), SOLVER_PROBLEM, SOLVER_PENCIL, SOLVER_VALUES
/* The strides are not yet set in prepare, but a timed stack has no gaps. */
#define STACK_ARGUMENTS                                                                            \
    SOLVER_START(c), SOLVER_PROBLEM, SOLVER_UPLO, c->n, SOLVER_MATRIX(c, EIGEN_A),                 \
        (int64_t)c->operands[EIGEN_A].ld * c->n, SOLVER_B, (int64_t)hegvd_b(c)->ld * c->n,         \
        SOLVER_VECTOR(c, HEEVD_W), c->n, SOLVER_TYPE(c, EIGEN_A),                                  \
        mb_min(c->members, MOST_PEER_MEMBERS)

static bool has_64(const test_case *c)
{
    return on_gpu(c->queue) && SOLVER_HAS(Xsygvd);
}

/* Matrices of order 1 are closer together than their leading dimension. */
static bool has_batched(const test_case *c)
{
    return on_gpu(c->queue) && c->n != 1 && SOLVER_HAS(XsygvStridedBatched);
}

static void prepare(test_case *c)
{
    hegvd_prepare(c, element, false);
    allow_two_stages(c);
    if (c->timed && !on_gpu(c->queue))
        add_lapack_workspace(c);
    SOLVER_PREPARE(c, element, cusolverDnZhegvd_bufferSize(SOLVER_ARGUMENTS, &lwork));
    if (has_64(c))
        SOLVER_PREPARE(c, element, SOLVER_NEWER(Xsygvd_bufferSize)(ARGUMENTS_64, SOLVER_BYTES));
    if (c->is_stack && c->n > 0 && has_batched(c))
        SOLVER_PREPARE(c, element,
                       SOLVER_NEWER(XsygvStridedBatched_bufferSize)(STACK_ARGUMENTS, SOLVER_BYTES));
}

static void by_cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZhegvd(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
}

static void by_cusolver_64(const test_case *c)
{
    SOLVER_PEER(c, SOLVER_NEWER(Xsygvd)(ARGUMENTS_64, SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

static void by_batched(const test_case *c)
{
    const test_case *all = c;
    for (int64_t k = 0; all->n > 0 && k < all->members; k += MOST_PEER_MEMBERS) {
        test_case part = member_alone(all, k);
        part.members = (magma_int_t)(all->members - k);
        c = &part;
        SOLVER_PEER(c, SOLVER_NEWER(XsygvStridedBatched)(STACK_ARGUMENTS, SOLVER_BUFFERS(c),
                                                         PTR(EIGEN_INFO)));
    }
}

static void by_openblas(const test_case *c)
{
    LAPACKE_zhegvd_work(LAPACK_COL_MAJOR, (int)c->itype, c->jobz == MagmaVec ? 'V' : 'N',
                        LAPACK_UPLO, (int)c->n, MATRICES(int), PTR(HEEVD_W), WORK_FROM_END(1),
#if MAGMA_Z_IS_COMPLEX
                        WORK_FROM_END(2),
#endif
                        WORK_FROM_END(3));
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return (p->call == by_cusolver_64 && !has_64(c)) || (p->call == by_batched && !has_batched(c));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhegvd",
        .has_uplo = true,
        .has_itype = true,
        .versions = {{"magmablas_zhegvd", "itype jobz uplo n A ldA B ldB w info queue"},
                     {"magmablas_zhegvd_batched_strided",
                      "itype jobz uplo n A ldA strideA B ldB strideB w stridew info count queue"}},
        .stacks = "0@2 1@3 7@11 32:33:1@5 100@3 2@70001",
        .peers = {{"cuSOLVER", by_cusolver, CUBLAS},
                  {"cuSOLVER 64-bit", by_cusolver_64, CUBLAS},
                  {"cuSOLVER batched", by_batched, BATCHED},
                  {"OpenBLAS", by_openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .call = call_hegvd,
        GENERALIZED_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
