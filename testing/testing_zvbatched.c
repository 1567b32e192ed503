/* Batches whose members differ in size. Each version is another routine, on square members. In a
 * table of times, -n 128@2000 spreads the orders over 1 to 128, and the first three members, which
 * are checked, have the largest. unit/test_zvbatched.c checks unequal sizes and all options.
 * @precisions normal z -> s d c */
#include <stdlib.h>

#include "driver/members.h"
#include "reference/matmul.h"
#include "reference/matvec.h"
#include "reference/rank2k.h"
#include "zproduct.h"

enum { GEMM = 1, GEMV, TRSM, SYR2K, GETRF, POTRF };
/* The routine's own operands come first. */
enum { A, B, C };

#define ORDERS c->operands[c->count - 3].ptr
#define LEADING c->operands[c->count - 2].ptr
#define ONES c->operands[c->count - 1].ptr
#define EACH(index) POINTERS(index), LEADING

static int64_t order_of(const test_case *c, int64_t k)
{
    const bool differs = c->timed && k >= DISTINCT_MEMBERS && c->n > 0;
    return differs ? 1 + (int64_t)(scramble((uint64_t)k) % (uint64_t)c->n) : c->n;
}

static double mean_power(const test_case *c, int exponent)
{
    double sum = 0;
    for (int64_t k = 0; k < c->members; k++)
        sum += pow((double)order_of(c, k), exponent);
    return sum / (double)c->members;
}

/* One array for all members. A value of 0 stands for their orders. */
static void add_sizes(test_case *c, const char *name, int64_t value)
{
    cell_value *values = calloc((size_t)c->members, sizeof *values);
    REQUIRE(values);
    for (int64_t k = 0; k < c->members; k++)
        values[k].re = (double)(value ? value : order_of(c, k));
    add_values(c, name, integer_type, c->members, values);
    last_operand(c)->is_stacked = false;
}

static void add_own_operands(test_case *c)
{
    if (c->version == GEMM) {
        add_product(c);
    } else if (c->version == GEMV) {
        add_matrix(c, "A", vector_type, c->n, c->n, MagmaFull, factor_use(c));
        add_vector(c, "x", vector_type, c->n, 1, factor_use(c));
        add_vector(c, "y", vector_type, c->n, 1, result_use(c));
    } else if (c->version == TRSM) {
        add_factors(c, "A", vector_type, c->n, c->uplo, factor_use(c));
        add_matrix(c, "B", vector_type, c->n, c->n, MagmaFull, factor_use(c) | WRITTEN);
    } else if (c->version == SYR2K) {
        rank2k_prepare(c, vector_type, false);
    } else if (c->version == GETRF) {
        add_matrix(c, "A", vector_type, c->n, c->n, MagmaFull, READ | WRITTEN);
        add_vector(c, "ipiv", integer_type, c->n, 1, WRITTEN);
        add_info(c);
    } else {
        add_definite(c, "A", vector_type, c->n, READ | WRITTEN);
        add_info(c);
    }
}

static int work_exponent(const test_case *c)
{
    return c->version == GEMV ? 2 : 3;
}

/* For the peers, which must not spend their time on this. */
static _Thread_local magma_int_t uniform_order;

/* cuBLAS has a grouped gemm from 12.4 on, in s and d. */
#if defined(CUBLAS_VERSION) && CUBLAS_VERSION >= 120400 && !defined(MB_EMULATED) &&                \
    !MAGMA_Z_IS_COMPLEX
#define HAS_GROUPED_GEMM
/* cuBLAS gets one group for each order. Every member has room for any. */
enum { MOST_GROUPS = 4096 };
static _Thread_local struct {
    int count, sizes[MOST_GROUPS], orders[MOST_GROUPS], leading[MOST_GROUPS];
    cublasOperation_t transa[MOST_GROUPS], transb[MOST_GROUPS];
    magmaDoubleComplex alpha[MOST_GROUPS], beta[MOST_GROUPS];
} groups;

