/* The sizes are -n m,n,nrhs.
 * @precisions normal z -> s d c */
#include "magmablas/zgels.h"
#include "zgesvd_case.h"

enum { TAU = GELS_B + 1 };

#define PEER_PRODUCT                                                                               \
    solver_handle(c), CUBLAS_SIDE_LEFT, element.is_complex ? CUBLAS_OP_C : CUBLAS_OP_T, (int)c->m, \
        (int)c->k, (int)c->n, MATRIX32(SVD_A), PTR(TAU), MATRIX32(GELS_B)
#define PEER_FACTOR                                                                                \
    SOLVER_START(c), c->m, c->n, SOLVER_MATRIX(c, SVD_A), SOLVER_VECTOR(c, TAU),                   \
        SOLVER_TYPE(c, SVD_A)

static bool has_cusolver(const test_case *c)
{
    return c->m >= c->n && c->trans == MagmaNoTrans;
}

static void prepare(test_case *c)
{
    const double m = (double)mb_max(c->m, c->n), n = (double)mb_min(c->m, c->n);
    gels_prepare(c, element, false);
    set_cost(c, n * (n * (m - n / 3) + 2 * m * (double)c->k), m * n);
    add_lapack_work(c, mb_min(c->m, c->n) + c->k);
    if (!c->timed || !on_gpu(c->queue) || !has_cusolver(c))
        return;
    add_vector(c, "solver tau", element, c->n, 1, WRITTEN | WORKSPACE);
    SOLVER_PREPARE(c, element, cusolverDnXgeqrf_bufferSize(PEER_FACTOR, SOLVER_BYTES));
    SOLVER_PREPARE(c, element, cusolverDnZunmqr_bufferSize(PEER_PRODUCT, &lwork));
}

static magma_int_t call(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zgels_batched_strided(c->trans, c->m, c->n, c->k, STRIDED(SVD_A),
                                               STRIDED(GELS_B), PTR(SVD_INFO), c->members,
                                               c->queue);
    return magmablas_zgels(c->trans, c->m, c->n, c->k, MATRIX(SVD_A), MATRIX(GELS_B), PTR(SVD_INFO),
                           c->queue);
}

static double error(const test_case *c)
{
    return gels_error(c, call_gesvd, false);
}

static void cusolver(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnXgeqrf(PEER_FACTOR, SOLVER_BUFFERS(c), SOLVER_INFO(c)));
    SOLVER_PEER(c, cusolverDnZunmqr(PEER_PRODUCT, SOLVER_WORK(c)));
    CUBLAS_PEER(c, cublasZtrsm(magma_queue_get_cublas_handle(c->queue), CUBLAS_SIDE_LEFT,
                               CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, (int)c->n,
                               (int)c->k, (magmaDoubleComplex[]){MAGMA_Z_ONE}, MATRIX32(SVD_A),
                               MATRIX32(GELS_B)));
}

static void openblas(const test_case *c)
{
    LAPACKE_zgels_work(LAPACK_COL_MAJOR, LAPACK_TRANS, (int)c->m, (int)c->n, (int)c->k,
                       MATRIX32(SVD_A), MATRIX32(GELS_B), LAPACK_WORK);
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->call == cusolver && !has_cusolver(c);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgels",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 3,
        .trans_letters = TRANS_LETTERS,
        .versions = {{"magmablas_zgels", "trans m n k A ldA B ldB info queue"},
                     {"magmablas_zgels_batched_strided",
                      "trans m n k A ldA strideA B ldB strideB info count queue"}},
        .default_version = 1,
        .peers = {{"cuSOLVER by QR", cusolver, CUBLAS}, {"OpenBLAS", openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5,2 5,0,2 9,5,0 1,20,1 20,1,1 100,97,1:3:2 170,150,1:3:2 33,33,2 130,33,1:5:4 "
                 "33,130,3",
        .tunings = "qr_block_mb=0:32,qr_block=32:64",
        .paths = "20,7,3 30,70,1 900,300,2",
        .short_paths = "20,7,3 30,70,1",
        .brief = "20,7,3 7,20,1 9,5,2@3 5,9,2@3 140,35,1",
        .stacks = "0,3,1@2 3,3,1@9 8,5,2@5 5,8,2@5 70,40,3@3 40,70,1@3 3,2,1@70001",
        .huge = "600,300,3 4500,2049,1 300000,40,2",
        .matrices = "tiny subnormal huge nan",
        .only_these_matrices = true,
        .random_limit = 80,
    };
    return tester_main(&t, argc, argv);
}
