/* gesv, and what it shares with Python, at any scale. Powers of two scale a problem whose solution
 * is known, and are taken out of the result again, so that its small parts count as much as its
 * large ones.
 * @precisions normal z -> s d c */
#include "lu/zgesv.h"

#include "driver/harness.h"
#include "permutation.h"
#include "unit/zsolved.h"

typedef enum { ORDINARY, HUGE_ELEMENTS, SUBNORMAL, ROWS, COLUMNS, APART, GRADINGS } grading;

enum { TOP = DBL_MAX_EXP, NRHS = 2 };

static magmaDoubleComplex scaled(magmaDoubleComplex a, int exponent)
{
    return V(ldexp(MAGMA_Z_REAL(a), exponent), ldexp(MAGMA_Z_IMAG(a), exponent));
}

static int spread(int i)
{
    return (int)(0.9 * TOP * uniform(scramble((uint64_t)i + 1), false));
}

/* A = R M C, X = C^-1 Y and B = R M Y, where Y is also scaled as a whole. These are exponents. */
static int of_row(grading g, int i)
{
    const int uniform_scales[GRADINGS] = {
        [HUGE_ELEMENTS] = TOP - 1, [SUBNORMAL] = -TOP - 8, [APART] = TOP / 2};
    return g == ROWS ? spread(i) : uniform_scales[g];
}

static int of_column(grading g, int j)
{
    return g == COLUMNS ? spread(j) : 0;
}

static int of_solution(grading g)
{
    return g == APART ? 8 - TOP : g == HUGE_ELEMENTS ? -2 : 0;
}

/* Dominant, and exact even among the subnormal numbers. It is positive definite, or else its rows
 * need swapping. */
static magmaDoubleComplex element(bool is_definite, int n, int i, int j)
{
    i = is_definite ? i : (i + 1) % n;
    return i == j ? V(1.5, 0) : abs(i - j) > 2 ? MAGMA_Z_ZERO : V(0.25, (i - j) / 16.0);
}

static magmaDoubleComplex solution(int i, int j)
{
    return V((i + j) % 3 - 1.25, i % 2);
}

static void fill(bool is_definite, grading g, int n, magmaDoubleComplex *A, magmaDoubleComplex *B)
{
    for (int i = 0; i < n; i++) {
        const int row = is_definite ? of_row(g, i) / 2 : of_row(g, i);
        for (int j = 0; j < n; j++)
            A[i + j * n] = scaled(element(is_definite, n, i, j),
                                  row + (is_definite ? of_row(g, j) / 2 : of_column(g, j)));
        for (int c = 0; c < NRHS; c++) {
            magmaDoubleComplex sum = MAGMA_Z_ZERO;
            for (int j = 0; j < n; j++)
                sum = MAGMA_Z_ADD(sum, MAGMA_Z_MUL(element(is_definite, n, i, j), solution(j, c)));
            B[i + c * n] = scaled(sum, row + (is_definite ? 0 : of_solution(g)));
        }
    }
}

static bool is_solution(bool is_definite, grading g, int n, const magmaDoubleComplex *X)
{
    bool right = true;
    for (int c = 0; c < NRHS; c++)
        for (int i = 0; i < n; i++) {
            const int exponent = is_definite ? of_row(g, i) / 2 : of_column(g, i) - of_solution(g);
            const magmaDoubleComplex y = scaled(X[i + c * n], exponent);
            right = right && MAGMA_Z_ABS(MAGMA_Z_SUB(y, solution(i, c))) < 16 * DBL_EPSILON;
        }
    return right;
}

static magma_int_t run(const mb_zgesv_args *args, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_zgesv(&call, args);
    return mb_call_end(&call);
}

