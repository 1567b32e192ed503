/* Solves and inverses near both ends of the range of numbers, and with bad factors, on every path.
 * @precisions normal z -> s d c */
#include <complex.h>
#include <stdio.h>

#include "driver/harness.h"
#include "tuning.h"
#include "unit/zsolved.h"

typedef long double complex wide;

/* The exponents of the largest numbers, the least normal ones, and subnormal ones of 12 bits. */
enum { TOP = DBL_MAX_EXP - 1, LOW = DBL_MIN_EXP, BOTTOM = DBL_MIN_EXP - DBL_MANT_DIG + 12 };

typedef struct {
    int n, nrhs, count;
    int getrs_columns, trsm_tiles; /* knobs, or -1; with no columns, factors go to shared memory */
} path;

/* The two small kernels; trsm's lanes, vectors and tiles, and its kernel in shared memory, alone
 * and on halves. */
static const path paths[] = {{3, 1, 1, -1, -1},   {13, 6, 2, -1, -1},  {19, 9, 3, 0, -1},
                             {43, 5, 1, 0, -1},   {35, 2, 2, -1, -1},  {133, 1, 1, -1, -1},
                             {37, 6, 2, -1, -1},  {67, 17, 1, -1, -1}, {131, 9, 2, -1, 0},
                             {700, 70, 1, -1, -1}};

enum { MOST_GRADED = 40 };

static magma_queue_t queue;

/* An LU or, with a triangle for `uplo`, a Cholesky factorization, and right-hand sides. The members
 * of a stack share the factors. */
typedef struct {
    path size;
    magma_uplo_t uplo;
    magma_trans_t trans;
    magmaDoubleComplex *A, *B;
    magma_int_t *pivots;
} problem;

static wide widen(magmaDoubleComplex a)
{
    return __builtin_complex((long double)MAGMA_Z_REAL(a), (long double)MAGMA_Z_IMAG(a));
}

static magmaDoubleComplex power(int exponent)
{
    return magma_zscalar_ldexp(MAGMA_Z_ONE, exponent);
}

/* A is the identity, and B is random. */
static problem problem_of(path size, magma_uplo_t uplo, magma_trans_t trans)
{
    const problem p = {size,
                       uplo,
                       trans,
                       random_matrix(size.n, size.n),
                       random_matrix(size.n, size.nrhs * size.count),
                       calloc((size_t)size.n, sizeof(magma_int_t))};
    REQUIRE(p.pivots);
    for (int k = 0; k < size.n * size.n; k++)
        p.A[k] = V(k % (size.n + 1) == 0, 0);
    for (int i = 0; i < size.n; i++)
        p.pivots[i] = i + 1;
    mb_knob_set(MB_GETRS_COLUMNS, size.getrs_columns);
    mb_knob_set(MB_SOLVE_SHARED_KB, size.getrs_columns == 0 ? -1 : 0);
    mb_knob_set(MB_TRSM_TILES, size.trsm_tiles);
    return p;
}

static void forget(problem p)
{
    free(p.A);
    free(p.B);
    free(p.pivots);
}

static magma_int_t *upload_pivots(problem p)
{
    magma_int_t *pivots = integers(p.size.n + p.size.count, queue);
    magma_isetvector(p.size.n, p.pivots, 1, pivots, 1, queue);
    return pivots;
}

/* Returns X. With `factors`, p.A is first factored. */
static magmaDoubleComplex *solve(problem p, bool factors)
{
    const int n = p.size.n, nrhs = p.size.nrhs, count = p.size.count, all = n * nrhs * count;
    magmaDoubleComplex *dA = upload(queue, n * n, p.A), *dB = upload(queue, all, p.B),
                       *X = random_matrix(all, 1);
    magma_int_t *pivots = upload_pivots(p);
    if (factors)
        EXPECT(magmablas_zgetrf(n, n, dA, n, pivots, pivots + n, queue) == 0 &&
               integer_at(pivots + n, queue) == 0);
    REQUIRE((p.uplo == MagmaFull
                 ? magmablas_zgetrs_batched_strided(p.trans, n, nrhs, dA, n, 0, pivots, 0, dB, n,
                                                    (int64_t)n * nrhs, count, queue)
                 : magmablas_zpotrs_batched_strided(p.uplo, n, nrhs, dA, n, 0, dB, n,
                                                    (int64_t)n * nrhs, count, queue)) == 0);
    magma_zgetvector(all, dB, 1, X, 1, queue);
    magma_free(dA);
    magma_free(dB);
    magma_free(pivots);
    return X;
}

