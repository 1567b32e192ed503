/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "reference/triangular.h"
#include "zlapack_case.h"

enum { A, PIVOTS, INFO };

#define PEER_ARGUMENTS (int)c->m, (int)c->n, MATRIX32(A)

static void prepare(test_case *c)
{
    const int64_t shorter = mb_min(c->m, c->n);
    add_matrix(c, "A", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    last_operand(c)->leeway = 4 * growth(shorter);
    add_vector(c, "ipiv", integer_type, shorter, 1, WRITTEN);
    add_info(c);
    SOLVER_PREPARE(c, element,
                   cusolverDnZgetrf_bufferSize(solver_handle(c), PEER_ARGUMENTS, &lwork));
    const double k = (double)shorter, longer = (double)mb_max(c->m, c->n);
    set_cost(c, k * k * (longer - k / 3) / 2, 2 * k * longer);
    c->scratch_bound =
        0x1p20 + (double)c->n * sizeof(magma_zreal_t) + packed_bound(c, c->m, c->n, 576);
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zgetrf_batched_strided(c->m, c->n, STRIDED(A), PTR(PIVOTS), STRIDE(PIVOTS),
                                                PTR(INFO), c->members, c->queue);
    if (c->version == 3)
        return magma_zgetrf_batched(c->m, c->n, POINTED(A), POINTERS(PIVOTS), PTR(INFO), c->members,
                                    c->queue);
    return magmablas_zgetrf(c->m, c->n, MATRIX(A), PTR(PIVOTS), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    return getrf_error(&c->operands[A], &c->operands[PIVOTS], &c->operands[INFO]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZgetrf(solver_handle(c), PEER_ARGUMENTS, PTR(c->count - 2),
                                    PTR(PIVOTS), PTR(INFO)));
}

/* It takes square matrices alone. */
static void batched(const test_case *c)
{
    CUBLAS_PEER(c, cublasZgetrfBatched(magma_queue_get_cublas_handle(c->queue),
                                       (int)mb_min(c->m, c->n), POINTED32(A), PTR(PIVOTS),
                                       PTR(INFO), (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgetrf_work(LAPACK_COL_MAJOR, PEER_ARGUMENTS, PTR(PIVOTS));
}

/* The heights at which the panel changes on 132 multiprocessors: to more rows for each thread, to a
 * cluster, to larger blocks, to a team in global memory, to 16 columns, and to one. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    const int64_t rows = 4096 / sizeof(magmaDoubleComplex) / 2, blocks[] = {1, 2, 8, 32, 264, 528};
    for (int i = 0; i < 6; i++)
        for (int64_t m = blocks[i] * rows - 1; m <= blocks[i] * rows + 1; m++)
            add_shape(list, m, 35, 0);
    REQUIRE(add_range(list, "3700,3500") && add_range(list, "1500,5000") &&
            add_range(list, "1000003,9") && add_range(list, "9,100003"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgetrf",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .versions = {{"magmablas_zgetrf", "m n A ldA ipiv dinfo queue"},
                     {"magmablas_zgetrf_batched_strided",
                      "m n A ldA strideA ipiv strideipiv dinfo count queue"},
                     {"magma_zgetrf_batched", "m n *A ldA *ipiv dinfo count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS},
                  {"batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 1,300 300,1 200,7:9:1 200,15:17:1 200,31:33:1 31:33:1,200 127:129:1 "
                 "255:257:1,70 1100,40 2100,19",
        .tunings = "lu_narrow_blocks=0:999,lu_team=1:256,panel_cluster=0:16,small_update=0:999,"
                   "lu_block_share=1,lu_block=96,shared_members=2",
        .brief_has_second = true,
        .second_method = "overlap_kept=1,overlap_n=20,overlap_kb=64,lu_block=64,packed_m=0",
        .small_method = "shared_members=2",
        .thresholds = thresholds,
        .paths = "77,50 700,900 3000,200 40000,40",
        .short_paths = "77,50 140,170 1100,35",
        .brief = "1100,3 70,130 1100,35 2100,18 130,110 3@9 8,5@5 9,16@3 20,17@2 600,33@2 30,40@3 "
                 "28,25@2 50@2 33@2 24@2 120",
        .stacks = "0,5@2 1@3 2:17:3@11 3,16@5 16,3@5 24:25:1@5 31:33:1@5 20,70@4 35:41:3@3 67,34@3 "
                  "35@513 100@7 300,40@5 "
                  "1100,35@3 "
                  "2100,40@40 2@70001",
        .huge = "1100,700",
        .matrices = "zero rank3 dependent zeros triangular graded tiny subnormal huge",
        .random_limit = 400,
    };
    return tester_main(&t, argc, argv);
}