static void find_groups(const test_case *c)
{
    groups.count = 0;
    for (int64_t order = mb_min(c->n, MOST_GROUPS); order > 0; order--) {
        const int g = groups.count;
        groups.sizes[g] = 0;
        for (int64_t k = 0; k < c->members; k++)
            groups.sizes[g] += order_of(c, k) == order;
        groups.orders[g] = (int)order;
        groups.leading[g] = (int)c->operands[A].ld;
        groups.transa[g] = mb_cublas_trans(c->trans);
        groups.transb[g] = mb_cublas_trans(c->transb);
        groups.alpha[g] = ALPHA;
        groups.beta[g] = BETA;
        groups.count += groups.sizes[g] > 0;
    }
}

static void grouped(const test_case *c)
{
    CUBLAS_PEER(c, cublasZgemmGroupedBatched(c->queue->cublas, groups.transa, groups.transb,
                                             groups.orders, groups.orders, groups.orders,
                                             groups.alpha, POINTERS(A), groups.leading, POINTERS(B),
                                             groups.leading, groups.beta, POINTERS(C),
                                             groups.leading, groups.count, groups.sizes));
}

static bool lacks_peer(const peer *p, const test_case *c)
{
    return p->call == grouped && (c->version != GEMM || c->n > MOST_GROUPS);
}
#endif

static void prepare(test_case *c)
{
    static const struct {
        double terms, elements;
    } costs[] = {[GEMM] = {1, 3},    [GEMV] = {1, 1},        [TRSM] = {0.5, 2.5},
                 [SYR2K] = {1, 2.5}, [GETRF] = {1.0 / 3, 2}, [POTRF] = {1.0 / 6, 1}};
    c->k = c->n;
    c->later_members_differ = c->timed;
    add_own_operands(c);
    add_sizes(c, "orders", 0);
    add_sizes(c, "leading", c->operands[A].ld);
    add_sizes(c, "ones", 1);
    const double work = mean_power(c, work_exponent(c));
    c->flops = costs[c->version].terms * work * FLOPS_PER_TERM;
    c->bytes = costs[c->version].elements * mean_power(c, 2) * sizeof(magmaDoubleComplex);
    c->scratch_bound = 0;
    uniform_order = (magma_int_t)lround(pow(work, 1.0 / work_exponent(c)));
#ifdef HAS_GROUPED_GEMM
    if (c->timed)
        find_groups(c);
#endif
}

static magma_int_t call(const test_case *c)
{
    const magma_int_t n = c->n, count = c->members;
    magma_int_t lwork = 0;
    switch (c->version) {
    case GEMM:
        return magmablas_zgemm_vbatched_max_nocheck(c->trans, c->transb, ORDERS, ORDERS, ORDERS,
                                                    ALPHA, EACH(A), EACH(B), BETA, EACH(C), count,
                                                    n, n, n, c->queue);
    case GEMV:
        return magmablas_zgemv_vbatched_max_nocheck(c->trans, ORDERS, ORDERS, ALPHA, EACH(A),
                                                    POINTERS(B), ONES, BETA, POINTERS(C), ONES,
                                                    count, n, n, c->queue);
    case TRSM:
        return magmablas_ztrsm_vbatched_max_nocheck(c->side, c->uplo, c->trans, MagmaNonUnit, n, n,
                                                    ORDERS, ORDERS, ALPHA, EACH(A), EACH(B), count,
                                                    c->queue);
    case SYR2K:
        return magmablas_zsyr2k_vbatched_max_nocheck(c->uplo, c->trans, ORDERS, ORDERS, ALPHA,
                                                     EACH(RANK2K_A), EACH(RANK2K_B), BETA,
                                                     EACH(RANK2K_C), count, n, n, c->queue);
    case GETRF:
        return magma_zgetrf_vbatched_max_nocheck_work(ORDERS, ORDERS, n, n, n, 0, EACH(A),
                                                      POINTERS(B), c->operands[C].ptr, NULL, &lwork,
                                                      count, c->queue);
    default:
        return magma_zpotrf_vbatched_max_nocheck(c->uplo, ORDERS, EACH(A), c->operands[B].ptr,
                                                 count, n, c->queue);
    }
}

