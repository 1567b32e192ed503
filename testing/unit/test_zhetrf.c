/* Indefinite matrices with known results, LAPACK's pivots, the inertia, and the drivers.
 * @precisions normal z -> s d c */
#include <string.h>

#include "driver/harness.h"
#include "host/lapack.h"
#include "index.h"
#include "magma_v2.h"
#include "random.h"
#include "unit/zvalues.h"

enum { LARGEST = 270 };

static magma_queue_t queue;
static magma_int_t *dipiv, ipiv[LARGEST + 1]; /* and the info behind them */
static int *dneig;

/* Returns the info. */
static magma_int_t factor(magma_uplo_t uplo, int n, magmaDoubleComplex *dA)
{
    REQUIRE(!magmablas_zhetrf(uplo, n, dA, n, dipiv, dipiv + n, queue));
    magma_igetvector(n + 1, dipiv, 1, ipiv, 1, queue);
    return ipiv[n];
}

static bool counts_are(int member, int positive, int negative, int zero)
{
    int found[3];
    magma_getvector(3, sizeof *found, dneig + 3 * member, 1, found, 1, queue);
    return found[0] == positive && found[1] == negative && found[2] == zero;
}

/* Frees dA. */
static bool has_inertia(magma_uplo_t uplo, int n, magmaDoubleComplex *dA, int positive,
                        int negative)
{
    const int zero = n - positive - negative;
    const bool is_right =
        (factor(uplo, n, dA) > 0) == (zero > 0) &&
        !magmablas_zheinertia(uplo, n, dA, n, dipiv, dneig, queue) &&
        counts_are(0, positive, negative, zero) &&
        !magmablas_zheinertia_batched_strided(uplo, n, dA, n, 0, dipiv, 0, dneig, 2, queue) &&
        counts_are(1, positive, negative, zero);
    magma_free(dA);
    return is_right;
}

/* The matrix of order 3 that has these elements, times 2^exponent, followed by the identity. */
static magmaDoubleComplex *padded(int n, const double *elements, int exponent)
{
    magmaDoubleComplex *A = calloc((size_t)n * (size_t)n, sizeof *A);
    REQUIRE(A);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            A[i + j * n] = V(
                (magma_zreal_t)(i < 3 && j < 3 ? ldexp(elements[i + 3 * j], exponent) : i == j), 0);
    magmaDoubleComplex *dA = upload(queue, n * n, A);
    free(A);
    return dA;
}

static void test_scales(magma_uplo_t uplo, int n)
{
    const int exponents[] = {0, DBL_MAX_EXP - 4, DBL_MIN_EXP - 19};
    for (int e = 0; e < 3; e++) {
        magmaDoubleComplex *dA = padded(n, (double[]){0, 2, 1, 2, 0, 1, 1, 1, 3}, exponents[e]),
                           *dB = padded(n, (double[9]){-1, 3, 3}, exponents[e]);
        EXPECT(factor(uplo, n, dA) == 0 &&
               !magmablas_zhetrs(uplo, n, 1, dA, n, dipiv, dB, n, queue));
        /* From the end, the factors are not exact, and subnormal ones have few digits. */
        const double ulps = e == 2 && uplo == MagmaUpper ? 0x1p22 : 8;
        report(holds_within(ulps, queue, dB, VALUES(V(1, 0), V(-1, 0), V(1, 0))),
               "order %d times 2^%d", n, exponents[e]);
        magma_free(dA);
        magma_free(dB);
    }
}

/* The first Schur complement is beyond the range, although D is not. */
static void test_growth_that_cancels(magma_uplo_t uplo, int n)
{
    const double lower[] = {8, 0, 12, 0, -8, 12, 12, 12, 1},
                 upper[] = {1, 12, 12, 12, -8, 0, 12, 0, 8};
    const int exponent = DBL_MAX_EXP - 4;
    magmaDoubleComplex *dA = padded(n, uplo == MagmaLower ? lower : upper, exponent), d;
    EXPECT(factor(uplo, n, dA) == 0);
    magma_zgetvector(1, dA + (uplo == MagmaLower ? 2 * (n + 1) : 0), 1, &d, 1, queue);
    report(MAGMA_Z_EQUAL(d, V((magma_zreal_t)ldexp(1, exponent), 0)), "last pivot, order %d", n);
    magma_free(dA);
}

