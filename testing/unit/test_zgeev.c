/* Matrices on which balancing, the QR iteration or the back substitution is known to fail. Errors
 * are compared with LAPACK's. An argument sets the order.
 * @precisions normal z -> s d c
 * @family schur */
#include <stdio.h>

#include "host/lapack.h"
#include "schur/zschur.h"
#include "unit/zgraded.h"

enum { LEFT, RIGHT, SIDES };

#if MAGMA_Z_IS_COMPLEX
#define BOTH_PARTS(w, n) w
#define RWORK_AND(info) NULL, info
#else
#define BOTH_PARTS(w, n) w, (w) + (n)
#define RWORK_AND(info) info
#endif

/* One allocation, which starts with A. */
typedef struct {
    int n, size;
    magmaDoubleComplex *A, *V[SIDES], *w;
} problem;

static problem problem_in(magmaDoubleComplex *memory, int n)
{
    const int area = n * n;
    return (problem){
        n, 3 * area + 2 * n, memory, {memory + area, memory + 2 * area}, memory + 3 * area};
}

static problem zeros(int n)
{
    magmaDoubleComplex *memory = calloc((size_t)n * (size_t)(3 * n + 2), sizeof *memory);
    REQUIRE(memory);
    return problem_in(memory, n);
}

static problem copy_of(problem p)
{
    const problem copy = zeros(p.n);
    memcpy(copy.A, p.A, (size_t)p.n * (size_t)p.n * sizeof *p.A);
    return copy;
}

static void set(problem p, int i, int j, wide a)
{
    p.A[i + j * p.n] = rounded(a);
}

static wide value_of(problem p, int j)
{
    return widened(p.w[j]) + wide_of(0, MAGMA_Z_IS_COMPLEX ? 0 : MAGMA_Z_REAL(p.w[p.n + j]));
}

static wide element_of(problem p, int side, int i, int j)
{
    const magmaDoubleComplex *x = p.V[side] + i + j * p.n;
    const long double im = MAGMA_Z_IS_COMPLEX ? 0 : cimagl(value_of(p, j));
    return im > 0   ? wide_of(MAGMA_Z_REAL(x[0]), MAGMA_Z_REAL(x[p.n]))
           : im < 0 ? wide_of(MAGMA_Z_REAL(x[-p.n]), -MAGMA_Z_REAL(x[0]))
                    : widened(x[0]);
}

static long double square_of(wide a)
{
    return creall(a) * creall(a) + cimagl(a) * cimagl(a);
}

/* In units of rounding: of the longest row or column or the largest eigenvalue, and of 1. */
typedef struct {
    double residual, norm;
} vector_errors;

static vector_errors errors_of(problem given, problem solved)
{
    const int n = given.n;
    long double longest = n * SMALLEST / DBL_EPSILON, residual = 0, departure = 0;
    wide *x = wide_zeros(n);
    for (int side = 0; side < SIDES; side++)
        for (int j = 0; j < n; j++) {
            const wide w = side == LEFT ? conjl(value_of(solved, j)) : value_of(solved, j);
            long double line = 0, wrong = 0, squares = 0;
            for (int i = 0; i < n; i++)
                x[i] = element_of(solved, side, i, j);
            for (int i = 0; i < n; i++) {
                wide sum = -w * x[i];
                for (int k = 0; k < n; k++)
                    sum += x[k] * (side == LEFT ? conjl(widened(given.A[k + i * n]))
                                                : widened(given.A[i + k * n]));
                wrong += square_of(sum);
                squares += square_of(x[i]);
                line += square_of(widened(given.A[side == LEFT ? i + j * n : j + i * n]));
            }
            longest = worse(longest, worse(sqrtl(line), cabsl(w)));
            residual = worse(residual, sqrtl(wrong));
            departure = worse(departure, fabsl(sqrtl(squares) - 1));
        }
    free(x);
    return (vector_errors){(double)(2 * residual / longest / DBL_EPSILON),
                           (double)(2 * departure / DBL_EPSILON)};
}

