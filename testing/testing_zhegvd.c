/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zhegvd_case.h"

#define SOLVER_ARGUMENTS                                                                           \
    solver_handle(c), (cusolverEigType_t)c->itype,                                                 \
        c->jobz == MagmaVec ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR, SOLVER_UPLO,  \
        (int)c->n, MATRICES(int), PTR(HEEVD_W)

static void prepare(test_case *c)
{
    hegvd_prepare(c, element, false);
    allow_two_stages(c);
    if (c->timed && !on_gpu(c->queue))
        add_lapack_workspace(c);
    SOLVER_PREPARE(c, element, cusolverDnZhegvd_bufferSize(SOLVER_ARGUMENTS, &lwork));
}

static void by_cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZhegvd(SOLVER_ARGUMENTS, SOLVER_WORK(c)));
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
        .peers = {{"cuSOLVER", by_cusolver, CUBLAS}, {"OpenBLAS", by_openblas, OPENBLAS}},
        .call = call_hegvd,
        GENERALIZED_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