/* An element of a Hermitian matrix of small integers, times 2^exponent. */
static magmaDoubleComplex integer_at(int i, int j, int exponent)
{
    const int mixed = (int)((mb_random_element(i, j) + 2) * 1e4);
    return V((magma_zreal_t)ldexp(mixed % 15 - 7, exponent),
             (magma_zreal_t)ldexp(i == j ? 0 : mixed / 15 % 15 - 7, exponent));
}

static bool is_in_d(magma_uplo_t uplo, int n, int i, int j)
{
    bool is_second = false;
    for (int k = 0; k <= (uplo == MagmaLower ? i : n - 1 - i); k++)
        is_second = k > 0 && !is_second && ipiv[uplo == MagmaLower ? k - 1 : n - k] < 0;
    return i == j || (is_second && abs(i - j) == 1);
}

/* A power of two changes no bit of L, and no pivot. D is rounded once, but not to zero. Half the
 * exponent needs no scaling, and divides by the same instructions. */
static void test_only_d_scales(magma_uplo_t uplo, int n, int exponent)
{
    magmaDoubleComplex *A = calloc(2 * (size_t)n * (size_t)n, sizeof *A), *B = A + (size_t)n * n;
    REQUIRE(A);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            A[i + j * n] = integer_at(i, j, exponent / 2);
            B[i + j * n] = integer_at(i, j, exponent);
        }
    magmaDoubleComplex *dA = upload(queue, 2 * n * n, A);
    magma_int_t plain[LARGEST + 1];
    factor(uplo, n, dA);
    memcpy(plain, ipiv, sizeof plain);
    factor(uplo, n, dA + (size_t)n * n);
    bool same = !memcmp(plain, ipiv, sizeof plain);
    magma_zgetvector(2 * n * n, dA, 1, A, 1, queue);
    for (int j = 0; j < n; j++)
        for (int i = uplo == MagmaLower ? j : 0; i < (uplo == MagmaLower ? n : j + 1); i++) {
            const magmaDoubleComplex a = A[i + j * n], b = B[i + j * n];
            const magma_zreal_t re = MAGMA_Z_REAL(a),
                                rounded = (magma_zreal_t)ldexp((double)re, exponent - exponent / 2),
                                least = (magma_zreal_t)copysign(re != 0, (double)re) * DBL_MIN *
                                        DBL_EPSILON;
            same = same && (abs(i - j) <= 1 && is_in_d(uplo, n, i, j)
                                ? MAGMA_Z_REAL(b) == (rounded != 0 ? rounded : least)
                                : MAGMA_Z_EQUAL(a, b));
        }
    report(same, "the factors of order %d times 2^%d", n, exponent);
    magma_free(dA);
    free(A);
}

/* The way down would pass the range's end, or round among the subnormal numbers. */
static void test_extreme_sides(magma_uplo_t uplo, int n, int nrhs, int exponent)
{
    const double elements[] = {8, 5, 0, 5, -12, 5, 0, 5, 8}, b[9] = {11, -13, 11};
    magmaDoubleComplex *dA = padded(n, elements, exponent < 0 ? -DBL_MANT_DIG : 0), x[2][3];
    EXPECT(factor(uplo, n, dA) == 0);
    for (int is_scaled = 0; is_scaled <= 1; is_scaled++) {
        magmaDoubleComplex *dB = padded(n, b, is_scaled * exponent);
        EXPECT(!magmablas_zhetrs(uplo, n, nrhs, dA, n, dipiv, dB, n, queue));
        magma_zgetvector(3, dB, 1, x[is_scaled], 1, queue);
        magma_free(dB);
    }
    for (int i = 0; i < 3; i++)
        report(ldexp((double)MAGMA_Z_REAL(x[0][i]), exponent) == (double)MAGMA_Z_REAL(x[1][i]),
               "x(%d) at order %d for B times 2^%d", i, n, exponent);
    magma_free(dA);
}