/* With the lower triangle that op() makes of A, or `backward` with the upper one. */
static void substitute(problem p, magma_trans_t trans, bool backward, bool unit, wide *x)
{
    const int n = p.size.n;
    for (int step = 0; step < n; step++) {
        const int i = backward ? n - 1 - step : step;
        for (int done = 0; done <= step; done++) {
            const int k = backward ? n - 1 - done : done;
            const wide stored = widen(p.A[trans == MagmaNoTrans ? i + k * n : k + i * n]),
                       a = trans == MagmaConjTrans ? conjl(stored) : stored;
            x[i] = k != i ? x[i] - a * x[k] : unit ? x[i] : x[i] / a;
        }
    }
}

static void swap(problem p, bool backward, wide *x)
{
    for (int step = 0; step < p.size.n; step++) {
        const int i = backward ? p.size.n - 1 - step : step;
        const wide old = x[i];
        x[i] = x[p.pivots[i] - 1];
        x[p.pivots[i] - 1] = old;
    }
}

/* Of the first and the last column, in units of rounding. Unknown i counts 2^weights[i] times. */
static long double error_of(problem p, const magmaDoubleComplex *X, const int *weights)
{
    const int n = p.size.n, columns[] = {0, p.size.nrhs * p.size.count - 1};
    const bool is_lu = p.uplo == MagmaFull, plain = p.trans == MagmaNoTrans;
    const magma_trans_t lower = p.uplo == MagmaLower ? MagmaNoTrans : MagmaConjTrans,
                        upper = p.uplo == MagmaUpper ? MagmaNoTrans : MagmaConjTrans;
    wide *x = calloc((size_t)n, sizeof *x);
    REQUIRE(x);
    long double worst = 0;
    for (int c = 0; c < 2; c++) {
        for (int i = 0; i < n; i++)
            x[i] = widen(p.B[i + columns[c] * n]);
        if (plain)
            swap(p, false, x);
        substitute(p, is_lu ? p.trans : lower, false, is_lu && plain, x);
        substitute(p, is_lu ? p.trans : upper, true, is_lu && !plain, x);
        if (!plain)
            swap(p, true, x);
        long double error = 0, norm = 0;
        for (int i = 0; i < n; i++) {
            const long double weight = ldexpl(1, weights ? weights[i] : 0),
                              off = cabsl(widen(X[i + columns[c] * n]) - x[i]) * weight;
            error = isnan(off) ? INFINITY : fmaxl(error, off);
            norm = fmaxl(norm, cabsl(x[i]) * weight);
        }
        worst = fmaxl(worst, error / norm / DBL_EPSILON);
    }
    free(x);
    return worst;
}

static void expect_right(const char *what, problem p, const int *weights)
{
    magmaDoubleComplex *X = solve(p, false);
    const long double error = error_of(p, X, weights);
    report(error < 15, "%s, %d,%d@%d, uplo %d, trans %d: %Lg units", what, p.size.n, p.size.nrhs,
           p.size.count, p.uplo, p.trans, error);
    free(X);
    forget(p);
}

/* As powers of two: A and B as a whole, and how far A's rows and columns fall below that. */
typedef struct {
    int a, b, rows, columns;
} scales;

static int draw(uint64_t *seed, int least, int most)
{
    return least + (int)(scramble(++*seed) % (uint64_t)(most - least + 1));
}

/* A and B apart, with a solution that fits. Half of them are at an end of the range. */
static scales draw_scales(uint64_t *seed, bool is_symmetric)
{
    while (true) {
        scales s = {draw(seed, BOTTOM - TOP, 2 * TOP), draw(seed, BOTTOM - TOP, 2 * TOP),
                    draw(seed, 0, 1) * draw(seed, 0, TOP - 20),
                    draw(seed, 0, 1) * draw(seed, 0, TOP - 20)};
        s.rows = is_symmetric ? s.columns : s.rows;
        const int spread = (int)mb_max(s.rows, s.columns), least = spread ? LOW + 30 : BOTTOM;
        s.a = (int)mb_min(TOP, mb_max(s.a, least + s.rows + s.columns)) / 2 * 2;
        s.b = (int)mb_min(TOP, mb_max(s.b, least + spread));
        if (s.a - s.rows - s.columns >= least - 1 && s.b - s.a > LOW + 2 &&
            s.b - s.a + spread < TOP - 2)
            return s;
    }
}

