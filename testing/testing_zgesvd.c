/* The third version asks for all vectors.
 * @precisions normal z -> s d c */
#include "zgesvd_case.h"

static bool wants_all(const test_case *c)
{
    return c->version == 3;
}

/* cuSOLVER's other forms give V instead of VT. They can use that array, whose columns are shorter,
 * only as their own. */
#define PEER_V PTR(SVD_VT), (int)mb_max(1, c->n)
#define PEER_U PTR(SVD_U), (int)mb_max(1, c->jobz == MagmaVec ? c->operands[SVD_U].ld : c->m)
#define PEER_JOB (c->jobz != MagmaVec ? 'N' : wants_all(c) ? 'A' : 'S')
#define PEER_TYPES(U, V)                                                                           \
    (int)c->m, (int)c->n, SOLVER_MATRIX(c, SVD_A), SOLVER_VECTOR(c, SVD_S), SOLVER_TYPE(c, SVD_A), \
        U, SOLVER_TYPE(c, SVD_A), V, SOLVER_TYPE(c, SVD_A)
#define BY_QR SOLVER_START(c), PEER_JOB, PEER_JOB, PEER_TYPES(PEER_U, PEER_VT)
#define PEER_VT PTR(SVD_VT), mb_max(1, c->jobz == MagmaVec ? c->operands[SVD_VT].ld : c->n)
#define BY_POLAR SOLVER_START(c), SOLVER_JOBZ(c), !wants_all(c), PEER_TYPES(PEER_U, PEER_V)
#define JACOBI_ARRAYS (int)c->m, (int)c->n, MATRIX32(SVD_A), PTR(SVD_S), PEER_U, PEER_V
#define BY_JACOBI solver_handle(c), SOLVER_JOBZ(c), !wants_all(c), JACOBI_ARRAYS
#define BY_BATCH solver_handle(c), SOLVER_JOBZ(c), JACOBI_ARRAYS

static void by_qr(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnXgesvd(BY_QR, SOLVER_BUFFERS(c), SOLVER_INFO(c)));
}

static void by_polar(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnXgesvdp(BY_POLAR, SOLVER_BUFFERS(c), SOLVER_INFO(c), &(double){0}));
}

static void by_jacobi(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZgesvdj(BY_JACOBI, SOLVER_WORK(c), solver_jacobi_settings()));
}

static void batched(const test_case *c)
{
    SOLVER_PEER(c, cusolverDnZgesvdjBatched(BY_BATCH, PTR(c->count - 2),
                                            (int)c->operands[c->count - 2].length, PTR(SVD_INFO),
                                            solver_jacobi_settings(), (int)c->members));
}

static void openblas(const test_case *c)
{
    gesdd(c, wants_all(c) ? 'A' : 'S');
}

/* gesvd takes no wide matrix, and the batched form only small squares. Beyond these orders, gesvd
 * and gesvdj are several times slower than gesvdp. */
static bool lacks(void (*form)(const test_case *), const test_case *c)
{
    const int64_t k = mb_min(c->m, c->n);
    if (form == by_qr)
        return c->m < c->n || k > (c->jobz == MagmaVec ? 1024 : 8192);
    return form == by_jacobi ? k > 1024 : form == batched && (c->m != c->n || k > 32);
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return lacks(p->call, c) || (c->m == 0) != (c->n == 0);
}