static problem by_geev(problem given, magma_queue_t queue)
{
    const int n = given.n;
    const problem solved = copy_of(given), d = problem_in(upload(queue, given.size, solved.A), n);
    magma_int_t *dinfo = integers(1, queue), info = -1;
    REQUIRE(magmablas_zgeev(MagmaVec, MagmaVec, n, d.A, n, BOTH_PARTS(d.w, n), d.V[LEFT], n,
                            d.V[RIGHT], n, dinfo, queue) == 0);
    magma_igetvector(1, dinfo, 1, &info, 1, queue);
    magma_free(dinfo);
    download(queue, given.size, d.A, solved.A);
    EXPECT(info == 0);
    return solved;
}

/* Where its scaling spoils the residuals, they are those without it, or those of a random matrix.
 */
static vector_errors errors_of_lapack(problem given, const char *jobs)
{
    const int n = given.n;
    vector_errors best = {NAN, NAN};
    magma_zreal_t *reals = calloc((size_t)n * 3, sizeof *reals), norm = 0;
    REQUIRE(reals);
    for (const char *job = jobs; *job; job++) {
        const problem p = copy_of(given);
        lapack_int lo = 0, hi = 0;
        const lapack_int info = LAPACKE_zgeevx(LAPACK_COL_MAJOR, *job, 'V', 'V', 'N', n, p.A, n,
                                               BOTH_PARTS(p.w, n), p.V[LEFT], n, p.V[RIGHT], n, &lo,
                                               &hi, reals, &norm, reals + n, reals + 2 * n);
        const vector_errors errors = info ? best : errors_of(given, p);
        best.residual =
            fmin(best.residual, *job == 'B' ? errors.residual : fmax(errors.residual, 5 * sqrt(n)));
        best.norm = fmin(best.norm, errors.norm);
        free(p.A);
    }
    free(reals);
    return best;
}

/* Below 8 units, a ratio says nothing. */
static void compare(const char *method, const char *name, problem given, problem solved)
{
    /* Scaling spoils this kind's vectors. At a few orders LAPACK's are better than ours by chance,
     * up to 6 times. */
    const char *jobs = strcmp(name, "corner") == 0 ? "P" : "BP";
    const vector_errors our = errors_of(given, solved), their = errors_of_lapack(given, jobs);
    printf("%% | zgeev | %s | %-9s | %6.1f | %6.1f |\n", method, name, our.residual,
           their.residual);
    report(our.residual <= fmax(3 * their.residual, 8), "%s, %s: the residual", method, name);
    report(our.norm <= fmax(3 * their.norm, 8), "%s, %s: the norms", method, name);
}

/* Frees the problem. Each of the values, if there are any, must be found within `apart`. */
static void check(const char *method, const char *name, problem given, const wide *values,
                  long double apart, magma_queue_t queue)
{
    const problem solved = by_geev(given, queue);
    compare(method, name, given, solved);
    for (int k = 0; values && k < given.n; k++) {
        long double nearest = INFINITY;
        for (int j = 0; j < given.n; j++)
            nearest = fminl(nearest, cabsl(value_of(solved, j) - values[k]));
        report(nearest <= apart, "%s, %s: eigenvalue %d is off by %Lg", method, name, k, nearest);
    }
    free(solved.A);
    free(given.A);
}

static problem by_rows(int n, const long double *elements)
{
    const problem p = zeros(n);
    for (int at = 0; at < n * n; at++)
        set(p, at / n, at % n, elements[at]);
    return p;
}

static wide root_of_unity(int k, int n)
{
    return cexpl(wide_of(0, 2 * acosl(-1) * k / n));
}

static void test_small(const char *method, magma_queue_t queue)
{
    const long double unit = DBL_EPSILON, e = ldexpl(1, -DBL_MANT_DIG - 7),
                      tiny = ldexpl(1, DBL_MIN_EXP + 21), h = ldexpl(1, -DBL_MANT_DIG * 3 / 8 - 1);
    check(method, "spoiled", by_rows(3, (long double[]){0, 1, e, e, 2, 0, 1, 0, 0}),
          (wide[]){2, sqrtl(e) - e / 4, -sqrtl(e) - e / 4}, 4 * unit, queue);
    check(method, "tiny pair", by_rows(2, (long double[]){tiny, -2 * tiny, 2 * tiny, tiny}),
          (wide[]){tiny * wide_of(1, 2), tiny * wide_of(1, -2)}, 4 * unit * tiny, queue);

    const problem graded = zeros(4), ring = zeros(6);
    const int powers[] = {0, 80, 40, 120};
    wide values[6];
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++)
            set(graded, i, j, ldexpl(fmaxl(0, 2 - abs(i - j)), powers[i] - powers[j]));
        values[i] = 2 + 2 * creall(root_of_unity(i + 1, 10));
    }
    /* Balancing stops beside the diagonal's size, so LAPACK too is off by up to 70 of these. */
    check(method, "graded", graded, values, 128 * unit, queue);
    for (int i = 0; i < 6; i++) {
        set(ring, i, i ^ 1, 1);
        set(ring, i, (i + 5) % 6, i % 2 ? 1 : h);
        values[i] = (i % 2 ? 1 : -1) * csqrtl(1 + h * root_of_unity(i / 2, 3));
    }
    check(method, "ring", ring, values, 32 * unit, queue);
}

