/* LU on every path, with rows and columns from the subnormal numbers up to overflow.
 * @precisions normal z -> s d c */
#include "unit/zgraded.h"

/* Factors the stack in place. Returns its pivots, and after them each info. */
static magma_int_t *factor(const path *p, magmaDoubleComplex *A, magma_queue_t queue)
{
    const int m = p->m, n = p->n, count = p->count, k = (int)mb_min(m, n);
    magmaDoubleComplex *dA = upload(queue, m * n * count, A);
    magma_int_t *found = integers((k + 1) * count, queue),
                *pivots = calloc((size_t)(k + 1) * (size_t)count, sizeof *pivots);
    REQUIRE(pivots);
    REQUIRE(magmablas_zgetrf_batched_strided(m, n, dA, m, (int64_t)m * n, found, k,
                                             found + k * count, count, queue) == 0);
    download(queue, m * n * count, dA, A);
    magma_getvector((k + 1) * count, sizeof *pivots, found, 1, pivots, 1, queue);
    magma_free(found);
    return pivots;
}

/* P A - L U in units of the rounding of each element's terms. A multiplier can underflow. */
static long double residual(int m, int n, const magmaDoubleComplex *A, const magmaDoubleComplex *LU,
                            const magma_int_t *pivots)
{
    const int k = (int)mb_min(m, n);
    wide *x = wide_zeros(m);
    long double worst = 0;
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < m; i++)
            x[i] = widened(A[i + j * m]);
        for (int i = 0; i < k; i++) {
            const wide old = x[i];
            x[i] = x[pivots[i] - 1];
            x[pivots[i] - 1] = old;
        }
        for (int i = 0; i < m; i++) {
            long double unit = SMALLEST;
            for (int l = 0; l <= i && l <= j; l++) {
                const wide multiplier = l == i ? 1 : widened(LU[i + l * m]),
                           u = widened(LU[l + j * m]);
                x[i] -= multiplier * u;
                unit +=
                    size_of(multiplier) * size_of(u) * DBL_EPSILON + (1 + size_of(u)) * SMALLEST;
            }
            worst = worse(worst, size_of(x[i]) / unit);
            /* Partial pivoting bounds the multipliers. */
            if (i > j && size_of(widened(LU[i + j * m])) > 1.001 + MAGMA_Z_IS_COMPLEX)
                worst = INFINITY;
        }
    }
    free(x);
    return worst;
}

/* A = P L U with small multipliers, so that those are its factors. Each column is scaled until the
 * largest part in A or U has a drawn size. A column of U is a long run of like elements and then
 * their negatives, so that the Schur complements are far larger than both. */
static void build_from_factors(int m, int n, magmaDoubleComplex *A)
{
    const int k = (int)mb_min(m, n);
    wide *L = wide_zeros(m * k), *x = wide_zeros(m + k), *u = x + m;
    for (int l = 0; l < k; l++)
        for (int i = l; i < m; i++)
            L[i + l * m] = i == l ? 1 : i >= k - 2 ? 0.4 + draw_element() / 100 : 0;
    for (int j = 0; j < n; j++) {
        const int length = (int)mb_min(j + 1, k);
        const wide like = wide_of(1, MAGMA_Z_IS_COMPLEX);
        memset(x, 0, (size_t)(m + k) * sizeof *x);
        for (int l = 0; l < length; l++) {
            u[l] = (2 * l < length ? -like : like) + draw_element() / 50;
            for (int i = l; i < m; i++)
                x[i] += L[i + l * m] * u[l];
        }
        const long double scale = draw_size() / largest_part_of(x, m + k);
        for (int i = 0; i < m; i++)
            A[m - 1 - i + j * m] = rounded(x[i] * scale);
    }
    free(L);
    free(x);
}

/* Random elements times a power of two for each row and each column. */
static void build_graded(int m, int n, magmaDoubleComplex *A)
{
    wide *rows = wide_zeros(m);
    for (int i = 0; i < m; i++)
        rows[i] = draw_power(DBL_MIN_EXP * 2 / 5, DBL_MAX_EXP * 2 / 5);
    for (int j = 0; j < n; j++) {
        const long double scale = draw_power(DBL_MIN_EXP / 2, DBL_MAX_EXP / 2);
        for (int i = 0; i < m; i++)
            A[i + j * m] = rounded(draw_element() * rows[i] * scale);
    }
    free(rows);
}

