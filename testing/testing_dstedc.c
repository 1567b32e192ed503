/* @precisions only z -> s d */
#include <stdlib.h>

#include "driver/solver.h"
#include "host/lapack.h"
#include "magmablas/dstedc.h"
#include "reference/eigen.h"
#include "reference/eigen_cases.h"

#define PTR(name) c->operands[name].ptr

/* cuSOLVER uses e up, so it has a copy, which comes before its workspace. */
#define SOLVER_ARGUMENTS(e)                                                                        \
    SOLVER_START(c), c->jobz == MagmaVec ? STEDC_VECTORS : STEDC_VALUES, c->n,                     \
        SOLVER_VECTOR(c, EIGEN_A), e, SOLVER_TYPE(c, EIGEN_A),                                     \
        c->jobz == MagmaVec ? PTR(STEDC_Z) : NULL,                                                 \
        c->jobz == MagmaVec ? c->operands[STEDC_Z].ld : c->n, SOLVER_TYPE(c, EIGEN_A)

static bool has_cusolver(const test_case *c)
{
    return on_gpu(c->queue) && SOLVER_HAS(Xstedc);
}

static void prepare_cusolver(test_case *c)
{
    const pattern e = c->operands[STEDC_E].pattern;
    cell_value *values = calloc((size_t)e.cols + 1, sizeof *values);
    REQUIRE(values);
    for (int64_t i = 0; i < e.cols; i++)
        values[i] = pattern_element(&e, 0, i);
    add_vector(c, "solver e", e.type, e.cols, 1, READ | WRITTEN | WORKSPACE);
    give_values(c, values);
    SOLVER_PREPARE(c, e.type,
                   SOLVER_NEWER(Xstedc_bufferSize)(SOLVER_ARGUMENTS(NULL), SOLVER_BYTES));
}

static void cusolver(const test_case *c)
{
    if (c->n > 0)
        SOLVER_PEER(c, SOLVER_NEWER(Xstedc)(SOLVER_ARGUMENTS(PTR(c->count - 3)), SOLVER_BUFFERS(c),
                                            SOLVER_INFO(c)));
}

static void prepare(test_case *c)
{
    const element_type real = ELEMENT_TYPE(magma_zreal_t);
    const int64_t n = c->n;
    stedc_prepare(c, real);
    if (c->timed && !on_gpu(c->queue)) {
        add_vector(c, "LAPACK iwork", integer_type, 5 * n + 3, 1, WRITTEN | WORKSPACE);
        add_vector(c, "LAPACK work", real, (c->jobz == MagmaVec ? n + 4 : 0) * n + 1, 1,
                   WRITTEN | WORKSPACE);
    }
    if (c->timed && n > 0 && has_cusolver(c))
        prepare_cusolver(c);
}

static magma_int_t call(const test_case *c)
{
    const bool vectors = c->jobz == MagmaVec;
    return magmablas_dstedc(c->n, PTR(EIGEN_A), PTR(STEDC_E), vectors ? PTR(STEDC_Z) : NULL,
                            vectors ? c->operands[STEDC_Z].ld : 1, PTR(EIGEN_INFO), c->queue);
}

static double error(const test_case *c)
{
    return eigen_error(c, NULL);
}

static void openblas(const test_case *c)
{
    const bool vectors = c->jobz == MagmaVec;
    const operand *work = &c->operands[c->count - 1], *iwork = work - 1;
    LAPACKE_dstedc_work(LAPACK_COL_MAJOR, vectors ? 'I' : 'N', (int)c->n, PTR(EIGEN_A),
                        PTR(STEDC_E), PTR(STEDC_Z), vectors ? (int)c->operands[STEDC_Z].ld : 1,
                        work->ptr, (int)work->length, iwork->ptr, (int)iwork->length);
}

static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "1023:1025:1") && add_range(list, "2047:2049:1") &&
            add_range(list, "4097"));
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->call == cusolver && !has_cusolver(c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "dstedc",
        .type = ELEMENT_TYPE(magma_zreal_t),
        .dimensions = 1,
        .has_jobz = true,
        /* A null Z is no fault: it asks for values alone. */
        .versions = {{"magmablas_dstedc", "n d e - ldZ info queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "15:17:1 31:33:1 63:65:1 127:129:1 255:257:1 511:513:1",
        .thresholds = thresholds,
        .tunings = "conquer_columns=20:1024,packed_m=0",
        .paths = "7 77 1100",
        .short_paths = "7 77 200",
        .brief = "1100 130 66 17 3 2 1 0",
        .matrices = EIGEN_MATRICES,
        .hard_cases = eigen_hard_cases,
        .random_limit = 400,
    };
    return tester_main(&t, argc, argv);
}