/* Solves with the factors of order 3 in `factors`, which the identity follows. They have these
 * pivots. With MagmaUpper all is in reverse order. */
static void check_solution(const char *name, magma_uplo_t uplo, int n, const double factors[9],
                           const int pivots[3], const double b[3], const double x[3])
{
    enum { NRHS = 13 };
    const int first = uplo == MagmaLower ? 0 : n - 1, step = uplo == MagmaLower ? 1 : -1;
    magmaDoubleComplex *A = calloc((size_t)n * (size_t)(n + NRHS), sizeof *A),
                       *B = A + (size_t)n * n;
    REQUIRE(A);
    for (int j = 0, column = first; j < n; j++, column += step) {
        const int pivot = j < 3 ? pivots[j] : j + 1, row = first + (abs(pivot) - 1) * step + 1;
        ipiv[column] = pivot < 0 ? -row : row;
        for (int i = j; i < mb_max(3, j + 1); i++)
            A[first + i * step + column * n] =
                V((magma_zreal_t)(j < 3 ? factors[i + 3 * j] : 1), 0);
        if (j < 3)
            B[column + (NRHS - 1) * n] =
                V((magma_zreal_t)b[j], MAGMA_Z_IS_COMPLEX * (magma_zreal_t)b[j]);
    }
    magmaDoubleComplex *dA = upload(queue, n * (n + NRHS), A);
    magma_isetvector(n, ipiv, 1, dipiv, 1, queue);
    EXPECT(!magmablas_zhetrs(uplo, n, NRHS, dA, n, dipiv, dA + (size_t)n * n, n, queue));
    magma_zgetvector(n * NRHS, dA + (size_t)n * n, 1, B, 1, queue);
    bool is_right = true;
    for (int j = 0; j < NRHS; j++)
        for (int i = 0; i < n; i++) {
            const magma_zreal_t part = j == NRHS - 1 && i < 3 ? (magma_zreal_t)x[i] : 0;
            is_right &=
                MAGMA_Z_EQUAL(B[first + i * step + j * n], V(part, MAGMA_Z_IS_COMPLEX * part));
        }
    report(is_right, "%s, at order %d", name, n);
    magma_free(dA);
    free(A);
}

static void test_solutions_that_fit(magma_uplo_t uplo, int n)
{
    const double huge = ldexp(1, DBL_MAX_EXP - 1), least = (double)DBL_MIN * DBL_EPSILON,
                 root = ldexp(1, DBL_MAX_EXP / 2);
    const int in_order[] = {1, 2, 3};
    check_solution("both ends of the range", uplo, n, (double[9]){huge, [4] = least, [8] = 1},
                   in_order, (double[]){huge, 3 * least, 2}, (double[]){1, 3, 2});
    check_solution("the same in a block", uplo, n, (double[9]){0, least, [8] = huge},
                   (int[]){-2, -2, 3}, (double[]){least, 3 * least, huge}, (double[]){3, 1, 1});
    check_solution("an overflow on the way", uplo, n,
                   (double[9]){huge, -0x1p22, [4] = huge, [8] = 1}, in_order, (double[3]){huge},
                   (double[3]){1 + 0x1p44, 0x1p22});
    const double tiny = 0x1p-30 / root, second = -tiny / least * tiny;
    check_solution("an underflow on the way", uplo, n, (double[9]){1, tiny, [4] = least, [8] = 1},
                   in_order, (double[3]){tiny}, (double[3]){tiny - tiny * second, second});
    check_solution("a tiny B and a huge X", uplo, n,
                   (double[9]){1, -root / 4, [4] = least, [8] = 1}, in_order, (double[3]){least},
                   (double[3]){huge / 8, root / 4});
}

/* A last pivot at the bottom of the range sends every column the slow way, which must agree with
 * the usual one. */
