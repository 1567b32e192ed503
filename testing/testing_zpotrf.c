/* @precisions normal z -> s d c */
#include "driver/solver.h"
#include "reference/triangular.h"
#include "tuning.h"
#include "zlapack_case.h"

enum { A, INFO };

#define PEER_ARGUMENTS (int)c->n, MATRIX32(A)

static void prepare(test_case *c)
{
    add_definite(c, "A", element, c->n, READ | WRITTEN | (c->timed ? CLEAN : 0));
    add_info(c);
    SOLVER_PREPARE(
        c, element,
        cusolverDnZpotrf_bufferSize(solver_handle(c), SOLVER_UPLO, PEER_ARGUMENTS, &lwork));
    const double n = (double)c->n;
    set_cost(c, n * n * n / 6, n * n);
    c->scratch_bound = 1024 + 8 * n + (n + 32) * fmin(n, 1024) * sizeof(magmaDoubleComplex) +
                       packed_bound(c, c->n, c->n, 1024);
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zpotrf_batched_strided(c->uplo, c->n, STRIDED(A), PTR(INFO), c->members,
                                                c->queue);
    if (c->version == 3)
        return magma_zpotrf_batched(c->uplo, c->n, POINTED(A), PTR(INFO), c->members, c->queue);
    return magmablas_zpotrf(c->uplo, c->n, MATRIX(A), PTR(INFO), c->queue);
}

static double error(const test_case *c)
{
    return worse(info_error(&c->operands[INFO], 0), potrf_error(&c->operands[A]));
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZpotrf(solver_handle(c), SOLVER_UPLO, PEER_ARGUMENTS, SOLVER_WORK(c)));
}

static void batched(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZpotrfBatched(solver_handle(c), SOLVER_UPLO, (int)c->n, POINTED32(A),
                                           PTR(INFO), (int)c->members));
}

static void openblas(const test_case *c)
{
    LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, LAPACK_UPLO, PEER_ARGUMENTS);
}

static void thresholds(shape_list *list, int device)
{
    (void)device;
    const int64_t last =
        mb_tuned(MB_CHOLESKY_LAST, (int)magma_getdevice_arch()) * (1 + MAGMA_Z_IS_COMPLEX);
    for (int64_t n = last - 1; n <= last + 1; n++)
        add_shape(list, n, n, n);
    REQUIRE(add_range(list, "3072:3073:1@2") && add_range(list, "8201"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zpotrf",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .has_uplo = true,
        .versions = {{"magmablas_zpotrf", "uplo n A ldA dinfo queue"},
                     {"magmablas_zpotrf_batched_strided", "uplo n A ldA strideA dinfo count queue"},
                     {"magma_zpotrf_batched", "uplo n *A ldA dinfo count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS},
                  {"cuSOLVER batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
        .copy_limit = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "95:97:1 127:129:1 200",
        .tunings = "cholesky_panel=32:96,cholesky_last=0:100:2048,cholesky_wide_n=90:8200,shared_"
                   "members=2",
        .small_method = "shared_members=2",
        .brief_has_second = true,
        .second_method =
            "cholesky_panel=96,cholesky_last=0,cholesky_tall_k=4,packed_m=0,packed_kb=512",
        .thresholds = thresholds,
        .paths = "7 300 1700",
        .short_paths = "7 77 150",
        .brief = "70 33 5@9 170 13@3 20@2 130 70@2 1@1 100 30@2 37@3 90@2",
        .stacks = "0@2 1@3 3:53:5@11 16:17:1@5 32@5 100@7 19@600 37@513 65@512 300@40 2@70001",
        .huge = "2700",
        .matrices = "diagonal graded tiny huge",
        .only_these_matrices = true,
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