/* Member k has grading k. A row-major A is the transpose, so it is solved with transposed. */
static void test_stack(magma_uplo_t uplo, bool is_row_major, int n, magma_queue_t queue)
{
    const bool is_definite = uplo != MagmaFull;
    magmaDoubleComplex *A = random_matrix(n, n * GRADINGS), *B = random_matrix(n, NRHS * GRADINGS);
    for (int k = 0; k < GRADINGS; k++)
        fill(is_definite, k, n, A + k * n * n, B + k * n * NRHS);
    magmaDoubleComplex *dA = upload(queue, n * n * GRADINGS, A),
                       *dB = upload(queue, n * NRHS * GRADINGS, B);
    magma_int_t *info = integers(GRADINGS, queue);
    const mb_zgesv_args args = {.uplo = uplo,
                                .A = mb_zmatrix_strided(dA, n, n, n, n * n, GRADINGS),
                                .is_row_major = is_row_major,
                                .info = info,
                                .trans = is_row_major ? MagmaTrans : MagmaNoTrans,
                                .B = mb_zmatrix_strided(dB, n, NRHS, n, n * NRHS, GRADINGS)};
    EXPECT(run(&args, queue) == 0);
    magma_zgetvector(n * NRHS * GRADINGS, dB, 1, B, 1, queue);
    for (int k = 0; k < GRADINGS; k++)
        report(integer_at(info + k, queue) == 0 && is_solution(is_definite, k, n, B + k * n * NRHS),
               "grading %d of order %d in a stack, uplo %d, row-major %d", k, n, uplo,
               is_row_major);
    magma_free(dA);
    magma_free(dB);
    magma_free(info);
    free(A);
    free(B);
}

/* L U in units of the rounding of its terms, against A with these swaps of rows. */
static bool are_factors(int n, magmaDoubleComplex *A, const magmaDoubleComplex *LU,
                        const magma_int_t *pivots)
{
    bool right = true;
    for (int j = 0; j < n; j++, A += n) {
        for (int i = 0; i < n; i++) {
            const magmaDoubleComplex own = A[i];
            A[i] = A[pivots[i] - 1];
            A[pivots[i] - 1] = own;
        }
        for (int i = 0; i < n; i++) {
            magmaDoubleComplex rest = A[i];
            double size = 0;
            for (int l = 0; l <= mb_min(i, j); l++) {
                const magmaDoubleComplex term =
                    MAGMA_Z_MUL(l == i ? MAGMA_Z_ONE : LU[i + l * n], LU[l + j * n]);
                rest = MAGMA_Z_SUB(rest, term);
                size += MAGMA_Z_ABS(term);
            }
            right = right && MAGMA_Z_ABS(rest) <= 16 * DBL_EPSILON * size + DBL_MIN;
        }
    }
    return right;
}

/* Member 1 is member 0 with its rows and columns scaled, so far that it is equilibrated, and that
 * its determinant may not fit, while its own factors do. */