/* Well-conditioned factors, under those scales. */
static void test_graded(path size, magma_uplo_t uplo, magma_trans_t trans, uint64_t *seed)
{
    const problem p = problem_of(size, uplo, trans);
    const bool is_lu = uplo == MagmaFull, plain = trans == MagmaNoTrans;
    const scales s = draw_scales(seed, !is_lu);
    const int n = size.n;
    int *row = calloc(2 * (size_t)n, sizeof *row), *column = row + n;
    REQUIRE(row);
    for (int i = 0; i < n; i++) {
        column[i] = -draw(seed, 0, s.columns);
        row[i] = is_lu ? -s.rows * i / n : column[i];
        p.pivots[i] = is_lu && !s.rows ? draw(seed, i + 1, n) : i + 1;
    }
    magmaDoubleComplex *M = random_matrix(n, n);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            const int exponent = !is_lu  ? s.a / 2 + row[uplo == MagmaLower ? i : j]
                                 : i > j ? row[i] - row[j]
                                         : s.a + row[i] + column[j];
            const magmaDoubleComplex m =
                i == j ? V(1.25, is_lu ? 0.5 : 0) : MAGMA_Z_MUL(M[i + j * n], V(0.5 / sqrt(n), 0));
            p.A[i + j * n] = magma_zscalar_ldexp(m, exponent);
        }
    for (int k = 0; k < n * size.nrhs * size.count; k++)
        p.B[k] = magma_zscalar_ldexp(MAGMA_Z_MUL(p.B[k], V(1.9, 0)),
                                     s.b + (plain ? row : column)[k % n]);
    char what[80];
    snprintf(what, sizeof what, "A 2^%d, B 2^%d, rows 2^-%d, columns 2^-%d", s.a, s.b, s.rows,
             s.columns);
    expect_right(what, p, plain ? column : row);
    free(M);
    free(row);
}

/* Puts a matrix of order 2, by rows, into the corners of A, and zeros between b's two elements. */
static problem with_corners(problem p, const magmaDoubleComplex *a, const magmaDoubleComplex *b)
{
    const int n = p.size.n, last = n - 1;
    for (int k = 0; k < 4; k++)
        p.A[k / 2 * last + k % 2 * last * n] = a[k];
    for (int k = 0; k < n * p.size.nrhs * p.size.count; k++)
        p.B[k] = k % n == 0 ? b[0] : k % n == last ? b[1] : MAGMA_Z_ZERO;
    return p;
}

#define CORNERS(size, uplo, a00, a01, a10, a11, b0, b1)                                            \
    with_corners(problem_of(size, uplo, MagmaNoTrans), (magmaDoubleComplex[]){a00, a01, a10, a11}, \
                 (magmaDoubleComplex[]){b0, b1})

/* x is the first and the last element of each column. NaN stands for a column of NaN. */
static void expect_ends(const char *what, problem p, bool factors, double first, double last)
{
    const int n = p.size.n;
    magmaDoubleComplex *X = solve(p, factors);
    bool right = true;
    for (int k = 0; k < n * p.size.nrhs * p.size.count; k++) {
        const double expected = k % n == 0 ? first : k % n == n - 1 ? last : 0;
        right &= isnan(first) ? isnan(MAGMA_Z_REAL(X[k]))
                              : cabsl(widen(X[k]) - expected) <= 2 * DBL_EPSILON * fabs(expected);
    }
    report(right, "%s, %d,%d@%d: %g and %g", what, n, p.size.nrhs, p.size.count,
           (double)MAGMA_Z_REAL(X[0]), (double)MAGMA_Z_REAL(X[n - 1]));
    free(X);
    forget(p);
}

static void test_known(path size)
{
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0), huge = power(TOP),
                             less = MAGMA_Z_NEGATE(huge),
                             tiny = MAGMA_Z_MUL(power(BOTTOM), V(49, 5));
    const int far = TOP / 2 - 8;
    expect_ends("graded rows",
                CORNERS(size, MagmaFull, power(far), power(far), power(-far), power(1 - far),
                        power(far + 1), MAGMA_Z_MUL(V(3, 0), power(-far))),
                true, 1, 1);
    expect_ends("subnormal pivots", CORNERS(size, MagmaFull, tiny, zero, zero, tiny, tiny, tiny),
                true, 1, 1);
    expect_ends("L^-1 b overflows", CORNERS(size, MagmaFull, huge, zero, one, huge, huge, less),
                false, 1, -2);
    expect_ends("a product overflows",
                CORNERS(size, MagmaFull, huge, huge, zero, one, zero, V(8, 0)), false, -8, 8);
    const double small = ldexp(1, LOW * 2 / 3);
    expect_ends("a product underflows",
                CORNERS(size, MagmaFull, V(small, 0), V(small, 0), zero, one, zero, V(small, 0)),
                false, -small, small);
    expect_ends("U overflows", CORNERS(size, MagmaFull, huge, huge, huge, less, huge, zero), true,
                NAN, NAN);
    expect_ends("B is zero", CORNERS(size, MagmaLower, tiny, zero, one, one, zero, zero), false, 0,
                0);
    for (int k = 0; k < 2; k++) {
        const problem p = problem_of(size, MagmaFull, k ? MagmaTrans : MagmaNoTrans);
        p.pivots[size.n / 2] = k ? 0 : size.n + 1;
        expect_ends("a pivot out of range", p, false, NAN, NAN);
    }
}

