/* MAGMA's drivers, beside the routines that they wrap. With --alone, no other program uses the GPU,
 * so the test may fill it. With --time, it is a benchmark: see docs/benchmarks.md.
 * @family drivers
 * @precisions normal z -> s d c */
#include <pthread.h>

#include "driver.h"
#include "unit/zdrivers_timing.h"

/* The driver's arrays x, a copy y of them, and room for either on the device. */
typedef struct {
    arrays x, y, device;
    magma_queue_t queue;
} bench;

static bench bench_create(int n, magma_queue_t queue)
{
    return (bench){arrays_create(n, magma_malloc_cpu), arrays_create(n, magma_malloc_cpu),
                   arrays_create(n, magma_malloc), queue};
}

static void bench_free(bench b)
{
    magma_free_cpu(b.x.memory);
    magma_free_cpu(b.y.memory);
    magma_free(b.device.memory);
}

static arguments prepare(const driver *d, int n, unsigned variant, bench b)
{
    const arguments a = arguments_for(d, n, variant, b.x, b.device);
    fill(d, &a, b.x);
    fill(d, &a, b.y);
    return a;
}

/* Afterwards x holds the results, wherever the driver has left them. */
static magma_int_t call(const driver *d, const arguments *a, bench b)
{
    const magma_int_t matrices = POSITION(d, dA) ? (magma_int_t)(b.x.tau - b.x.A) : 0;
    magma_zsetvector(matrices, b.x.A, 1, b.device.A, 1, b.queue);
    const magma_int_t status = d->call(a);
    magma_zgetvector(matrices, b.device.A, 1, b.x.A, 1, b.queue);
    return status;
}

static bool same_bytes(const void *x, const void *y, const void *end_of_x)
{
    return memcmp(x, y, (size_t)((const char *)end_of_x - (const char *)x)) == 0;
}

/* But for mout and info. */
static bool is_unchanged(bench b)
{
    return same_bytes(b.x.A, b.y.A, b.x.mout);
}

/* The leading dimensions differ, and so may the roundings. What is to stay NaN must do so. */
static bool agree(const void *x, const void *y, int64_t reals)
{
    const magma_zreal_t *u = x, *v = y;
    bool same = true;
    for (int64_t i = 0; i < reals; i++)
        same &= isnan(v[i])
                    ? isnan(u[i]) != 0
                    : fabs((double)u[i] - v[i]) <= sqrt(DBL_EPSILON) * (fabs((double)v[i]) + 1);
    return same;
}

static bool results_agree(const driver *d, const arguments *a, arrays x, arrays y)
{
    const int64_t parts = 1 + MAGMA_Z_IS_COMPLEX, found = d->op <= HEGVD ? *y.mout : a->n;
    bool same = agree(x.B, y.B, parts * (x.work - x.B)) && agree(x.w, y.w, found) &&
                agree(x.w + a->n, y.w + a->n, x.rwork - x.w - a->n) &&
                same_bytes(x.ipiv, y.ipiv, x.mout) && (!POSITION(d, mout) || *x.mout == found);
    /* An eigensolver leaves anything in the columns that are no eigenvectors. */
    for (int64_t j = 0; j <= a->n; j++) {
        const int64_t top =
            j < (a->jobz == MagmaNoVec && d->op <= HEGVD ? 0 : found) || j == a->n ? 0 : a->m;
        same &= agree(x.A + top + j * a->lda, y.A + top + j * a->lda, parts * (a->lda - top));
    }
    return same;
}

static void test_result(const driver *d, int n, unsigned variant, bench b, magma_queue_t host)
{
    const arguments a = prepare(d, n, variant, b);
    const magma_int_t status = call(d, &a, b), cells = (magma_int_t)(b.y.bytes / sizeof *b.y.A);
    if (host) {
        compute(d->op, &a, b.y, host);
    } else {
        magma_zsetvector(cells, b.y.A, 1, b.device.A, 1, b.queue);
        compute(d->op, &a, b.device, b.queue);
        magma_zgetvector(cells, b.device.A, 1, b.y.A, 1, b.queue);
    }
    report(status == 0 && *a.info == 0 && results_agree(d, &a, b.x, b.y),
           "%s, order %d, variant %u%s: status %lld", d->name, n, variant,
           host ? ", left on the host" : "", (long long)status);
}