static void test_own_factors_and_determinants(int n, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(n, 2 * n), *LU = random_matrix(n, 2 * n), found[4];
    int64_t exponent = 0;
    for (int i = 0; i < n; i++) {
        exponent += TOP / 3 + spread(i) / 8 + spread(n + i) / 8;
        for (int j = 0; j < n; j++) {
            A[i + j * n] = element(false, n, i, j);
            A[i + (n + j) * n] = scaled(A[i + j * n], TOP / 3 + spread(i) / 8 + spread(n + j) / 8);
        }
    }
    magmaDoubleComplex *dA = upload(queue, 2 * n * n, A), *results = upload(queue, 6, A);
    magma_int_t *dpivots = integers(2 * n + 2, queue),
                *pivots = calloc(2 * (size_t)n, sizeof *pivots);
    magma_zreal_t logarithms[2];
    const mb_zmatrix stack = mb_zmatrix_strided(dA, n, n, n, n * n, 2);
    const mb_zgesv_args args = {
        .uplo = MagmaFull,
        .A = stack,
        .info = dpivots + 2 * n,
        .factors = stack,
        .determinants = {results, (magma_zreal_t *)(results + 4), results + 2},
        .pivots = dpivots};
    REQUIRE(pivots && run(&args, queue) == 0);
    magma_zgetvector(2 * n * n, dA, 1, LU, 1, queue);
    magma_zgetvector(4, results, 1, found, 1, queue);
    magma_getvector(2, sizeof *logarithms, results + 4, 1, logarithms, 1, queue);
    magma_getvector(2 * n, sizeof *pivots, dpivots, 1, pivots, 1, queue);
    report(are_factors(n, A, LU, pivots) && are_factors(n, A + n * n, LU + n * n, pivots + n),
           "A's own factors at order %d", n);

    /* The rows of a definite matrix have been shifted in a cycle. */
    double logarithm = 0;
    for (int i = 0; i < n; i++)
        logarithm += log((double)MAGMA_Z_ABS(LU[i + i * n]));
    const double unit = 4 * n * DBL_EPSILON, shift = (double)exponent * log(2.0);
    for (int k = 0; k < 2; k++)
        report(MAGMA_Z_ABS(MAGMA_Z_SUB(found[k], V(n % 2 ? 1 : -1, 0))) < unit &&
                   fabs(logarithms[k] - logarithm - k * shift) < unit * (1 + logarithm + k * shift),
               "the sign and logarithm of determinant %d at order %d", k, n);
    if (logarithm < log((double)DBL_MAX))
        EXPECT(fabs(MAGMA_Z_REAL(found[2]) / MAGMA_Z_REAL(found[0]) / exp(logarithm) - 1) <
               unit * logarithm);
    EXPECT(!!isinf(MAGMA_Z_REAL(found[3])) == (logarithm + shift > log((double)DBL_MAX)));
    magma_free(dA);
    magma_free(results);
    magma_free(dpivots);
    free(A);
    free(LU);
    free(pivots);
}

static void test_pivots_from_zero(magma_queue_t queue)
{
    magma_int_t values[] = {1, 1, 0, 2, -1, 1, 7, 7, 7}, *memory = integers(9, queue);
    magma_setvector(9, sizeof *values, values, 1, memory, 1, queue);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    const mb_integers pivots =
        mb_pivots_from_zero(&call, 2, mb_integers_of(memory, mb_strided(2, 3)), memory + 6);
    magma_getvector(6, sizeof *values, pivots.data, 1, values, 1, queue);
    magma_getvector(3, sizeof *values, memory + 6, 1, values + 6, 1, queue);
    EXPECT(!mb_call_end(&call) &&
           !memcmp(values, (magma_int_t[]){2, 2, 1, 0, 0, 2, 7, -1, -1}, sizeof values));
    magma_free(memory);
}

/* The inverse of s [1 1; 1 -1] is subnormal, and still exact. */
static void test_inverse(magma_queue_t queue)
{
    const magmaDoubleComplex s = scaled(MAGMA_Z_ONE, TOP - 1), t = scaled(MAGMA_Z_ONE, -TOP);
    magmaDoubleComplex *A = upload(queue, VALUES(s, s, s, MAGMA_Z_NEGATE(s))),
                       *X = upload(queue, VALUES(s, s, s, s));
    magma_int_t *info = integers(1, queue);
    const mb_zgesv_args args = {.uplo = MagmaFull,
                                .A = mb_zmatrix_of(A, 2, 2, 2),
                                .info = info,
                                .trans = MagmaNoTrans,
                                .B = mb_zmatrix_of(X, 2, 2, 2),
                                .inverts = true};
    EXPECT(run(&args, queue) == 0 && integer_at(info, queue) == 0);
    EXPECT(holds(queue, X, VALUES(t, t, t, MAGMA_Z_NEGATE(t))));
    magma_free(A);
    magma_free(X);
    magma_free(info);
}

