/* Checks each of the eigensolver's two stages and their two products by itself, against plain loops
 * on a random vector, and times it. It takes the options -n, -U, --fraction and --tune of
 * testing_zheevdx.
 * @precisions normal z -> s d c
 * @family eigen */
#include <stdio.h>
#include <stdlib.h>

#include "blas/zblas3.h"
#include "driver/check.h"
#include "driver/options.h"
#include "eigen/zstages.h"
#include "tuning.h"
#include "zreflector_case.h"

enum { A_OPERAND, Z_OPERAND };

static void prepare(test_case *c)
{
    c->n = c->n < 2 ? 2 : c->n;
    const double count = c->fraction > 0 ? ceil(c->fraction * (double)c->n) : (double)c->n;
    add_matrix(c, "A", element, c->n, c->n, c->uplo, READ | WRITTEN | WHOLE | REAL_DIAGONAL);
    add_matrix(c, "Z", element, c->n, (int64_t)count, MagmaFull, READ | FACTOR);
}

static const tester stages = {.name = "zstages",
                              .type = ELEMENT_TYPE(magmaDoubleComplex),
                              .dimensions = 1,
                              .has_uplo = true,
                              .has_range = true,
                              .versions = {{"mb_zstages", ""}},
                              .default_version = 1,
                              .prepare = prepare};

#ifdef MAGMA_HAVE_CUDA

/* Above this order the stages are only timed. */
enum { CHECKED_ORDER = 3000 };
enum { TO_BAND, CHASE, APPLY_Q2, APPLY_Q1, STEPS };
static const char *const names[STEPS] = {"to band", "chase", "Q2", "Q1"};

static void *fetched(magma_queue_t queue, const void *memory, int64_t count, int64_t size)
{
    void *copy = malloc((size_t)(count * size));
    REQUIRE(copy);
    magma_getvector((magma_int_t)count, (magma_int_t)size, memory, 1, copy, 1, queue);
    return copy;
}

static mb_zmatrix fetched_matrix(magma_queue_t queue, mb_zmatrix A)
{
    A.data = fetched(queue, A.data, (A.n - 1) * A.ld + A.m, sizeof *A.data);
    return A;
}

static wide at(mb_zmatrix A, int64_t i, int64_t j)
{
    return WIDE(MAGMA_Z_REAL(A.data[i + j * A.ld]), MAGMA_Z_IMAG(A.data[i + j * A.ld]));
}

/* What the stages had and left, on the host. */
typedef struct {
    int64_t n;
    magma_uplo_t uplo;
    mb_zmatrix A, reflectors, tau, band, chased, Z[3]; /* Z at first, after Q2, and after Q1 */
    magma_zreal_t *d, *e;
} record;

/* Element (i, j), for i >= j, of A, B or T, when that many stages are done. */
static wide element_of(const record *r, int done, int64_t i, int64_t j)
{
    if (done == 0)
        return r->uplo == MagmaLower ? at(r->A, i, j) : conjl(at(r->A, j, i));
    if (done == 1)
        return i - j <= MB_BAND ? at(r->band, i - j / MB_BAND * MB_BAND, j) : 0;
    return i == j ? r->d[j] : i == j + 1 ? r->e[j] : 0;
}

static void multiply(const record *r, int done, const wide *x, wide *y)
{
    for (int64_t i = 0; i < r->n; i++)
        y[i] = creall(element_of(r, done, i, i)) * x[i];
    for (int64_t j = 0; j < r->n; j++)
        for (int64_t i = j + 1; i < r->n; i++) {
            const wide a = element_of(r, done, i, j);
            y[i] += a * x[j];
            y[j] += conjl(a) * x[i];
        }
}

/* v has tau in the place of its leading 1. */
static void reflect(int64_t length, const wide *v, wide *x)
{
    wide product = x[0];
    for (int64_t i = 1; i < length; i++)
        product += conjl(v[i]) * x[i];
    x[0] -= v[0] * product;
    for (int64_t i = 1; i < length; i++)
        x[i] -= v[0] * product * v[i];
}

/* x = Q1 x or Q2 x. */
static void apply(const record *r, int stage, wide *x, wide *v)
{
    const int64_t n = r->n;
    for (int64_t j = n - 1 - MB_BAND; stage == 1 && j >= 0; j--) {
        for (int64_t i = j + MB_BAND; i < n; i++)
            v[i] = i == j + MB_BAND ? at(r->tau, j, 0) : at(r->reflectors, i, j);
        reflect(n - j - MB_BAND, v + j + MB_BAND, x + j + MB_BAND);
    }
    for (int64_t s = n - 2; stage == 2 && s >= 0; s--)
        for (int64_t p = 0, top = s + 1; top < n; p++, top += MB_BAND) {
            const int64_t length = mb_min(MB_BAND, n - top), place = mb_zchase_place(n, p, s);
            for (int64_t i = 0; i < length; i++)
                v[i] = at(r->chased, place + i, 0);
            reflect(length, v, x + top);
        }
}

/* The relative error of a step, in units of rounding. A stage must have M Q x = Q M' x, where it
 * makes M' of M. A product is checked on Z's last column. */
