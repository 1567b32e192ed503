/* The eigensolver's scratch memory, the bits of its values, and its ranges' bad arguments. With
 * --alone, no other program uses the GPU, so the test may fill it.
 * @precisions normal z -> s d c */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/check.h"
#include "driver/options.h"
#include "eigen/zheevd.h"
#include "tuning.h"
#include "zheevd_case.h"

static const tester solver = {HEEVD_DESCRIPTION};
static const double tolerance = 30;

/* On a queue of its own, whose peak is then this call's. The check holds it to the bound. */
static void test_scratch(test_case c, magma_vec_t jobz, int64_t n)
{
    c.jobz = jobz;
    magma_queue_create(0, &c.queue);
    REQUIRE(c.queue);
    if (case_open_or_skip(&solver, &c, (shape){.m = n, .n = n, .k = n}, "scratch memory")) {
        verdict v = case_check(&solver, &c, tolerance);
        EXPECT(c.queue->scratch_bytes > 0 || !on_gpu(c.queue));
        /* The call before it is still running. */
        case_reset(&c);
        EXPECT(call_heevd(&c) == MAGMA_SUCCESS && magma_queue_trim(c.queue) == MAGMA_SUCCESS);
        EXPECT(!c.queue->scratch && c.queue->scratch_bytes == 0 && case_fetch(&c));
        EXPECT(magma_queue_trim(c.queue) == MAGMA_SUCCESS);
        case_report(&solver, &c, "scratch memory",
                    case_repeat(&solver, &c, v, "a call after magma_queue_trim gave other bits"));
        case_free(&c);
    }
    magma_queue_destroy(c.queue);
}

/* A solve that allocated a piece beside the buffer of a slightly smaller one would hold too much.
 */
static void test_one_allocation(test_case c, magma_vec_t jobz, int64_t n)
{
    c.jobz = jobz;
    magma_queue_create(0, &c.queue);
    REQUIRE(c.queue);
    for (int64_t order = n - n / 8; order <= n; order += n / 8) {
        test_case one = c;
        REQUIRE(case_open(&solver, &one, (shape){.m = order, .n = order, .k = order}));
        EXPECT(call_heevd(&one) == MAGMA_SUCCESS);
        EXPECT(c.queue->scratch_peak <= c.queue->scratch_bytes);
        magma_queue_sync(c.queue);
        case_free(&one);
    }
    magma_queue_destroy(c.queue);
}

static void test_values_keep_their_bits(test_case with, int64_t n)
{
    test_case without = with;
    without.jobz = MagmaNoVec;
    REQUIRE(case_open(&solver, &with, (shape){.m = n, .n = n, .k = n}) &&
            case_open(&solver, &without, (shape){.m = n, .n = n, .k = n}));
    REQUIRE(call_heevd(&with) == MAGMA_SUCCESS && call_heevd(&without) == MAGMA_SUCCESS);
    case_fetch(&with);
    case_fetch(&without);
    bool same = true;
    for (int64_t k = 0; k < n; k++)
        same =
            same && after(&with.operands[HEEVD_W], 0, k) == after(&without.operands[HEEVD_W], 0, k);
    report(same, "the values with and without vectors, order %lld", (long long)n);
    case_free(&with);
    case_free(&without);
}

/* A full device, with only the memory that one stage has taken, must not change the method. */
static void test_full_device(test_case c, int64_t n)
{
    magma_queue_create(0, &c.queue);
    REQUIRE(c.queue && case_open(&solver, &c, (shape){.m = n, .n = n, .k = n}));
    mb_knob_set(MB_STAGES, 2);
    REQUIRE(call_heevd(&c) == MAGMA_SUCCESS);
    case_fetch(&c);
    case_reset(&c);
    magma_queue_trim(c.queue);
    mb_knob_set(MB_STAGES, 1);
    REQUIRE(call_heevd(&c) == MAGMA_SUCCESS);
    case_reset(&c);
    void *pieces[64];
    int count = 0;
    for (size_t bytes = (size_t)1 << 40; bytes >= 1 << 12 && count < 64; bytes /= 2)
        count += magma_malloc(&pieces[count], bytes) == MAGMA_SUCCESS;
    mb_knob_set(MB_STAGES, 2);
    const magma_int_t status = call_heevd(&c);
    while (count > 0)
        magma_free(pieces[--count]);
    EXPECT(status == MAGMA_SUCCESS ||
           (status == MAGMA_ERR_DEVICE_ALLOC && call_heevd(&c) == MAGMA_SUCCESS));
    EXPECT(case_fetch(&c));
    mb_knob_set(MB_STAGES, -1);
    case_free(&c);
    magma_queue_destroy(c.queue);
}

/* The scratch memory for the lowest `count` pairs, in units of n^2 elements. A plan touches no
 * array, so it can be made for a matrix that no test could hold. */
