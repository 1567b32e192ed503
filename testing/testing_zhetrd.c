/* @precisions normal z -> s d c */
#include <stdlib.h>

#include "driver/solver.h"
#include "eigen/zhetrd.h"
#include "zreflector_case.h"

enum { A, D, E, TAU };

#define PEER_ARGUMENTS (int)c->n, MATRIX32(A), PTR(D), PTR(E), PTR(TAU)

static void prepare(test_case *c)
{
    const element_type real = ELEMENT_TYPE(magma_zreal_t);
    add_matrix(c, "A", element, c->n, c->n, c->uplo, READ | WRITTEN | REAL_DIAGONAL);
    add_vector(c, "d", real, c->n, 1, WRITTEN);
    add_vector(c, "e", real, mb_max(0, c->n - 1), 1, WRITTEN);
    add_vector(c, "tau", element, mb_max(0, c->n - 1), 1, WRITTEN);
    for (int i = A; i <= TAU; i++)
        c->operands[i].leeway = hetrd_growth(c->n);
    /* Errors are relative to A's norm, which for random data is mostly in e. */
    c->operands[D].leeway *= sqrt((double)c->n);
    add_lapack_work(c, c->n);
    SOLVER_PREPARE(
        c, element,
        cusolverDnZhetrd_bufferSize(solver_handle(c), SOLVER_UPLO, PEER_ARGUMENTS, &lwork));
    const double n = (double)c->n;
    set_cost(c, n * n * n * 2 / 3, n * n * n / 6);
    c->scratch_bound = n * (n / 64 + 256) * sizeof(magmaDoubleComplex);
    c->host_scratch =
        MAGMA_Z_IS_COMPLEX && c->uplo == MagmaUpper ? n * n * sizeof(magmaDoubleComplex) : 0;
}

/* The host's d, e and tau go to the operands, where the checks find them. */
static magma_int_t call_and_wait(const test_case *c)
{
    const magma_int_t n = c->operands[D].length, lwork = n * magma_get_zhetrd_nb(n);
    magmaDoubleComplex *wA = malloc(((size_t)n * (size_t)(n + 3) + (size_t)lwork + 1) * sizeof *wA);
    REQUIRE(wA);
    magmaDoubleComplex *work = wA + (size_t)n * (size_t)n, *tau = work + lwork;
    magma_zreal_t *d = (magma_zreal_t *)(tau + n), *e = d + n;
    magma_int_t info = 1;
    const magma_int_t status =
        magma_zhetrd_gpu(c->uplo, c->n, MATRIX(A), PTR(D) ? d : NULL, PTR(E) ? e : NULL,
                         PTR(TAU) ? tau : NULL, wA, n ? n : 1, work, lwork, &info);
    const void *results[] = {[D] = d, [E] = e, [TAU] = tau};
    for (int i = D; i <= TAU && !status; i++)
        magma_setvector(c->operands[i].length,
                        (magma_int_t)element_bytes(c->operands[i].pattern.type), results[i], 1,
                        PTR(i), 1, c->queue);
    free(wA);
    return status == info ? status : MAGMA_ERR_UNKNOWN;
}

static magma_int_t call(const test_case *c)
{
    return c->version == 1
               ? magmablas_zhetrd(c->uplo, c->n, MATRIX(A), PTR(D), PTR(E), PTR(TAU), c->queue)
               : call_and_wait(c);
}

static double error(const test_case *c)
{
    return hetrd_error(&c->operands[A], &c->operands[D], &c->operands[E], &c->operands[TAU]);
}

static void reconcile(const test_case *c)
{
    hetrd_reconcile(&c->operands[A], &c->operands[D], &c->operands[E]);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZhetrd(solver_handle(c), SOLVER_UPLO, PEER_ARGUMENTS, SOLVER_WORK(c)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zhetrd_work(LAPACK_COL_MAJOR, LAPACK_UPLO, PEER_ARGUMENTS, LAPACK_WORK);
}

/* A thread of the last kernel gets a second row and a third, and then panels come before it. From
 * 8193 on, a panel's team is read in two batches. */
static void thresholds(shape_list *list, int device)
{
    REQUIRE(add_range(list, "511:513:1") && add_range(list, "1023:1025:1") &&
            add_range(list, "8300"));
#ifdef MAGMA_HAVE_CUDA
    for (int64_t n = mb_zhetrd_tail_limit(device) - 1; n <= mb_zhetrd_tail_limit(device) + 1; n++)
        add_shape(list, n, n, n);
#else
    (void)device;
#endif
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zhetrd",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .has_uplo = true,
        .versions = {{"magmablas_zhetrd", "uplo n A ldA d e tau queue"},
                     {"magma_zhetrd_gpu", "uplo n A ldA d e tau wA ldwa work lwork info"}},
        .default_version = 1,
        .peers = {{"cuSOLVER", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .rereads = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .reconcile = reconcile,
        .edges = "1:3:1 7:9:1 31:33:1 63:66:1 95:98:1 127:130:1 200 257",
        .tunings = "hetrd_tail_n=1:110:2048,hetrd_panel=7:64,hetrd_blocks=2:132,hetrd_tail_cols=9",
        .thresholds = thresholds,
        .paths = "7 300 2300",
        .short_paths = "7 77 150",
        .brief = "66 17 3 2 100",
        .huge = "2100",
        .matrices = "diagonal tridiagonal graded clustered rank3 zeros tiny huge",
        .random_limit = 300,
    };
    return tester_main(&t, argc, argv);
}