/* trsm alone, in each variant by turns. */
static void test_subnormal_triangle(path size, int variant)
{
    const problem p = problem_of(size, MagmaFull, MagmaNoTrans);
    const int n = size.n, all = n * size.nrhs;
    const bool left = variant % 2;
    const magma_trans_t trans = variant % 3 ? MagmaTrans : MagmaNoTrans;
    const magmaDoubleComplex tiny = MAGMA_Z_MUL(power(BOTTOM), V(49, 5));
    for (int k = 0; k < n * n; k++)
        p.A[k] = MAGMA_Z_MUL(p.A[k], tiny);
    for (int k = 0; k < all; k++)
        p.B[k] = tiny;
    magmaDoubleComplex *dA = upload(queue, n * n, p.A), *dB = upload(queue, all, p.B);
    bool right =
        magmablas_ztrsm(left ? MagmaLeft : MagmaRight, variant / 2 % 2 ? MagmaLower : MagmaUpper,
                        trans, MagmaNonUnit, left ? n : size.nrhs, left ? size.nrhs : n,
                        MAGMA_Z_ONE, dA, n, dB, left ? n : size.nrhs, queue) == 0;
    magma_zgetvector(all, dB, 1, p.B, 1, queue);
    for (int k = 0; k < all; k++)
        right &= MAGMA_Z_EQUAL(p.B[k], MAGMA_Z_ONE);
    report(right, "a subnormal triangle, %d,%d, variant %d", n, size.nrhs, variant);
    magma_free(dA);
    magma_free(dB);
    forget(p);
}

/* Equal rows leave an exact zero, alone and in a stack. */
static void test_equal_rows(int n, int count, magmaDoubleComplex value)
{
    magmaDoubleComplex *A = random_matrix(n, n * count);
    for (int k = 0; k < n * n * count; k++)
        A[k] = value;
    magmaDoubleComplex *dA = upload(queue, n * n * count, A);
    magma_int_t *info = integers((n + 1) * count, queue);
    report(magmablas_zgetrf_batched_strided(n, n, dA, n, (int64_t)n * n, info + count, n, info,
                                            count, queue) == 0 &&
               integer_at(info + count - 1, queue) == 2,
           "%d@%d with every element %g", n, count, (double)MAGMA_Z_REAL(value));
    magma_free(dA);
    magma_free(info);
    free(A);
}

/* A singular factor stays as it is. `routine` counts getri, then potri and trtri by triangle. */
static void test_singular_inverse(int n, int routine)
{
    const problem p = problem_of((path){n, n, 1, -1, -1}, MagmaFull, MagmaNoTrans);
    const magma_uplo_t uplo = routine % 2 ? MagmaLower : MagmaUpper;
    p.B[n / 2 * (n + 1)] = p.B[n * n - 1] = MAGMA_Z_ZERO;
    p.pivots[0] = n;
    magmaDoubleComplex *dA = upload(queue, n * n, p.B);
    magma_int_t *pivots = upload_pivots(p), *info = pivots + n;
    const magma_int_t status = routine == 0 ? magmablas_zgetri(n, dA, n, pivots, info, queue)
                               : routine < 3
                                   ? magmablas_zpotri(uplo, n, dA, n, info, queue)
                                   : magmablas_ztrtri(uplo, MagmaNonUnit, n, dA, n, info, queue);
    magma_zgetvector(n * n, dA, 1, p.A, 1, queue);
    report(status == 0 && integer_at(info, queue) == n / 2 + 1 &&
               memcmp(p.A, p.B, (size_t)n * (size_t)n * sizeof *p.A) == 0,
           "a singular factor of order %d in routine %d", n, routine);
    EXPECT(magmablas_ztrtri(uplo, MagmaUnit, n, dA, n, info, queue) == 0 &&
           integer_at(info, queue) == 0);
    magma_free(dA);
    magma_free(pivots);
    forget(p);
}