static void test_both_ways_agree(magma_uplo_t uplo, int n, bool hermitian)
{
    const int apart = uplo == MagmaLower ? n - 1 : 0;
    magmaDoubleComplex *A = random_matrix(n, n + 2), *B = A + (size_t)n * n, x[2][2 * LARGEST];
    for (int i = 0; i < n + 2; i++)
        A[apart + i * n] = A[i % n + apart * n] = MAGMA_Z_ZERO;
    for (int is_slow = 0; is_slow <= 1; is_slow++) {
        A[apart + apart * n] = V(is_slow ? DBL_MIN * DBL_EPSILON : 1, 0);
        magmaDoubleComplex *dA = upload(queue, n * n, A), *dB = upload(queue, 2 * n, B);
        EXPECT(!(hermitian ? magmablas_zhetrf : magmablas_zsytrf)(uplo, n, dA, n, dipiv, dipiv + n,
                                                                  queue));
        EXPECT(!(hermitian ? magmablas_zhetrs : magmablas_zsytrs)(uplo, n, 2, dA, n, dipiv, dB, n,
                                                                  queue));
        magma_zgetvector(2 * n, dB, 1, x[is_slow], 1, queue);
        magma_free(dA);
        magma_free(dB);
    }
    double difference = 0, size = 0;
    for (int i = 0; i < 2 * n; i++) {
        difference += (double)MAGMA_Z_ABS(MAGMA_Z_SUB(x[0][i], x[1][i]));
        size += (double)MAGMA_Z_ABS(x[0][i]);
    }
    report(difference < 8 * n * size * (double)DBL_EPSILON, "both ways at order %d", n);
    free(A);
}

static void test_inertia(magma_uplo_t uplo)
{
    const magmaDoubleComplex o = MAGMA_Z_ZERO, l = MAGMA_Z_ONE, two = V(2, 0), three = V(3, 0);
    EXPECT(has_inertia(
        uplo, 4, upload(queue, VALUES(o, o, l, two, o, o, three, l, l, three, o, o, two, l, o, o)),
        2, 2));
    const magmaDoubleComplex b = MAGMA_Z_IS_COMPLEX ? V(0, 2) : two;
    EXPECT(
        has_inertia(uplo, 3, upload(queue, VALUES(o, MAGMA_Z_CONJ(b), o, b, o, o, o, o, o)), 1, 1));
    EXPECT(has_inertia(uplo, 70, padded(70, (double[9]){0, 1, 0, 1}, 0), 68, 1));
    EXPECT(!magmablas_zheinertia(uplo, 0, NULL, 1, NULL, dneig, queue) && counts_are(0, 0, 0, 0));
    EXPECT_XERBLA(-4, magmablas_zheinertia(uplo, 3, &o, 2, dipiv, dneig, queue));
    EXPECT_XERBLA(-6, magmablas_zheinertia(uplo, 0, NULL, 1, NULL, NULL, queue));
}

/* In float, rounding soon decides a choice otherwise. */
static void test_pivots_are_lapacks(magma_uplo_t uplo, int n)
{
    magmaDoubleComplex *A = random_matrix(n, n), *dA = upload(queue, n * n, A);
    lapack_int theirs[LARGEST];
    REQUIRE(!LAPACKE_zhetrf(LAPACK_COL_MAJOR, uplo == MagmaLower ? 'L' : 'U', n, A, n, theirs));
    bool same = factor(uplo, n, dA) == 0;
    for (int k = 0; k < (DBL_MANT_DIG > 32 ? n : mb_min(n, 40)); k++)
        same = same && ipiv[uplo == MagmaLower ? k : n - 1 - k] ==
                           theirs[uplo == MagmaLower ? k : n - 1 - k];
    report(same, "LAPACK's pivots at order %d", n);
    magma_free(dA);
    free(A);
}

static bool has_nan(const magmaDoubleComplex *dB)
{
    magmaDoubleComplex x[3];
    magma_zgetvector(3, dB, 1, x, 1, queue);
    return isnan(MAGMA_Z_REAL(x[0]) + MAGMA_Z_REAL(x[1]) + MAGMA_Z_REAL(x[2]));
}