static void test_residual(const path *p, void (*build)(int, int, magmaDoubleComplex *),
                          const char *kind, magma_queue_t queue)
{
    const int m = p->m, n = p->n, k = (int)mb_min(m, n);
    magmaDoubleComplex *A = random_matrix(m, n * p->count), *LU = random_matrix(m, n * p->count);
    for (int member = 0; member < p->count; member++)
        build(m, n, A + member * m * n);
    memcpy(LU, A, (size_t)(m * n * p->count) * sizeof *A);
    magma_int_t *pivots = factor(p, LU, queue);
    long double worst = 0;
    for (int member = 0; member < p->count; member++)
        worst = worse(worst, pivots[k * p->count + member]
                                 ? INFINITY
                                 : residual(m, n, A + member * m * n, LU + member * m * n,
                                            pivots + member * k));
    report(worst < 30, "%s, %d x %d, %d members: %Lg", kind, m, n, p->count, worst);
    free(A);
    free(LU);
    free(pivots);
}

/* A triangle with a huge first row and a subnormal diagonal is its own factor, to the last bit. In
 * the last member, U(1, n - 1) is then made too large to fit. */
static void test_triangle(const path *p, magma_queue_t queue)
{
    const int m = p->m, n = p->n, elements = m * n * p->count;
    magmaDoubleComplex *A = random_matrix(m, n * p->count), *LU = random_matrix(m, n * p->count);
    for (int e = 0; e < elements; e++) {
        const int i = e % m, j = e / m % n;
        A[e] = V(i == 0 ? DBL_MAX / 4 : i == j ? 3 * DBL_MIN * DBL_EPSILON : 0, 0);
    }
    memcpy(LU, A, (size_t)elements * sizeof *A);
    free(factor(p, LU, queue));
    bool same = true;
    for (int e = 0; e < elements; e++)
        same = same && MAGMA_Z_EQUAL(LU[e], A[e]);
    report(same, "a triangle, %d x %d, %d members", m, n, p->count);

    magmaDoubleComplex *last = A + elements - m * n;
    last[1] = V(-DBL_MAX / 8, 0);
    last[1 + (n - 1) * m] = V(DBL_MAX, 0);
    free(factor(p, A, queue));
    report(!isfinite(MAGMA_Z_REAL(last[1 + (n - 1) * m])) &&
               !memcmp(A, LU, (size_t)(elements - m * n) * sizeof *A),
           "a U that does not fit, %d x %d, %d members", m, n, p->count);
    free(A);
    free(LU);
}

/* |re| + |im| exceeds the largest number in every row, and most in the last. */
static void test_complex_pivot(const path *p, magma_queue_t queue)
{
    const path column = {.m = p->m, .n = 1, .count = p->count};
    magmaDoubleComplex *A = random_matrix(p->m, p->count);
    for (int e = 0; e < p->m * p->count; e++)
        A[e] = rounded(wide_of(DBL_MAX, -DBL_MAX) * ((e + 1) % p->m ? 0.6L : 0.9L));
    magma_int_t *pivots = factor(&column, A, queue);
    report(pivots[0] == p->m && size_of(widened(A[1]) * 1.5 - 1) < 8 * DBL_EPSILON &&
               MAGMA_Z_REAL(A[0]) == (magma_zreal_t)(DBL_MAX * 0.9L),
           "a huge pivot among %d, %d members", p->m, p->count);
    free(A);
    free(pivots);
}

/* Whether x is all NaN, or if it `fits`, starts with these two numbers. */
static bool is_expected(int n, const magmaDoubleComplex *x, bool fits, wide first, wide second)
{
    bool is_right = !fits || (size_of(widened(x[0]) / first - 1) < 8 * DBL_EPSILON &&
                              size_of(widened(x[1]) / second - 1) < 8 * DBL_EPSILON);
    for (int i = 0; i < n && !fits; i++)
        is_right = is_right && isnan(MAGMA_Z_REAL(x[i]));
    return is_right;
}

/* [u u; l 2l] beside an identity, where l / u is subnormal or less. If that multiplier `fits`, it
 * is exact. Solves must then be right, and otherwise NaN. */