/* A triangle is copied in strips of 128 columns. */
static void test_results(bool stay_on_host, bench b)
{
    magma_queue_t host = NULL;
    if (stay_on_host)
        magma_queue_create_host(&host);
    for (const driver *d = drivers; d->name; d++)
        for (unsigned variant = 0; variant < 4 && (!host || POSITION(d, A)); variant++) {
            test_result(d, variant ? 7 : 1, variant, b, host);
            if (!is_emulated() || (d->op == TRTRI && POSITION(d, A)))
                test_result(d, variant < 2 ? 131 : 20, variant, b, host);
        }
    magma_queue_destroy(host);
}

static void expect_rejected(const driver *d, arguments bad, int place, bench b)
{
    if (!place)
        return;
    report_catch_xerbla();
    const magma_int_t status = call(d, &bad, b);
    report(report_xerbla() == -place && status == -place && (!bad.info || *bad.info == status) &&
               is_unchanged(b),
           "%s with a bad argument %d: status %lld", d->name, place, (long long)status);
}

#define SPOIL(name, value)                                                                         \
    (bad = good, bad.name = (value), expect_rejected(d, bad, POSITION(d, name), b))

static void test_bad_arguments(const driver *d, bench b)
{
    arguments good = prepare(d, 4, 0, b), bad;
    /* clang-format off */
    SPOIL(ngpu, -1); SPOIL(itype, 4); SPOIL(jobz, MagmaIVec); SPOIL(range, 0);
    SPOIL(uplo, MagmaFull); SPOIL(diag, 0); SPOIL(trans, MagmaConjNoTrans);
    SPOIL(m, -1); SPOIL(n, -1); SPOIL(nrhs, -1); SPOIL(lda, 3); SPOIL(ldb, 3); SPOIL(ldwa, 3);
    SPOIL(il, 0); SPOIL(iu, 5); SPOIL(lwork, 0); SPOIL(lrwork, 0); SPOIL(liwork, -2);
    SPOIL(A, NULL); SPOIL(B, NULL); SPOIL(dA, NULL); SPOIL(dB, NULL); SPOIL(w, NULL);
    SPOIL(e, NULL); SPOIL(tau, NULL); SPOIL(ipiv, NULL); SPOIL(mout, NULL); SPOIL(info, NULL);
    good.range = MagmaRangeV;
    SPOIL(vl, NAN); SPOIL(vu, good.vl);
    good.lwork = -1;
    SPOIL(work, NULL); SPOIL(rwork, NULL); SPOIL(iwork, NULL);
    /* clang-format on */
}

/* In each place, and just outside either end of the range. */
static void test_bad_pivots(const driver *d, bench b)
{
    for (int i = 0; i < 8 && (d->op == GETRS || d->op == GETRI); i++) {
        const arguments a = prepare(d, 4, 0, b);
        b.x.ipiv[i / 2] = b.y.ipiv[i / 2] = i % 2 ? 5 : 0;
        expect_rejected(d, a, POSITION(d, ipiv), b);
    }
}

/* Neither a query nor an empty problem needs arrays. */
static void test_without_arrays(const driver *d, bench b)
{
    const arrays x = b.x,
                 none = {.work = x.work, .rwork = x.rwork, .iwork = x.iwork, .info = x.info};
    arguments a = arguments_for(d, 0, 1, (arrays){.mout = x.mout, .info = x.info}, none);
    a.lwork = a.lrwork = a.liwork = 0;
    a.ldwa = 1;
    *x.mout = *x.info = -1;
    report(d->call(&a) == 0 && *x.info == 0 && (!POSITION(d, mout) || *x.mout == 0),
           "%s of order 0", d->name);

    const magma_int_t n = (1 << 24) + 1; /* which is no float */
    const int places[] = {POSITION(d, work), POSITION(d, rwork), POSITION(d, iwork)};
    for (int i = 0; i < 3; i++) {
        if (!places[i])
            continue;
        a = arguments_for(d, n, 0, none, none);
        a.lwork = -(i == 0), a.lrwork = -(i == 1), a.liwork = -(i == 2);
        memset(x.memory, -1, x.bytes);
        report(d->call(&a) == 0 && (double)MAGMA_Z_REAL(*x.work) >= (places[2] ? 1 : (double)n) &&
                   (!places[1] || *x.rwork >= 1) && (!places[2] || *x.iwork >= 1),
               "%s's query %d", d->name, i);
    }
}