static void test_bad_input(magma_uplo_t uplo, int n)
{
    magmaDoubleComplex *dA = padded(n, (double[]){1, NAN, 2, NAN, 1, INFINITY, 2, INFINITY, 1}, 0);
    EXPECT(factor(uplo, n, dA) > 0);
    magma_free(dA);
    dA = padded(n, (double[]){0, 1, 0, 1, NAN, 1, 0, 1, 0}, 0);
    EXPECT(factor(uplo, n, dA) == 2);
    magma_free(dA);
    const magma_int_t bad[][3] = {{1, 0, 3}, {1, 4, 3}, {-2, -3, 3}, {-2, -2, -2}, {1, -9, -9}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        dA = padded(3, (double[]){4, 1, 1, 1, 4, 1, 1, 1, 4}, 0);
        magmaDoubleComplex *dB = padded(3, (double[9]){1, 1, 1}, 0);
        magma_isetvector(3, bad[i], 1, dipiv, 1, queue);
        EXPECT(!magmablas_zhetrs(uplo, 3, 1, dA, 3, dipiv, dB, 3, queue) && has_nan(dB));
        magma_free(dA);
        magma_free(dB);
    }
}

/* They give the bits of the forms with a queue. */
static void test_drivers(magma_uplo_t uplo, int n)
{
    magmaDoubleComplex *A = random_matrix(n, n), *dA = upload(queue, n * n, A),
                       *dF = upload(queue, n * n, A), *dB = upload(queue, n, A),
                       *dX = upload(queue, n, A), x[LARGEST];
    magma_int_t pivots[LARGEST], info = -9;
    const size_t bytes = (size_t)n * sizeof *pivots;
    EXPECT(factor(uplo, n, dF) == 0 && !magmablas_zhetrs(uplo, n, 1, dF, n, dipiv, dX, n, queue));
    magma_zgetvector(n, dX, 1, x, 1, queue);
    EXPECT(!magma_zhetrf(uplo, n, A, n, pivots, &info) && !info && !memcmp(pivots, ipiv, bytes) &&
           holds(queue, dF, n * n, A));
    memset(pivots, 0, bytes);
    EXPECT_XERBLA(-6, magma_zhetrs_gpu(uplo, n, 1, dF, n, pivots, dB, n, &info, queue));
    EXPECT_XERBLA(-4, magma_zhetrf_gpu(uplo, n, dA, n - 1, pivots, &info));
    EXPECT(!magma_zhetrf_gpu(uplo, n, dA, n, pivots, &info) && !memcmp(pivots, ipiv, bytes));
    EXPECT(!magma_zhetrs_gpu(uplo, n, 1, dA, n, pivots, dB, n, &info, queue) && !info &&
           holds(queue, dB, n, x));
    magmaDoubleComplex *const all[] = {dA, dF, dB, dX};
    for (int i = 0; i < 4; i++)
        magma_free(all[i]);
    free(A);
}

int main(void)
{
    queue = report_start(0);
    REQUIRE(!magma_imalloc(&dipiv, LARGEST + 1) && !magma_malloc((void **)&dneig, 6 * sizeof(int)));
    for (int is_upper = 0; is_upper <= 1; is_upper++) {
        const magma_uplo_t uplo = is_upper ? MagmaUpper : MagmaLower;
        for (int n = 3; n <= 70; n += 67) {
            test_scales(uplo, n);
            test_growth_that_cancels(uplo, n);
            test_only_d_scales(uplo, n + 9, DBL_MAX_EXP - 8);
            test_only_d_scales(uplo, n + 9, DBL_MIN_EXP - DBL_MANT_DIG);
            test_extreme_sides(uplo, n, n / 7 + 1, DBL_MAX_EXP - 4);
            test_extreme_sides(uplo, n, n / 7 + 1, DBL_MIN_EXP - DBL_MANT_DIG + 4);
            test_solutions_that_fit(uplo, n);
            test_both_ways_agree(uplo, n + 4, true);
            test_both_ways_agree(uplo, n + 4, false);
            test_bad_input(uplo, n);
        }
        test_inertia(uplo);
        test_pivots_are_lapacks(uplo, 50);
        test_pivots_are_lapacks(uplo, LARGEST);
        test_drivers(uplo, 70);
    }
    magma_free(dipiv);
    magma_free(dneig);
    return report_finish(queue);
}
