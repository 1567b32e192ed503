/* The first two versions find right vectors, and the others left ones too.
 * @precisions normal z -> s d c */
#include "driver/solver.h"
#include "zgeev_case.h"

static bool wants_left(const test_case *c)
{
    return c->version > 2;
}

/* In s and d, cuSOLVER has both parts of the eigenvalues in one array. */
#define PEER_ARGUMENTS                                                                             \
    SOLVER_START(c), CUSOLVER_EIG_MODE_NOVECTOR, SOLVER_JOBZ(c), c->n, SOLVER_MATRIX(c, SCHUR_A),  \
        SOLVER_VECTOR(c, SCHUR_VL + 1), SOLVER_MATRIX(c, SCHUR_VL), SOLVER_MATRIX(c, SCHUR_VR),    \
        SOLVER_TYPE(c, SCHUR_A)

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->kind != OPENBLAS && (wants_left(c) || c->members > 1);
}

static void prepare(test_case *c)
{
    geev_prepare(c, element, c->jobz == MagmaVec && wants_left(c), c->jobz == MagmaVec);
    add_lapack_workspace(c);
    if (c->n == 0 || !c->timed || !on_gpu(c->queue) || wants_left(c))
        return;
    add_vector(c, "solver w", element, 2 * c->n, 1, WRITTEN | WORKSPACE);
    SOLVER_PREPARE(c, element, cusolverDnXgeev_bufferSize(PEER_ARGUMENTS, SOLVER_BYTES));
}

static magma_int_t call(const test_case *c)
{
    const magma_vec_t jobvl = wants_left(c) ? c->jobz : MagmaNoVec;
    if (c->is_stack)
        return magmablas_zgeev_batched_strided(jobvl, c->jobz, c->n, STRIDED(SCHUR_A),
                                               STRIDED_VALUES, STRIDED(SCHUR_VL), STRIDED(SCHUR_VR),
                                               PTR(SCHUR_INFO), c->members, c->queue);
    return magmablas_zgeev(jobvl, c->jobz, c->n, MATRIX(SCHUR_A), VALUES, MATRIX(SCHUR_VL),
                           MATRIX(SCHUR_VR), PTR(SCHUR_INFO), c->queue);
}

static void cusolver(const test_case *c)
{
    if (c->n > 0)
        SOLVER_PEER(c, cusolverDnXgeev(PEER_ARGUMENTS, SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

static void openblas(const test_case *c)
{
    *(magma_int_t *)PTR(SCHUR_INFO) = LAPACKE_zgeev_work(
        LAPACK_COL_MAJOR, LAPACK_JOB(SCHUR_VL), LAPACK_JOB(SCHUR_VR), (int)c->n, MATRIX32(SCHUR_A),
        VALUES, MATRIX32(SCHUR_VL), MATRIX32(SCHUR_VR), LAPACK_WORK LAPACK_RWORK);
}

/* Members by their threads, the most that shared memory and a window hold, and a call that waits.
 */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "78:99:3") && add_range(list, "256:257:1") &&
            add_range(list, "513:514:1") && add_range(list, "1100"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgeev",
        SCHUR_DESCRIPTION,
        .versions = {{"magmablas_zgeev", "jobvl jobz n A ldA" VALUE_NAMES "- - VR ldVR info queue"},
                     {"magmablas_zgeev_batched_strided", "jobvl jobz n A ldA -" STRIDED_VALUE_NAMES
                                                         "- - - VR ldVR strideVR info count queue"},
                     {"magmablas_zgeev",
                      "jobz jobvr n A ldA" VALUE_NAMES "VL ldVL VR ldVR info queue"},
                     {"magmablas_zgeev_batched_strided",
                      "jobz jobvr n A ldA -" STRIDED_VALUE_NAMES
                      "VL ldVL strideVL VR ldVR strideVR info count queue"}},
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .prepare = prepare,
        .call = call,
        .error = geev_error,
        .thresholds = thresholds,
        .brief = "9 2 3@100 35 1 20@2",
        .brief_has_second = true,
    };
    return tester_main(&t, argc, argv);
}
