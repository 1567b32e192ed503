#include "reference/eigen_cases.h"

#include "driver/check.h"
#include "driver/choices.h"
#include "reference/eigen.h"

/* An eigenvalue, and how far from it a result may be. */
typedef struct {
    long double value, tolerance;
} expected;

/* Its functions find a scale or an odd element in the case's alpha, and that element's place in k.
 */
typedef struct {
    const char *name;
    int64_t n, k;
    wide alpha;
    cell_value (*element)(const test_case *c, int64_t i, int64_t j);
    expected (*eigenvalue)(const test_case *c,
                           int64_t index); /* NULL if the matrix is not finite */
    bool is_dense;
    /* For heevdx alone. Without one, it takes the upper half by index. */
    magma_range_t range;
    double vl, vu;
    int64_t first, count; /* what the range must find, from 0 */
} hard_case;

static cell_value real(long double x)
{
    return (cell_value){(double)x, 0};
}

static long double units(const test_case *c, double count)
{
    return count * unit_roundoff(c->operands[EIGEN_A].pattern.type);
}

/* The secular equation of LAPACK's dstedc does not converge on it. It is its own mirror image. */
static cell_value stubborn(const test_case *c, int64_t i, int64_t j)
{
    static const double d[] = {0.8120853255193579,    0.19183219864072215,   0.0004488032457564048,
                               0.00262682236247639,   0.002626788240646258,  0.0026268009588481193,
                               0.0026267967116454624, 0.002626820467658277,  0.002626823521777243,
                               0.0026268236270833717, 0.0026268238526301313, 0.0026268238581425942,
                               0.002626823858915079};
    static const double e[] = {0.002086143768893517,
                               0.3918578078013644,
                               0.00010273601337366227,
                               4.3e-08,
                               6.3e-09,
                               1.4e-08,
                               6.5e-10,
                               9.5e-09,
                               2.8e-11,
                               7.1e-11,
                               7.8e-12,
                               1.3e-12,
                               6.8e-13};
    (void)c;
    return real(i == j               ? d[i < 13 ? 12 - i : i - 13]
                : mb_abs(i - j) == 1 ? e[mb_abs(mb_min(i, j) - 12)]
                                     : 0);
}

/* The extremes are known to twelve digits. */
static expected stubborn_value(const test_case *c, int64_t index)
{
    const long double value = index == 0 ? 4.42647712818e-4L : 1.00338077584L;
    return (expected){value, index == 0 || index == 25 ? 5e-12 * value + units(c, 16) : INFINITY};
}

static cell_value second_difference(const test_case *c, int64_t i, int64_t j)
{
    return real(creall(c->alpha) * (i == j ? 2 : -(mb_abs(i - j) == 1)));
}

/* In double, that is 2e-15 of the scale. A subnormal result is rounded more coarsely. */
static expected second_difference_value(const test_case *c, int64_t index)
{
    const long double scale = creall(c->alpha),
                      angle = acosl(-1) * (long double)(index + 1) / (c->n + 1);
    return (expected){scale * (2 - 2 * cosl(angle)),
                      units(c, 18) * scale +
                          units(c, 1) * least_normal(c->operands[EIGEN_A].pattern.type)};
}

static cell_value graded_rank_one(const test_case *c, int64_t i, int64_t j)
{
    (void)c;
    return real(i % 3 && j % 3 ? ldexp(1, -(int)(i % 40 + j % 40)) : 0);
}

static expected graded_rank_one_value(const test_case *c, int64_t index)
{
    const long double largest = 10.984127L, rounding = units(c, 16) * largest;
    return index == c->n - 1 ? (expected){largest, 5e-7 + rounding} : (expected){0, rounding};
}

static cell_value projector(const test_case *c, int64_t i, int64_t j)
{
    return real((i == j) - 1.0 / (double)c->n);
}

static expected projector_value(const test_case *c, int64_t index)
{
    return (expected){index > 0, units(c, 30)};
}

/* alpha [1 1; 1 -1] */
static cell_value hadamard(const test_case *c, int64_t i, int64_t j)
{
    return real(creall(c->alpha) * (i + j == 2 ? -1 : 1));
}

static expected hadamard_value(const test_case *c, int64_t index)
{
    const long double size = sqrtl(2) * creall(c->alpha);
    return (expected){index ? size : -size, units(c, 8) * size};
}

/* n down to 1 on the diagonal. */
static cell_value countdown(const test_case *c, int64_t i, int64_t j)
{
    return real(i == j ? (long double)(c->n - i) : 0);
}

static expected countdown_value(const test_case *c, int64_t index)
{
    (void)c;
    return (expected){(long double)index + 1, 0};
}

/* alpha at the place that k counts by columns, and at its mirror image. */
static cell_value one_odd_element(const test_case *c, int64_t i, int64_t j)
{
    if (mb_max(i, j) + mb_min(i, j) * c->n == c->k)
        return (cell_value){(double)creall(c->alpha), (double)cimagl(c->alpha)};
    return real(1.0 / (double)(1 + i + j));
}