static void prepare(test_case *c)
{
    const int64_t k = mb_min(c->m, c->n);
    gesvd_prepare(c, element, k, wants_all(c) ? c->m : k, wants_all(c) ? c->n : k);
    add_lapack_workspace(c);
    if (k == 0 || !c->timed || !on_gpu(c->queue))
        return;
    if (c->jobz != MagmaVec) {
        add_matrix(c, "solver U", element, c->m, k, MagmaFull, WRITTEN | WORKSPACE);
        add_matrix(c, "solver V", element, c->n, k, MagmaFull, WRITTEN | WORKSPACE);
    }
    SOLVER_PREPARE(c, element, cusolverDnXgesvdp_bufferSize(BY_POLAR, SOLVER_BYTES));
    if (!lacks(by_qr, c))
        SOLVER_PREPARE(c, element, cusolverDnXgesvd_bufferSize(BY_QR, SOLVER_BYTES));
    if (!lacks(by_jacobi, c))
        SOLVER_PREPARE(c, element,
                       cusolverDnZgesvdj_bufferSize(BY_JACOBI, &lwork, solver_jacobi_settings()));
    if (c->is_stack && !lacks(batched, c))
        SOLVER_PREPARE(c, element,
                       cusolverDnZgesvdjBatched_bufferSize(
                           BY_BATCH, &lwork, solver_jacobi_settings(), (int)c->members));
}

static magma_int_t call(const test_case *c)
{
    const magma_vec_t jobz = c->jobz == MagmaNoVec ? MagmaNoVec
                             : c->jobz != MagmaVec ? MagmaVec
                             : wants_all(c)        ? MagmaAllVec
                                                   : MagmaSomeVec;
    if (!c->is_stack)
        return call_gesvd_for(c, jobz);
    return magmablas_zgesvd_batched_strided(
        jobz, c->m, c->n, STRIDED(SVD_A), PTR(SVD_S), STRIDE(SVD_S), VECTORS(SVD_U), STRIDE(SVD_U),
        VECTORS(SVD_VT), STRIDE(SVD_VT), PTR(SVD_INFO), c->members, c->queue);
}

static double error(const test_case *c)
{
    return gesvd_error(c, call_gesvd);
}

/* More rows in a thread, larger teams, the most that shared memory holds, and gathered updates. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    REQUIRE(add_range(list, "257") && add_range(list, "512:513:1") &&
            add_range(list, "1250,1025") && add_range(list, "2048:2049:1,1300") &&
            add_range(list, "2300,3001") && add_range(list, "70001,33") &&
            add_range(list, "8:9:1,300001") && add_range(list, "70,50001") &&
            add_range(list, "200001,32"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgesvd",
        SVD_DESCRIPTION,
        .dimensions = 2,
        .has_jobz = true,
        .versions =
            {{"magmablas_zgesvd", "jobz m n A ldA s U ldU VT ldVT info queue"},
             {"magmablas_zgesvd_batched_strided",
              "jobz m n A ldA strideA s strides U ldU strideU VT ldVT strideVT info count queue"},
             {"magmablas_zgesvd", "jobz m n A ldA s U ldU VT ldVT info queue"}},
        .peers = {{"cuSOLVER gesvd", by_qr, CUBLAS},
                  {"cuSOLVER gesvdp", by_polar, CUBLAS},
                  {"cuSOLVER gesvdj", by_jacobi, CUBLAS},
                  {"cuSOLVER batched", batched, BATCHED},
                  {"OpenBLAS", openblas, OPENBLAS}},
        .lacks_peer = lacks_peer,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges =
            "100,3 3,77 0,5 5,0 1,40 40,1 31:33:1 63:66:1 129 48:49:1,30 30,48:49:1 100,70 70,100",
        .tunings = "svd_parts=2,svd_part_rows=24,stages=1:2,gebrd_block_kb=0:256,"
                   "svd_gather_mb=0:32,fast_fp64_ratio=0:2,conquer_columns=20,"
                   "svd_in_double_n=1:100000",
        .thresholds = thresholds,
        .paths = "7 77,60 40,150 700",
        .short_paths = "7 77,60 20,50",
        .brief = "40,35 170,165 9,3 33,70 520,10 33,34@2 2,3@40 66 4@9 70,45 8@5 2 20@3 35 0,3 1 "
                 "7,30@3 100,98",
        .stacks = "0,3@2 1@3 2:17:3@11 3,8@5 8,3@5 20,9@7 31:33:1@5 64:65:1@4 70,130@3 257@3 "
                  "300@50 2@70001",
        .huge = "600 900,300",
        .matrices = SVD_MATRICES,
    };
    return tester_main(&t, argc, argv);
}