/* The third column of A, or for hegvd of B, is zero; for heevd it is NaN. */
static void test_bad_matrix(const driver *d, bench b)
{
    const magma_int_t infos[] = {[HEEVD] = 1, [HEGVD] = 4 + 3, [GETRF] = 3, [GESV] = 3, [GETRI] = 3,
                                 [POTRF] = 3, [POSV] = 3,      [POTRI] = 3, [TRTRI] = 3};
    if (!infos[d->op])
        return;
    const arguments a = prepare(d, 4, 0, b);
    memset((d->op == HEGVD ? b.x.B : b.x.A) + 8, d->op == HEEVD ? -1 : 0, 4 * sizeof *b.x.A);
    memcpy(b.y.memory, b.x.memory, b.x.bytes);
    const bool keeps_A = d->op == HEGVD || d->op == GETRI || d->op >= POTRI;
    report_catch_xerbla();
    const magma_int_t status = call(d, &a, b);
    report(report_xerbla() == 0 && status == infos[d->op] && *a.info == status &&
               (!keeps_A || same_bytes(b.x.A, b.y.A, b.x.B)) &&
               (d->op == HEGVD || same_bytes(b.x.B, b.y.B, b.x.tau)),
           "%s of a bad matrix: status %lld", d->name, (long long)status);
}

static void *call_each_driver(void *variant)
{
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    const int n = is_emulated() ? 3 : 40;
    const bench b = bench_create(n, queue);
    for (const driver *d = drivers; d->name; d++)
        test_result(d, n, *(unsigned *)variant, b, NULL);
    bench_free(b);
    magma_queue_destroy(queue);
    return NULL;
}