static const char *known_fault(const hard_case *h, const test_case *c)
{
    const eigenpairs p = eigen_results(c);
    if (!h->eigenvalue)
        return after(&c->operands[EIGEN_INFO], 0, 0) == 1 ? NULL : "info is not 1";
    if (p.count != h->count)
        return "it found another number of eigenvalues";
    for (int64_t k = 0; k < p.count; k++) {
        const expected right = h->eigenvalue(c, h->first + k);
        if (!(size_of(after(p.w, 0, k) - right.value) <= right.tolerance))
            return "an eigenvalue is not the known one";
    }
    return NULL;
}

typedef struct {
    const tester *t;
    test_case settings;
    double tolerance;
} runner;

static void run_combination(const runner *r, const hard_case *h, int combination)
{
    test_case c = r->settings;
    suite_combination(r->t, &c, combination);
    c.element = h->element;
    c.fill = h->eigenvalue ? FILL_RANDOM : FILL_NAN;
    c.alpha = h->alpha;
    c.range = h->range;
    c.vl = h->vl;
    c.vu = h->vu;
    c.il = (magma_int_t)h->first + 1;
    c.iu = (magma_int_t)(h->first + h->count);
    c.fraction = 0;
    if (!case_open_or_skip(r->t, &c, (shape){.m = h->n, .n = h->n, .k = h->k}, h->name))
        return;
    verdict v = case_check_once(r->t, &c, r->tolerance);
    v.fault = v.fault ? v.fault : known_fault(h, &c);
    case_report(r->t, &c, h->name, v);
    case_free(&c);
}

static void run(const runner *r, hard_case h)
{
    if ((h.is_dense && !r->t->has_uplo) || (h.range && !r->t->has_range))
        return;
    if (!h.range) {
        h.range = r->t->has_range ? MagmaRangeI : MagmaRangeAll;
        h.first = r->t->has_range ? h.n / 2 : 0;
        h.count = h.n - h.first;
    }
    /* The first and the last differ in both uplo and jobz. */
    for (int combination = 0; combination < 4; combination += h.n <= 100 && r->t->has_uplo ? 1 : 3)
        run_combination(r, &h, combination);
}

static void run_scales(const runner *r)
{
    const bool is_double = r->t->type.is_double;
    const int far = is_double ? 1000 : 120, exponents[] = {-far, -50, far};
    hard_case h = {.name = "a scaled second difference",
                   .n = 300,
                   .element = second_difference,
                   .eigenvalue = second_difference_value};
    for (int i = 0; i < 3; i++) {
        h.alpha = ldexp(1, exponents[i]);
        run(r, h);
    }
    const double largest = is_double ? DBL_MAX : FLT_MAX,
                 least = is_double ? DBL_TRUE_MIN : FLT_TRUE_MIN,
                 extremes[] = {least, 1000 * least, largest / 4};
    h.n = 40;
    for (int i = 0; i < 3; i++) {
        h.alpha = extremes[i];
        run(r, h);
    }
    run(r, (hard_case){.name = "elements near the largest number",
                       .n = 2,
                       .alpha = 0.7 * largest,
                       .element = hadamard,
                       .eigenvalue = hadamard_value});
}

static void run_ranges(const runner *r)
{
    hard_case h = {.name = "I - ones / n",
                   .n = 100,
                   .element = projector,
                   .eigenvalue = projector_value,
                   .is_dense = true};
    run(r, h);
    h.range = MagmaRangeI;
    for (h.count = 1; h.count <= 3; h.count++) {
        h.first = h.n - h.count;
        run(r, h);
    }
    /* An interval has its upper end, and not its lower one. */
    const double ends[][2] = {{2, 5},   {0, 1},       {39, 40},
                              {40, 41}, {2.25, 2.75}, {-INFINITY, INFINITY}};
    h = (hard_case){.name = "an interval's ends",
                    .n = 40,
                    .element = countdown,
                    .eigenvalue = countdown_value,
                    .range = MagmaRangeV};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        h.vl = ends[i][0];
        h.vu = ends[i][1];
        h.first = (int64_t)fmax(0, h.vl);
        h.count = (int64_t)fmin(40, h.vu) - h.first;
        run(r, h);
    }
}

static void run_not_finite(const runner *r)
{
    const wide values[] = {NAN, INFINITY, -INFINITY};
    hard_case h = {.name = "one element that is not finite", .element = one_odd_element};
    for (int i = 0; i < 3; i++) {
        h.n = (int64_t[]){1, 9, 70}[i];
        /* Both ends of the diagonal, the end of its neighbour, and the corner. */
        const int64_t last = h.n * h.n - 1, places[] = {0, last, last - h.n, h.n - 1};
        for (int j = 0; j < (h.n > 1 ? 4 : 1); j++)
            for (int v = 0; v < 3; v++) {
                h.k = places[j];
                h.is_dense = j == 3;
                h.alpha = j == 3 && r->t->type.is_complex ? WIDE(0, creall(values[v])) : values[v];
                run(r, h);
            }
    }
}

void eigen_hard_cases(const tester *t, test_case settings, double tolerance)
{
    const runner r = {t, settings, tolerance};
    run(&r, (hard_case){.name = "dstedc's stubborn matrix",
                        .n = 26,
                        .element = stubborn,
                        .eigenvalue = stubborn_value});
    run(&r, (hard_case){.name = "a graded matrix of rank one",
                        .n = 512,
                        .element = graded_rank_one,
                        .eigenvalue = graded_rank_one_value,
                        .is_dense = true});
    run_scales(&r);
    run_ranges(&r);
    run_not_finite(&r);
}