static double planned(magma_queue_t queue, int64_t n, int64_t count)
{
    static magmaDoubleComplex A;
    static magma_zreal_t w;
    static magma_int_t info;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    call.is_planning = true;
    call.chunk_members = 1;
    mb_zheevd(&call, &(mb_zheevd_args){.jobz = MagmaVec,
                                       .uplo = MagmaLower,
                                       .A = mb_zmatrix_of(&A, n, n, n),
                                       .range = {.count = count},
                                       .w = mb_dvector_of(&w, n, 1),
                                       .info = &info});
    const double bytes = (double)call.most_bytes;
    return mb_call_end(&call) ? NAN : bytes / (double)(n * n) / sizeof A;
}

static void test_large_plans(magma_queue_t queue)
{
    const int64_t orders[] = {4096, 4100, 4999, 6000, 6144, 7000, 8193, 16384, 16400, 32768, 52000};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        const int64_t n = orders[i];
        const double all = planned(queue, n, n), most = planned(queue, n, n - 1),
                     tenth = planned(queue, n, n / 10);
        printf("%% n = %lld takes %.2f n^2, and for a tenth %.2f n^2\n", (long long)n, all, tenth);
        EXPECT(all <= 2.5 && most <= 2.5 && tenth <= 1.9);
    }
}

/* Each order has a tournament of its own. The options take turns. */
static void test_jacobi(test_case settings)
{
    mb_knob_set(MB_JACOBI_COUNT, 999);
    for (int n = 1; n <= MB_JACOBI_ORDER; n += is_emulated() ? 1 + n / 4 : 1) {
        test_case c = settings;
        c.uplo = n / 2 % 2 ? MagmaUpper : MagmaLower;
        c.jobz = n % 5 ? MagmaVec : MagmaNoVec;
        c.version = n % 3 == 1 ? 2 : 1;
        REQUIRE(case_open(&solver, &c, (shape){.m = n, .n = n, .k = n}));
        case_report(&solver, &c, "Jacobi", case_check(&solver, &c, tolerance));
        case_free(&c);
    }
    test_values_keep_their_bits(settings, 7);
    mb_knob_set(MB_JACOBI_COUNT, -1);
}

/* Those that the suite's one bad value for each argument leaves out. */
static void test_bad_ranges(test_case *c)
{
    REQUIRE(case_open(&solver, c, (shape){.m = 5, .n = 5, .k = 5}));
#define SOLVE(range, vl, vu, il, iu)                                                               \
    magmablas_zheevdx(MagmaVec, range, MagmaLower, 5, MATRIX(EIGEN_A), vl, vu, il, iu,             \
                      PTR(EIGEN_INFO), PTR(HEEVD_W), PTR(EIGEN_INFO), c->queue)
    EXPECT_XERBLA(-7, SOLVE(MagmaRangeV, NAN, 1, 0, 0));
    EXPECT_XERBLA(-8, SOLVE(MagmaRangeV, 0, NAN, 0, 0));
    EXPECT_XERBLA(-8, SOLVE(MagmaRangeV, 2, 1, 0, 0));
    EXPECT_XERBLA(-9, SOLVE(MagmaRangeI, 0, 0, 6, 6));
    EXPECT_XERBLA(-10, SOLVE(MagmaRangeI, 0, 0, 3, 2));
    EXPECT_XERBLA(-1, magma_queue_trim(NULL));
    EXPECT(!case_violation(c, true));
    case_free(c);
}

int main(int argc, char **argv)
{
    options o = parse_options(&solver, 1, argv);
    free(o.sizes.shapes);
    o.settings.queue = report_start(0);
    /* Only a GPU's queue keeps scratch memory, and only at a large order is most of it n^2. */
    const bool large = report_needs_gpu("the bound on scratch memory") && !is_emulated();
    for (int stages = 1; stages <= (on_gpu(o.settings.queue) ? 2 : 1); stages++) {
        mb_knob_set(MB_STAGES, stages);
        test_scratch(o.settings, MagmaVec, large ? 3000 : 35);
        test_scratch(o.settings, MagmaNoVec, large ? 3000 : 35);
        if (report_needs_gpu("the same bits with and without vectors"))
            test_values_keep_their_bits(o.settings, large ? 700 : 70);
        if (report_needs_gpu("the plans for large orders"))
            test_large_plans(o.settings.queue);
        if (on_gpu(o.settings.queue)) {
            test_one_allocation(o.settings, MagmaVec, large ? 2400 : 40);
            test_one_allocation(o.settings, MagmaNoVec, large ? 2400 : 40);
        }
    }
    mb_knob_set(MB_STAGES, -1);
    if (is_emulated() || (large && argc > 1 && strcmp(argv[1], "--alone") == 0))
        test_full_device(o.settings, large ? 4000 : 40);
    else
        report_skip("the method on a full device", "it fills the GPU; use --alone");
    if (report_needs_gpu("Jacobi's method"))
        test_jacobi(o.settings);
    test_bad_ranges(&o.settings);
    return report_finish(o.settings.queue);
}