static void test_threads(void)
{
    pthread_t threads[3];
    unsigned variants[] = {0, 1, 2};
    for (int i = 0; i < 3; i++)
        REQUIRE(pthread_create(&threads[i], NULL, call_each_driver, &variants[i]) == 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void test_what_is_reused(void)
{
    struct magma_queue seen[3];
    for (int i = 0; i < 3; i++) {
        mb_driver d;
        mb_call *c = mb_driver_begin(&d);
        seen[i] = d.queue;
        mb_scratch(c, 1 << 20, 1);
        EXPECT(mb_driver_end(&d) == 0);
        if (i == 1)
            magma_trim();
    }
    EXPECT(seen[0].cublas == seen[1].cublas && !seen[1].owns_stream);
    EXPECT(seen[1].scratch_bytes >= 1 << 20 && !seen[2].scratch);
}

/* Takes all but `room` bytes of the device. */
static void *leave_room(size_t room, magma_queue_t queue)
{
    void *rest = NULL;
    magma_trim();
    REQUIRE(!magma_malloc(&rest, magma_mem_size(queue) - room));
    return rest;
}

static void solve_with_host_order(const driver *d, int n, int order, arrays x)
{
    const arguments a = arguments_for(d, n, 0, x, x);
    fill(d, &a, x);
    set_host_order(order);
    REQUIRE(d->call(&a) == 0);
}

/* At first there is no room for the matrix, then none for some scratch memory, and at last enough.
 * The signs of eigenvectors may differ between the CPU and the GPU. */
static void test_with_growing_room(const driver *d, int n, size_t least, size_t most, bench b)
{
    const arrays on_device = arrays_create(n, magma_malloc_cpu);
    solve_with_host_order(d, n, 2 * n + 100, b.y);
    solve_with_host_order(d, n, 0, on_device);
    const arguments a = arguments_for(d, n, 0, b.x, b.x);
    for (size_t room = least; room < most; room *= is_emulated() ? 2 : 4) {
        fill(d, &a, b.x);
        void *rest = leave_room(room, b.queue);
        report_catch_xerbla();
        const magma_int_t status = d->call(&a);
        report(report_xerbla() == 0 && status == 0 &&
                   (results_agree(d, &a, b.x, b.y) || results_agree(d, &a, b.x, on_device)),
               "%s with room for %zu bytes: status %lld", d->name, room, (long long)status);
        magma_free(rest);
    }
    magma_free_cpu(on_device.memory);
}

/* The CPU cannot take over a matrix on the device. */
static void test_without_room(const driver *d, int n, size_t room, bench b)
{
    const arguments a = prepare(d, n, 0, b);
    void *rest = leave_room(room, b.queue);
    EXPECT_XERBLA(MAGMA_ERR_DEVICE_ALLOC, call(d, &a, b));
    EXPECT(is_unchanged(b));
    magma_free(rest);
}

static void test_full_device(magma_queue_t queue)
{
    /* On a GPU, the matrix has 9 MB in every precision. */
    const int n = is_emulated() ? 7 : (int)sqrt(9e6 / sizeof(magmaDoubleComplex));
    const size_t least = is_emulated() ? 256 : 8 << 20, most = is_emulated() ? 1 << 20 : 1 << 30;
    const bench b = bench_create(n, queue);
    magma_queue_trim(queue);
    void *ballast = leave_room(most, queue);
    for (const driver *d = drivers; d->name; d++)
        if (strcmp(d->name, "magma_zheevdx_gpu") == 0)
            test_without_room(d, n, least, b);
        else if (strcmp(d->name, "magma_zheevdx") == 0 || strcmp(d->name, "magma_zhegvdx") == 0 ||
                 (d->op > HEGVD && POSITION(d, A)))
            test_with_growing_room(d, n, least, most, b);
    /* The last driver has left its memory, and magma_trim gives it back. */
    const size_t before = magma_mem_size(queue);
    EXPECT(magma_trim() == 0 && magma_mem_size(queue) >= before + (size_t)n * n * sizeof *b.x.A);
    magma_free(ballast);
    bench_free(b);
}

/* A program must be able to convert a size to an integer, even where LAPACK's minimum is too large
 * for one. */
static bool is_enough(double size, double minimum)
{
    const double beyond = sizeof(magma_int_t) == 4 ? 0x1p31 : 0x1p63;
    return size >= 1 && size < beyond && (size >= minimum || minimum >= beyond);
}

/* For LAPACK's heevd and hegvd, and for its heevx and hegvx. */
static bool are_enough(double n, bool vectors, double lwork, double lrwork, double liwork)
{
    const bool for_reals =
        MAGMA_Z_IS_COMPLEX ? is_enough(lwork, vectors ? 2 * n + n * n : 2 * n) &&
                                 is_enough(lrwork, fmax(7 * n, vectors * (1 + 5 * n + 2 * n * n)))
                           : is_enough(lwork, fmax(8 * n, vectors * (1 + 6 * n + 2 * n * n)));
    return for_reals && is_enough(liwork, n > 0 ? 3 + 5 * n : 1);
}

static void test_eigen_sizes(magma_int_t n, bool vectors, arrays x)
{
    for (const driver *d = drivers; d->op <= HEGVD; d++) {
        arguments a = arguments_for(d, n, 2, x, x);
        a.jobz = vectors ? MagmaVec : MagmaNoVec;
        a.lwork = -1;
        a.ldwa = a.lda;
        *x.work = MAGMA_Z_ZERO, *x.rwork = 0, *x.iwork = 0;
        report(d->call(&a) == 0 && are_enough((double)n, vectors, MAGMA_Z_REAL(*x.work), *x.rwork,
                                              (double)*x.iwork),
               "%s's sizes for order %lld", d->name, (long long)n);
    }
    magma_int_t lwork = 0, lrwork = 0, liwork = 0;
#if MAGMA_Z_IS_COMPLEX
    magma_zheevdx_getworksize(n, 8, vectors, &lwork, &lrwork, &liwork);
#else
    magma_zheevdx_getworksize(n, 8, vectors, &lwork, &liwork);
#endif
    report(are_enough((double)n, vectors, (double)lwork, (double)lrwork, (double)liwork),
           "getworksize for order %lld", (long long)n);
}

/* From 2900 on, a float cannot hold every size. The last are where 32 bits no longer do. */
static void test_sizes(arrays x)
{
    const magma_int_t orders[] = {0, 1, 2, 9, 100, 2900, 4099, 9001, 32766, 32767, 46339, 46340};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        test_eigen_sizes(orders[i], false, x);
        test_eigen_sizes(orders[i], true, x);
    }
    EXPECT(magma_get_zbulge_lq2(INT32_MAX, 8, 1) == 1 && magma_get_zgetri_nb(9) == 64 &&
           magma_get_zgeqrf_nb(9, 9) > 0);
}

int main(int argc, char **argv)
{
    magma_queue_t queue = report_start(0);
    const char *mode = argc > 1 ? argv[1] : "";
    if (strcmp(mode, "--time") == 0) {
        time_by_options(argv + 2, queue);
        return report_finish(queue);
    }
    const bench b = bench_create(4, queue), large = bench_create(131, queue);
    for (int stay_on_host = on_gpu(queue); stay_on_host >= 0; stay_on_host--) {
        set_host_order(stay_on_host ? 1000 : 0);
        test_results(stay_on_host, large);
        for (const driver *d = drivers; d->name; d++)
            test_bad_matrix(d, b);
    }
    for (const driver *d = drivers; d->name; d++) {
        test_bad_arguments(d, b);
        test_bad_pivots(d, b);
        test_without_arrays(d, b);
    }
    test_sizes(b.x);
    bench_free(b);
    bench_free(large);
    test_threads();
    if (report_needs_gpu("the drivers' streams and device memory")) {
        test_what_is_reused();
        if (is_emulated() || strcmp(mode, "--alone") == 0)
            test_full_device(queue);
        else
            report_skip("drivers on a full device", "it fills the GPU; use --alone");
    }
    return report_finish(queue);
}