static void test_cyclic(const char *method, int n, magma_queue_t queue)
{
    const problem p = zeros(n);
    wide *values = wide_zeros(n);
    for (int i = 0; i < n; i++) {
        set(p, (i + 1) % n, i, 1);
        values[i] = root_of_unity(i, n);
    }
    check(method, "cyclic", p, values, 8 * sqrtl(n) * DBL_EPSILON, queue);
    free(values);
}

#define KINDS(KIND)                                                                                \
    KIND(random, draw_element())                                                                   \
    KIND(zeros, 0)                                                                                 \
    KIND(ones, 1)                                                                                  \
    KIND(Jordan, i == j || i + 1 == j)                                                             \
    KIND(nilpotent, i == j + 1)                                                                    \
    KIND(corner, i + 1 == j ? 1 : i == n - 1 && j == 0 ? DBL_EPSILON * DBL_EPSILON : 0)            \
    KIND(companion, i == 0 ? draw_element() * draw_power(0, 30) : i == j + 1)                      \
    KIND(Grcar, i == j + 1 ? -1 : j >= i && j <= i + 3)                                            \
    KIND(Frank, i > j + 1 ? 0 : n - (i > j ? i : j))                                               \
    KIND(skew, (i == j + 1) - (j == i + 1))                                                        \
    KIND(similar, draw_element() * ldexpl(1, 9 * (i % 7 - j % 7)))                                 \
    KIND(lower, draw_element() * (i >= j ? 1 : DBL_EPSILON * DBL_EPSILON))                         \
    KIND(spread, draw_element() * draw_power(DBL_MIN_EXP - 9, DBL_MAX_EXP - 9))                    \
    KIND(sparse, draw() * n < 4 - n ? draw_element() * draw_power(-60, 0) : 0)                     \
    KIND(huge, draw_element() * (DBL_MAX / 4) / n)                                                 \
    KIND(subnormal, draw_element() * DBL_MIN / 64)

/* At these orders, plain sums of its equal terms lose the most. */
static void test_ones(const char *method, magma_queue_t queue)
{
    const int orders[] = {64, 68, 81};
    for (int k = 0; k < 3; k++) {
        const problem p = zeros(orders[k]);
        for (int at = 0; at < p.n * p.n; at++)
            p.A[at] = MAGMA_Z_ONE;
        check(method, "ones", p, NULL, 0, queue);
    }
}

static void test_kinds(const char *method, int n, magma_queue_t queue)
{
#define NAME(name, element) #name,
#define ELEMENT(name, element) (element),
    const char *const names[] = {KINDS(NAME)};
    for (size_t kind = 0; kind < sizeof names / sizeof *names; kind++) {
        const problem p = zeros(n);
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++)
                set(p, i, j, (wide[]){KINDS(ELEMENT)}[kind]);
        check(method, names[kind], p, NULL, 0, queue);
    }
}