/* Both drivers leave getrf's own factors and pivots. A zero column makes A singular. */
static void test_driver(bool on_device, grading g, int n, bool is_singular, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(n, n), *B = random_matrix(n, NRHS),
                       *LU = random_matrix(n, n), *X = random_matrix(n, NRHS);
    magma_int_t *pivots = calloc(2 * (size_t)n, sizeof *pivots), info = -1, own_info = -1;
    REQUIRE(pivots);
    fill(false, g, n, A, B);
    if (is_singular)
        memset(A + n, 0, (size_t)n * sizeof *A);
    if (on_device) {
        magmaDoubleComplex *dLU = upload(queue, n * n, A), *dA = upload(queue, n * n, A),
                           *dX = upload(queue, n * NRHS, B);
        magma_zgesv_gpu(n, NRHS, dLU, n, pivots, dX, n, &info);
        magma_zgetrf_gpu(n, n, dA, n, pivots + n, &own_info);
        magma_zgetvector(n * n, dLU, 1, LU, 1, queue);
        magma_zgetvector(n * n, dA, 1, A, 1, queue);
        magma_zgetvector(n * NRHS, dX, 1, X, 1, queue);
        magma_free(dLU);
        magma_free(dA);
        magma_free(dX);
    } else {
        memcpy(LU, A, (size_t)(n * n) * sizeof *A);
        memcpy(X, B, (size_t)(n * NRHS) * sizeof *B);
        magma_zgesv(n, NRHS, LU, n, pivots, X, n, &info);
        magma_zgetrf(n, n, A, n, pivots + n, &own_info);
    }
    const bool right = is_singular ? info == 2 && !memcmp(X, B, (size_t)(n * NRHS) * sizeof *B)
                                   : info == 0 && is_solution(false, g, n, X);
    report(right && !memcmp(LU, A, (size_t)(n * n) * sizeof *A) &&
               !memcmp(pivots, pivots + n, (size_t)n * sizeof *pivots),
           "grading %d of order %d in a driver, on the device %d, singular %d: info %lld", g, n,
           on_device, is_singular, (long long)info);
    free(A);
    free(B);
    free(LU);
    free(X);
    free(pivots);
}

/* U(2, 2) cannot fit, and in the second, L(2, 1) underflows. */
static void test_factors_that_do_not_fit(void)
{
    const magma_zreal_t s = (magma_zreal_t)(0.75 * DBL_MAX),
                        t = (magma_zreal_t)ldexp(1, TOP * 2 / 3);
    magmaDoubleComplex A[] = {V(s, 0), V(s, 0), V(s, 0), V(-s, 0)}, b[] = {V(s, 0), V(0, 0)},
                       graded[] = {V(t, 0), V(1 / t, 0), V(t, 0), V(2 / t, 0)},
                       c[] = {V(2 * t, 0), V(3 / t, 0)};
    magma_int_t pivots[2], info = -1;
    EXPECT(magma_zgesv(2, 1, A, 2, pivots, b, 2, &info) == 0 && isinf(MAGMA_Z_REAL(A[3])));
    EXPECT(magma_zgesv(2, 1, graded, 2, pivots, c, 2, &info) == 0);
    for (int i = 0; i < 2; i++)
        EXPECT(MAGMA_Z_ABS(MAGMA_Z_SUB(b[i], MAGMA_Z_HALF)) <= DBL_EPSILON &&
               MAGMA_Z_EQUAL(c[i], MAGMA_Z_ONE));
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const int orders[] = {2, 7, is_emulated() ? 66 : 600};
    for (int i = 0; i < 3; i++) {
        test_stack(MagmaFull, false, orders[i], queue);
        test_stack(MagmaFull, true, orders[i], queue);
        test_stack(i % 2 ? MagmaLower : MagmaUpper, false, orders[i], queue);
        test_own_factors_and_determinants((int)mb_min(orders[i] + (i == 0), 150), queue);
    }
    test_inverse(queue);
    test_pivots_from_zero(queue);
    for (grading g = ORDINARY; g < GRADINGS; g++) {
        test_driver(true, g, 7, false, queue);
        test_driver(false, g, 7, false, queue);
        test_driver(g % 2, g, 3, true, queue);
    }
    test_driver(true, ROWS, orders[2], false, queue);
    test_factors_that_do_not_fit();
    return report_finish(queue);
}
