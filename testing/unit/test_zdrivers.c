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
                   (!places[1] || *x.rwork == 1) && (!places[2] || *x.iwork == 1),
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

/* The queue is still busy with the matrix when each driver is called. */
static void test_blocking_streams(magma_queue_t queue)
{
    const magma_int_t length = on_gpu(queue) && !is_emulated() ? 1 << 24 : 1;
    magmaDoubleComplex *dA = NULL, *A = NULL;
    magma_int_t info = 0;
    REQUIRE(!magma_zmalloc(&dA, (size_t)length) && !magma_zmalloc_pinned(&A, 1));
    for (int form = 0; form < 3; form++) {
        set_host_order(form == 2 ? 100 : 0);
        *A = MAGMA_Z_ZERO;
        for (int value = 0; value <= 100; value++)
            magmablas_zlaset(MagmaFull, length, 1, V(value, 0), V(value, 0), dA, length, queue);
        if (form == 0)
            magma_zpotrf_gpu(MagmaLower, 1, dA, 1, &info);
        magma_zgetvector_async(1, dA, 1, A, 1, queue);
        if (form > 0)
            magma_zpotrf(MagmaLower, 1, A, 1, &info);
        magma_queue_sync(queue);
        report(info == 0 && fabs(MAGMA_Z_REAL(*A) - 10.0) < 1e-4, "form %d after a blocking stream",
               form);
    }
    magma_free(dA);
    magma_free_pinned(A);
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

/* With more and more room, until it is enough. */
static void test_full_device(magma_queue_t queue)
{
    const int n = is_emulated() ? 7 : 1500;
    const size_t spare = is_emulated() ? 1 << 20 : 1 << 30;
    const bench b = bench_create(n, queue);
    void *ballast = NULL, *rest = NULL;
    magma_queue_trim(queue);
    REQUIRE(!magma_malloc(&ballast, magma_mem_size(queue) - spare));
    for (const driver *d = drivers; d->name; d++) {
        if (strcmp(d->name, "magma_zhegvdx") != 0 && strcmp(d->name, "magma_zgesv") != 0)
            continue;
        const arguments a = prepare(d, n, 0, b);
        magma_int_t status = MAGMA_ERR_DEVICE_ALLOC, refusals = 0;
        for (size_t room = spare >> (is_emulated() ? 12 : 7); status && room < spare; room *= 2) {
            magma_trim();
            REQUIRE(!magma_malloc(&rest, magma_mem_size(queue) - room));
            report_catch_xerbla();
            status = d->call(&a);
            EXPECT(report_xerbla() == status && (!status || (status == -113 && is_unchanged(b))));
            refusals += status != 0;
            magma_free(rest);
        }
        report(status == 0 && refusals > 0, "%s on a full device: %lld refusals", d->name,
               (long long)refusals);
    }
    /* The last driver has left its memory, and magma_trim gives it back. */
    const size_t before = magma_mem_size(queue);
    EXPECT(magma_trim() == 0 && magma_mem_size(queue) >= before + (size_t)n * n * sizeof *b.x.A);
    magma_free(ballast);
    bench_free(b);
}

static void test_sizes(void)
{
    magma_int_t sizes[] = {0, 1, 0};
#if MAGMA_Z_IS_COMPLEX
    sizes[1] = 0;
    magma_zheevdx_getworksize(INT32_MAX, 8, 1, &sizes[0], &sizes[1], &sizes[2]);
#else
    magma_zheevdx_getworksize(INT32_MAX, 8, 1, &sizes[0], &sizes[2]);
#endif
    EXPECT(sizes[0] == 1 && sizes[1] == 1 && sizes[2] == 1);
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
        test_without_arrays(d, b);
    }
    bench_free(b);
    bench_free(large);
    test_sizes();
    test_threads();
    if (report_needs_gpu("the drivers' streams and device memory")) {
        test_what_is_reused();
        if (is_emulated() || strcmp(mode, "--alone") == 0)
            test_full_device(queue);
        else
            report_skip("drivers on a full device", "it fills the GPU; use --alone");
        test_blocking_streams(queue);
    }
    return report_finish(queue);
}