static void invert(int n, int routine, magmaDoubleComplex *A, const magma_int_t *pivots)
{
    magmaDoubleComplex *dA = upload(queue, n * n, A);
    magma_int_t *info = integers(1, queue);
    EXPECT((routine == 0 ? magmablas_zgetri(n, dA, n, pivots, info, queue)
                         : magmablas_ztrtri(routine == 1 ? MagmaLower : MagmaUpper, MagmaNonUnit, n,
                                            dA, n, info, queue)) == 0 &&
           integer_at(info, queue) == 0);
    magma_zgetvector(n * n, dA, 1, A, 1, queue);
    magma_free(dA);
    magma_free(info);
}

/* Scaling A's columns scales the inverse's rows, and the other way round. Two columns differ by
 * more than the largest number. `routine` counts getri, then trtri by triangle. */
static void test_graded_inverse(int n, int routine, uint64_t seed)
{
    const problem p = problem_of((path){n, n, 1, -1, -1}, MagmaFull, MagmaNoTrans);
    int rows[MOST_GRADED] = {0}, columns[MOST_GRADED] = {0};
    for (int i = 0; i < n; i++) {
        rows[i] = routine ? (int)(uniform(scramble(seed + 2 * (uint64_t)i), false) * TOP / 5) : 0;
        columns[i] = (scramble(seed + 2 * (uint64_t)i + 1) >> 20 & 1 ? 3 : -3) * TOP / 5;
        p.B[i * (n + 1)] = V(2 * n, 1);
    }
    for (int k = 0; k < n * n; k++) {
        const bool is_of_L = routine == 0 && k % n > k / n;
        p.B[k] = is_of_L ? magma_zscalar_ldexp(p.B[k], -4) : p.B[k];
        p.A[k] = magma_zscalar_ldexp(p.B[k], is_of_L ? 0 : rows[k % n] + columns[k / n]);
    }
    magma_int_t *pivots = upload_pivots(p);
    invert(n, routine, p.A, pivots);
    invert(n, routine, p.B, pivots);
    bool right = true;
    for (int k = 0; k < n * n; k++)
        if (routine == 0 || k % n == k / n || (k % n > k / n) == (routine == 1))
            right &=
                MAGMA_Z_ABS(MAGMA_Z_SUB(magma_zscalar_ldexp(p.A[k], columns[k % n] + rows[k / n]),
                                        p.B[k])) <= 30 * DBL_EPSILON / n;
    report(right, "a graded inverse of order %d in routine %d, seed %d", n, routine, (int)seed);
    magma_free(pivots);
    forget(p);
}

static void test_inverse_with_bad_pivot(void)
{
    const problem p = problem_of((path){3, 1, 1, -1, -1}, MagmaFull, MagmaNoTrans);
    p.pivots[1] = 4;
    magmaDoubleComplex *dA = upload(queue, 9, p.A);
    magma_int_t *pivots = upload_pivots(p);
    bool right = magmablas_zgetri(3, dA, 3, pivots, pivots + 3, queue) == 0;
    magma_zgetvector(9, dA, 1, p.A, 1, queue);
    for (int k = 0; k < 9; k++)
        right &= isnan(MAGMA_Z_REAL(p.A[k]));
    EXPECT(right);
    magma_free(dA);
    magma_free(pivots);
    forget(p);
}

int main(void)
{
    queue = report_start(0);
    uint64_t seed = 0;
    const int count = (int)(sizeof paths / sizeof *paths) - is_emulated();
    for (int k = 0; k < count; k++) {
        const int rounds = is_emulated() ? 5 : paths[k].n > 200 ? 10 : 100;
        for (int round = 0; round < rounds; round++) {
            const int kind = round % 5;
            test_graded(paths[k],
                        kind < 3    ? MagmaFull
                        : kind == 3 ? MagmaLower
                                    : MagmaUpper,
                        kind == 1   ? MagmaTrans
                        : kind == 2 ? MagmaConjTrans
                                    : MagmaNoTrans,
                        &seed);
        }
        if (!is_emulated() || paths[k].n < 50)
            test_known(paths[k]);
        for (int variant = k; variant < k + (is_emulated() ? 1 : 12); variant++)
            test_subnormal_triangle(paths[k], variant);
    }
    for (int n = 2; n < 50; n += 38) {
        test_equal_rows(n, 1, V(5, 0));
        test_equal_rows(n, 2, V(49, 0));
        test_equal_rows(n, 2, V(0.3, 0.7));
    }
    mb_knob_set(MB_INVERSE_BLOCK, 16);
    for (int routine = 0; routine < 5; routine++)
        test_singular_inverse(40, routine);
    for (int round = 0; round < (is_emulated() ? 6 : 60); round++)
        test_graded_inverse(round % 2 ? MOST_GRADED : 2, round % 3, 100 * (uint64_t)round);
    test_inverse_with_bad_pivot();
    return report_finish(queue);
}