static void test_far_rows(const path *p, int below_normal, bool fits, magma_queue_t queue)
{
    const int n = p->n, count = p->count, size = n * n;
    const long double u = ldexpl(1, DBL_MAX_EXP / 2),
                      l = (magma_zreal_t)(ldexpl(DBL_MIN * u, -below_normal) * (fits ? 1 : 1.3));
    magmaDoubleComplex *A = random_matrix(size, count), *X = random_matrix(size, count);
    for (int e = 0; e < size * count; e++) {
        const int i = e % n, j = e / n % n;
        A[e] = rounded(i > 1 || j > 1 ? i == j : i == 0 ? u : l * (j + 1));
        X[e] = rounded(i > 1 ? 1 : i == 0 ? 2 * u : 3 * l);
    }
    magmaDoubleComplex *dA = upload(queue, size * count, A), *dX = upload(queue, size * count, X);
    magma_int_t *pivots = integers((n + 1) * count, queue), *info = pivots + n * count;
    REQUIRE(!magmablas_zgetrf_batched_strided(n, n, dA, n, size, pivots, n, info, count, queue));
    REQUIRE(!magmablas_zgetrs_batched_strided(MagmaNoTrans, n, n, dA, n, size, pivots, n, dX, n,
                                              size, count, queue));
    REQUIRE(!magmablas_zgetri(n, dA, n, pivots, info, queue));
    download(queue, size * count, dX, X);
    download(queue, size, dA, A);
    bool is_right = is_expected(n, A + n, fits, -1 / l, 1 / l);
    for (int j = 0; j < n * count; j++)
        is_right = is_right && is_expected(n, X + j * n, fits, 1, 1);
    report(is_right, "a multiplier %d bits below the normal numbers, order %d, %d members",
           below_normal, n, count);
    magma_free(pivots);
    free(A);
    free(X);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const int wide_rows = 4096 / sizeof(magmaDoubleComplex);
    const path paths[] = {
        {4, 4, 40, {{0}}},
        {8, 7, 9, {{0}}},
        {11, 16, 5, {{0}}},
        {23, 23, 3, {{0}}},
        {30, 30, 1, {{0}}},
        {70, 70, 2, {{0}}},
        {37, 35, 2, {{MB_SHARED_MEMBERS, 2}}},
        {140, 135, 1, {{MB_LU_BLOCK, 64}, {MB_OVERLAP_N, 20}}},
        {40, 110, 1, {{MB_SMALL_UPDATE, 0}}},
        {140, 135, 1, {{MB_LU_BLOCK_SHARE, 1}, {MB_LU_LAG_MB, 0}}},
        {140, 135, 1, {{MB_SMALL_UPDATE, 1}}},
        {wide_rows + 9, 36, 1, {{MB_LU_NARROW_BLOCKS, 0}, {MB_PANEL_CLUSTER, 8}}},
        {wide_rows + 9, 12, 1, {{MB_LU_SHORT_BLOCKS, 0}, {MB_PANEL_CLUSTER, 0}}},
        {wide_rows + 9, 20, 2, {{0}}},
        {2 * wide_rows + 9, 12, 1, {{MB_LU_TEAM, 1}}},
    };
    for (const path *p = paths; p < paths + sizeof paths / sizeof *paths; p++) {
        take_path(p, true);
        test_residual(p, build_from_factors, "cancelling sums", queue);
        test_residual(p, build_graded, "graded", queue);
        test_triangle(p, queue);
        test_complex_pivot(p, queue);
        take_path(p, false);
    }
    const path squares[] = {{2, 2, 1, {{0}}},
                            {8, 8, 3, {{0}}},
                            {20, 20, 2, {{MB_GETRS_COLUMNS, 0}}},
                            {40, 40, 1, {{0}}},
                            {40, 40, 1, {{MB_SOLVE_SHARED_KB, 0}}}};
    for (const path *p = squares; p < squares + sizeof squares / sizeof *squares; p++) {
        take_path(p, true);
        test_far_rows(p, DBL_MANT_DIG / 2, true, queue);
        test_far_rows(p, DBL_MANT_DIG / 2, false, queue);
        test_far_rows(p, DBL_MANT_DIG + 9, false, queue);
        take_path(p, false);
    }
    return report_finish(queue);
}