static double error(const test_case *c)
{
    const operand *a = &c->operands[A], *b = &c->operands[B], *last = &c->operands[C];
    switch (c->version) {
    case GEMM:
        return matmul_error(c, a, b, last);
    case GEMV:
        return matvec_error(c, (matvec){a, c->trans, b, false, last, last});
    case TRSM: {
        const factored triangle = as_triangle(input_view(a), MagmaNonUnit);
        return solution_error(&triangle, c->side, c->trans, c->alpha, b);
    }
    case SYR2K:
        return rank2k_error(c);
    case GETRF:
        return getrf_error(a, b, last);
    default:
        return worse(info_error(b, 0), potrf_error(a));
    }
}

/* Our routine for as many members of one order, with the same work in all. syr2k has none, so its
 * stand-in is gemm, whose work is the same. */
static void uniform_stack(const test_case *c)
{
    const magma_int_t n = uniform_order, count = c->members;
    if (c->version == GEMM)
        magmablas_zgemm_batched(c->trans, c->transb, n, n, n, ALPHA, POINTED(A), POINTED(B), BETA,
                                POINTED(C), count, c->queue);
    else if (c->version == GEMV)
        magmablas_zgemv_batched(c->trans, n, n, ALPHA, POINTED(A), POINTERS(B), 1, BETA,
                                POINTERS(C), 1, count, c->queue);
    else if (c->version == TRSM)
        magmablas_ztrsm_batched(c->side, c->uplo, c->trans, MagmaNonUnit, n, n, ALPHA, POINTED(A),
                                POINTED(B), count, c->queue);
    else if (c->version == SYR2K)
        magmablas_zgemm_batched(MagmaNoTrans, MagmaTrans, n, n, n, ALPHA, POINTED(RANK2K_A),
                                POINTED(RANK2K_B), BETA, POINTED(RANK2K_C), count, c->queue);
    else if (c->version == GETRF)
        magmablas_zgetrf_batched_strided(n, n, STRIDED(A), c->operands[B].ptr,
                                         (magma_int_t)STRIDE(B), c->operands[C].ptr, count,
                                         c->queue);
    else
        magmablas_zpotrf_batched_strided(c->uplo, n, STRIDED(A), c->operands[B].ptr, count,
                                         c->queue);
}

/* A dash is an argument that has no bad value of its own here. */
int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zvbatched",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 1,
        .versions = {{"magmablas_zgemm_vbatched_max_nocheck",
                      "trans transb orders - - alpha *A leading *B - beta *C - count - - - queue"},
                     {"magmablas_zgemv_vbatched_max_nocheck",
                      "trans orders - alpha *A leading *x ones beta *y - count - - queue"},
                     {"magmablas_ztrsm_vbatched_max_nocheck",
                      "side uplo trans - - - orders - alpha *A leading *B - count queue"},
                     {"magmablas_zsyr2k_vbatched_max_nocheck",
                      "uplo trans orders - alpha *A leading *B - beta *C - count - - queue"},
                     {"magma_zgetrf_vbatched_max_nocheck_work",
                      "orders - n - - - *A leading *ipiv dinfo - - count queue"},
                     {"magma_zpotrf_vbatched_max_nocheck",
                      "uplo orders *A leading dinfo count n queue"}},
        .default_version = GEMM,
        .peers[0] = {"uniform stack", uniform_stack, BATCHED},
#ifdef HAS_GROUPED_GEMM
        .peers[1] = {"cuBLAS grouped", grouped, BATCHED},
        .lacks_peer = lacks_peer,
#endif
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "127:129:1",
        .paths = "20 100 600",
        .short_paths = "9 40",
        .brief = "9 33 5 7 34 35",
        .stacks = "0@2 1@1 33@7 2@70001",
        .only_these_matrices = true,
        .random_limit = 100,
    };
    return tester_main(&t, argc, argv);
}