static double error_of(const record *r, int step)
{
    const int64_t n = r->n;
    wide *x = calloc(4 * (size_t)n, sizeof *x), *found = x + n, *expected = x + 2 * n,
         *v = x + 3 * n;
    REQUIRE(x);
    for (int64_t i = 0; i < n; i++)
        x[i] = at(r->Z[step == APPLY_Q1], i, r->Z[0].n - 1);
    if (step <= CHASE) {
        multiply(r, step + 1, x, found);
        apply(r, step + 1, found, v);
        apply(r, step + 1, x, v);
        multiply(r, step, x, expected);
    } else {
        apply(r, step == APPLY_Q2 ? 2 : 1, x, v);
        for (int64_t i = 0; i < n; i++) {
            found[i] = at(r->Z[step - CHASE], i, r->Z[0].n - 1);
            expected[i] = x[i];
        }
    }
    long double difference = 0, size = 0;
    for (int64_t i = 0; i < n; i++) {
        difference = hypotl(difference, cabsl(found[i] - expected[i]));
        size = hypotl(size, cabsl(expected[i]));
    }
    free(x);
    return (double)(difference / size) / unit_roundoff(element);
}

static void check(const record *r)
{
    for (int step = 0; step < STEPS; step++) {
        const double error = error_of(r, step);
        printf(" %.1f", error);
        report(error <= 8 + 4 * sqrt((double)r->n), "n = %lld, %s: an error of %g units",
               (long long)r->n, names[step], error);
    }
    void *const copies[] = {
        r->A.data,    r->reflectors.data, r->tau.data,    r->band.data, r->Z[0].data,
        r->Z[1].data, r->Z[2].data,       r->chased.data, r->d,         r->e};
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        free(copies[i]);
}

static void run_step(mb_call *call, int step, const mb_zstages *s, mb_dvector d, mb_dvector e,
                     mb_zmatrix Z)
{
    if (step == TO_BAND)
        mb_zstages_to_band(call, s, NULL);
    else if (step == CHASE)
        mb_zstages_chase(call, s, d, e, NULL);
    else if (step == APPLY_Q2)
        mb_zchase_apply(call, s->chased, Z);
    else
        mb_zstages_apply_q1(call, s, Z);
}

static mb_zmatrix view_of(const operand *op)
{
    return mb_zmatrix_of(op->ptr, op->pattern.rows, op->pattern.cols, op->ld);
}

static void run(test_case c, shape size, const char *tuning)
{
    if (!case_open_or_skip(&stages, &c, size, "stages"))
        return;
    const mb_zmatrix A = view_of(&c.operands[A_OPERAND]), vectors = view_of(&c.operands[Z_OPERAND]);
    const int64_t n = A.n, count = vectors.n;
    magma_queue_t queue = c.queue;
    const harness *timer = harness_of(queue);
    const bool is_checked = n <= CHECKED_ORDER;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_zstages s = mb_zstages_begin(&call, c.uplo, A, true);
    s.chased = mb_scratch(&call, mb_zchase_elements(n), sizeof *s.chased);
    const mb_zmatrix Z = mb_zmatrix_scratch(&call, n, count);
    const mb_dvector d = mb_dvector_scratch(&call, n), e = mb_dvector_scratch(&call, n - 1);
    mb_zlacpy(&call, MagmaFull, vectors, Z);
    REQUIRE(!call.status);

    record r = {.n = n, .uplo = c.uplo};
    if (is_checked)
        r.A = fetched_matrix(queue, A);
    printf("%% | zstages | %5lld | %5lld |", (long long)n, (long long)count);
    for (int step = 0; step < STEPS; step++) {
        timer->start_timer(queue);
        run_step(&call, step, &s, d, e, Z);
        printf(" %8.2f |", 1e3 * timer->stop_timer(queue));
        if (is_checked && step >= CHASE)
            r.Z[step - CHASE] = fetched_matrix(queue, Z);
    }
    if (EXPECT(!call.status) && is_checked) {
        r.reflectors = fetched_matrix(queue, A);
        r.tau = fetched_matrix(queue, mb_zmatrix_of(s.tau.data, n, 1, n));
        r.band = fetched_matrix(queue, s.band);
        const int64_t chased = mb_zchase_elements(n);
        r.chased = fetched_matrix(queue, mb_zmatrix_of(s.chased, chased, 1, chased));
        r.d = fetched(queue, d.data, n, sizeof *d.data);
        r.e = fetched(queue, e.data, n - 1, sizeof *e.data);
        check(&r);
    }
    printf("%s %s\n", is_checked ? "" : " unchecked", tuning);
    mb_call_end(&call);
    case_free(&c);
}

static void run_all(options o, bool by_default)
{
    const mb_call call = mb_call_begin(o.settings.queue, MAGMA_SUCCESS);
    if (!mb_zsymm_thin_fits(&call)) {
        report_skip("two stages", "this card cannot run them");
        return;
    }
    printf("%% | routine | n | vectors | ms: to band | chase | Q2 | Q1 | their errors in units\n");
    shape_list own =
        suite_shapes(is_emulated() ? "2 33 34 140" : "2 3 31:34:1 63:66:1 140 700 1300");
    if (by_default)
        mb_knob_set(MB_CHASE_DENSE_ROWS, 128);
    const shape_list *sizes = by_default ? &own : &o.sizes;
    for (size_t i = 0; i < sizes->count; i++)
        for (int t = 0; t < tuning_count(&o.tunings); t++) {
            if (by_default)
                o.settings.uplo = i % 2 ? MagmaUpper : MagmaLower;
            run(o.settings, sizes->shapes[i], tuning_apply(&o.tunings, t));
        }
    free(own.shapes);
}
#endif

int main(int argc, char **argv)
{
    options o = parse_options(&stages, argc, argv);
    o.settings.queue = report_start((magma_device_t)o.device);
    if (report_needs_gpu("two stages")) {
#ifdef MAGMA_HAVE_CUDA
        run_all(o, argc == 1);
#endif
    }
    free(o.sizes.shapes);
    return report_finish(o.settings.queue);
}