static void test_driver(int n)
{
    const problem given = zeros(n);
    for (int at = 0; at < n * n; at++)
        given.A[at] = rounded(draw_element());
    const problem p = copy_of(given);
    magmaDoubleComplex work;
    magma_int_t info = 1;
#define DRIVER(jobvl, n, A, lda, w, VR, ldvr, work, lwork, info)                                   \
    magma_zgeev(jobvl, MagmaVec, n, A, lda, BOTH_PARTS(w, order), p.V[LEFT], order, VR, ldvr,      \
                work, lwork, RWORK_AND(info))
    const int order = n, later = !MAGMA_Z_IS_COMPLEX;
    EXPECT(DRIVER(MagmaVec, n, NULL, n, p.w, NULL, n, &work, -1, &info) == 0 &&
           MAGMA_Z_REAL(work) >= (magma_zreal_t)(n * (2 + magma_get_zgehrd_nb(n))));
    EXPECT_XERBLA(-1, DRIVER(MagmaAllVec, n, p.A, n, p.w, p.V[RIGHT], n, &work, 1, &info));
    EXPECT_XERBLA(-3, DRIVER(MagmaVec, -1, p.A, n, p.w, p.V[RIGHT], n, &work, 1, &info));
    EXPECT_XERBLA(-4, DRIVER(MagmaVec, n, NULL, n, p.w, p.V[RIGHT], n, &work, 1, &info));
    EXPECT_XERBLA(-5, DRIVER(MagmaVec, n, p.A, n - 1, p.w, p.V[RIGHT], n, &work, 1, &info));
    EXPECT_XERBLA(-9 - later, DRIVER(MagmaVec, n, p.A, n, p.w, NULL, n, &work, 1, &info));
    EXPECT_XERBLA(-10 - later, DRIVER(MagmaVec, n, p.A, n, p.w, p.V[RIGHT], 0, &work, 1, &info));
    EXPECT_XERBLA(-12 - later, DRIVER(MagmaVec, n, p.A, n, p.w, p.V[RIGHT], n, &work, 0, &info));
    EXPECT_XERBLA(-14, DRIVER(MagmaVec, n, p.A, n, p.w, p.V[RIGHT], n, &work, 1, NULL));
    EXPECT(DRIVER(MagmaVec, n, p.A, n, p.w, p.V[RIGHT], n, &work, 1, &info) == 0 && info == 0);
    compare("driver", "random", given, p);
    p.A[1] = MAGMA_Z_INF;
    EXPECT(DRIVER(MagmaVec, n, p.A, n, p.w, p.V[RIGHT], n, &work, 1, &info) == 1 &&
           isnan(MAGMA_Z_REAL(p.w[0])));
    free(p.A);
    free(given.A);
}

/* A plan touches no array, so it can be made for a matrix that no test could solve. */
static void test_scratch(int64_t n, bool wants_form, magma_queue_t queue)
{
    static magmaDoubleComplex any;
    static magma_int_t info;
    const mb_zmatrix A = mb_zmatrix_of(&any, n, n, n), none = {0};
    const mb_zvector w = mb_zvector_of(&any, n, 1);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    call.is_planning = true;
    call.chunk_members = 1;
    mb_zgeev(&call, &(mb_zgeev_args){A, {w, w}, wants_form, {wants_form ? none : A, A}, &info});
    const size_t elements = call.most_bytes / sizeof any, area = (size_t)(n * n);
    report(!mb_call_end(&call) && elements >= 2 * area && elements <= 3 * area + (1 << 20),
           "order %d takes %zu elements of scratch memory", (int)n, elements);
}

int main(int argc, char **argv)
{
    const int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : is_emulated() ? 17 : 40;
    REQUIRE(n >= 3 && n <= 5000);
    magma_queue_t queue = report_start(0);
    for (int64_t order = 300; order < 20000; order += order < 1100 ? 28 : order / 16)
        test_scratch(order, order % 8 == 0, queue);
    for (int blocked = 0; blocked < 2; blocked++) {
        const char *method = blocked ? "blocked" : "whole";
        mb_knob_set(MB_GEEV_HOST_N, blocked ? 0 : 300);
        mb_knob_set(MB_GEEV_SHARED_N, blocked ? 0 : -1);
        mb_knob_set(MB_HSEQR_WINDOW, n <= 40 ? 13 : -1);
        mb_knob_set(MB_HSEQR_DEFLATION, n <= 40 ? 6 : -1);
        mb_knob_set(MB_TREVC_ROWS, n <= 40 ? 7 : -1);
        test_small(method, queue);
        test_cyclic(method, 3, queue);
        test_cyclic(method, 4, queue);
        test_cyclic(method, is_emulated() ? n : 100, queue);
        test_kinds(method, n, queue);
        if (!is_emulated())
            test_ones(method, queue);
    }
    mb_knob_set(MB_HOST_GEEV_N, 0);
    test_driver(9);
    return report_finish(queue);
}
