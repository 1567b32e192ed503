/* QR with column pivoting where norms cancel or leave the range, and its drivers.
 * @precisions normal z -> s d c
 * @family drivers */
#include "unit/zgraded.h"

#if MAGMA_Z_IS_COMPLEX
#define RWORK_AND(info) NULL, info
#else
#define RWORK_AND(info) info
#endif

typedef struct {
    int m, n;
    magmaDoubleComplex *QR; /* with tau behind it */
    magma_int_t *jpvt;
} factors;

static factors factors_of(int m, int n)
{
    const factors f = {m, n, random_matrix(m, n), calloc((size_t)n, sizeof *f.jpvt)};
    REQUIRE(f.jpvt);
    return f;
}

static void factors_free(factors f)
{
    free(f.QR);
    free(f.jpvt);
}

static factors factored(int m, int n, const magmaDoubleComplex *A, magma_queue_t queue)
{
    const factors f = factors_of(m, n);
    magmaDoubleComplex *dA = upload(queue, (m + 1) * n, A);
    magma_int_t *djpvt = integers(n, queue);
    REQUIRE(magmablas_zgeqp3(m, n, dA, m, djpvt, dA + m * n, queue) == 0);
    magma_getvector(n, sizeof *djpvt, djpvt, 1, f.jpvt, 1, queue);
    magma_free(djpvt);
    download(queue, (m + 1) * n, dA, f.QR);
    return f;
}

/* Whether Q R is each column of A P within that column's rounding, and each pivot from `fixed` on
 * was the largest. */
static bool is_sound(factors f, const magmaDoubleComplex *A, int fixed)
{
    const int m = f.m, k = m < f.n ? m : f.n;
    /* The roundings of equal terms add up in OpenBLAS's long sums, also where they underflow. */
    const long double units = 16 + m / 32.0L, least = units * 4 * sqrtl(m) * SMALLEST,
                      slack = 1 + 16 * sqrtl(DBL_EPSILON);
    wide *x = wide_zeros(m), *seen = wide_zeros(f.n);
    bool good = true;
    for (int j = 0; j < f.n && good; j++) {
        const magma_int_t from = f.jpvt[j] - 1;
        good = from >= 0 && from < f.n && seen[from] == 0;
        if (!good)
            break;
        seen[from] = 1;
        long double norm = 0, wrong = 0;
        for (int i = m - 1; i >= 0; i--) {
            x[i] = i <= j ? widened(f.QR[i + j * m]) : 0;
            norm = i <= j ? hypotl(norm, cabsl(x[i])) : 0;
            if (i >= fixed && i < j)
                good = good && norm <= slack * cabsl(widened(f.QR[i + i * m])) + least;
        }
        for (int l = j < k ? j : k - 1; l >= 0; l--) {
            wide dot = x[l];
            for (int i = l + 1; i < m; i++)
                dot += conjl(widened(f.QR[i + l * m])) * x[i];
            dot *= widened(f.QR[m * f.n + l]);
            x[l] -= dot;
            for (int i = l + 1; i < m; i++)
                x[i] -= widened(f.QR[i + l * m]) * dot;
        }
        for (int i = 0; i < m; i++) {
            const wide difference = x[i] - widened(A[i + from * m]);
            wrong += creall(difference * conjl(difference));
        }
        good = good && sqrtl(wrong) <= units * DBL_EPSILON * norm + least;
    }
    free(x);
    free(seen);
    return good;
}

static bool has_order(factors f, const int *order)
{
    bool same = true;
    for (int j = 0; j < f.n; j++)
        same = same && f.jpvt[j] == order[j];
    return same;
}

/* After the first step, nothing is left of the downdated norms. */
static void test_cancelling(int m, int exponent, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, 4);
    memset(A, 0, (size_t)m * 4 * sizeof *A);
    const int diagonal[] = {1, -40, -30, -35};
    for (int j = 0; j < 4; j++) {
        A[j * m] = rounded(ldexpl(1, exponent));
        A[j + j * m] = rounded(ldexpl(1, exponent + diagonal[j]));
    }
    const factors f = factored(m, 4, A, queue);
    EXPECT(has_order(f, (int[]){1, 3, 4, 2}) && is_sound(f, A, 0));
    factors_free(f);
    free(A);
}

typedef enum { SPREAD, NEARLY_PARALLEL, GRADED_ROWS, ONES, KINDS } kind;

static void test_kind(int m, int n, kind which, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n);
    for (int j = n - 1; j >= 0; j--) {
        const long double size = draw_size() / sqrtl(2 * m),
                          apart = draw_power(-DBL_MANT_DIG, -DBL_MANT_DIG / 8);
        for (int i = 0; i < m; i++) {
            const wide a = widened(A[i + j * m]);
            A[i + j * m] = rounded(which == SPREAD            ? size * draw_element()
                                   : which == NEARLY_PARALLEL ? widened(A[i]) + apart * a
                                   : which == GRADED_ROWS     ? a * ldexpl(1, -7 * (i % 160))
                                                              : 1);
        }
    }
    const factors f = factored(m, n, A, queue);
    EXPECT(is_sound(f, A, 0));
    factors_free(f);
    free(A);
}

/* Of equal columns, the first in the present order is taken, as in LAPACK. */
static void test_ties(int m, int n, magma_queue_t queue)
{
    const int k = m < n ? m : n;
    magmaDoubleComplex *A = random_matrix(m, n);
    memset(A, 0, (size_t)m * (size_t)n * sizeof *A);
    for (int j = 0; j < k - 1; j++)
        A[(j > 0 ? j : k - 1) + j * m] = MAGMA_Z_ONE;
    A[(n - 1) * m] = V(2, 0);
    const factors f = factored(m, n, A, queue);
    /* The last column changes places with the first, which then waits for the others. */
    bool in_order = f.jpvt[0] == n && f.jpvt[k - 1] == 1;
    for (int j = 1; j < k - 1; j++)
        in_order = in_order && f.jpvt[j] == j + 1;
    EXPECT(in_order && is_sound(f, A, 0));
    factors_free(f);
    free(A);
}

/* The call ends, with a permutation. */
static void test_not_finite(int m, int n, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n);
    A[1 + m] = MAGMA_Z_NAN;
    A[2 * m] = MAGMA_Z_INF;
    const factors f = factored(m, n, A, queue);
    int64_t sum = 0, expected = 0;
    for (int64_t j = 0; j < n; j++) {
        sum += (int64_t)f.jpvt[j] * f.jpvt[j];
        expected += (j + 1) * (j + 1);
    }
    EXPECT(sum == expected);
    factors_free(f);
    free(A);
}

typedef enum { ON_HOST, ON_DEVICE, EXPERT, FORMS } form;

/* Every third column is fixed. The expert form gets tau on the device. */
static void test_driver(int m, int n, form which, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n), *dA = upload(queue, (m + 1) * n, A), work;
    const factors f = factors_of(m, n);
    magmaDoubleComplex *const tau = f.QR + m * n;
    for (int j = 0; j < n; j++)
        f.jpvt[j] = j % 3 == 2 ? -j : 0;
    magma_int_t info = 1, host = -1, device = -1;
    if (which == ON_HOST) {
        EXPECT(magma_zgeqp3(m, n, NULL, m, NULL, NULL, &work, -1, RWORK_AND(&info)) == 0 &&
               MAGMA_Z_REAL(work) >= 1);
        download(queue, m * n, dA, f.QR);
        magma_zgeqp3(m, n, f.QR, m, f.jpvt, tau, &work, 1, RWORK_AND(&info));
    } else if (which == ON_DEVICE) {
        EXPECT(magma_zgeqp3_gpu(m, n, dA, m, f.jpvt, tau, NULL, -1, RWORK_AND(&info)) == 0);
        magma_zgeqp3_gpu(m, n, dA, m, f.jpvt, tau, NULL, (n + 1) * magma_get_zgeqp3_nb(m, n),
                         RWORK_AND(&info));
        download(queue, m * n, dA, f.QR);
    } else {
        magma_zgeqp3_expert_gpu_work(m, n, NULL, m, NULL, NULL, NULL, &host, NULL, &device, &info,
                                     queue);
        EXPECT(info == 0 && host > 0 && device > 0);
        magma_zgeqp3_expert_gpu_work(m, n, dA, m, f.jpvt, dA + m * n, NULL, &host, NULL, &device,
                                     &info, queue);
        download(queue, (m + 1) * n, dA, f.QR);
    }
    bool is_in_front = true;
    for (int j = 0; j < n / 3; j++)
        is_in_front = is_in_front && f.jpvt[j] == 3 * j + 3;
    EXPECT(info == 0 && is_in_front && is_sound(f, A, n / 3));
    factors_free(f);
    free(A);
}

/* STRUMPACK forms Q with a dT into which nothing was written. Then Q^H A P is R. */
static void test_forming_q(magma_queue_t queue)
{
    enum { M = 45, N = 36 };
    magmaDoubleComplex *A = random_matrix(M, N), *dA = upload(queue, M * N, A), tau[N], R[M * N],
                       Q[M * N];
    for (int i = 0; i < M * N; i++)
        Q[i] = MAGMA_Z_NAN;
    magmaDoubleComplex *dT = upload(queue, M * N, Q);
    magma_int_t jpvt[N] = {0}, info = 1;
    REQUIRE(magma_zgeqp3_gpu(M, N, dA, M, jpvt, tau, dT, M * N, RWORK_AND(&info)) == 0);
    magma_zgetvector(M * N, dA, 1, R, 1, queue);
    EXPECT(magma_zungqr_gpu(M, N, N, dA, M, tau, dT, magma_get_zgeqp3_nb(M, N), &info) == 0);
    download(queue, M * N, dA, Q);
    long double worst = 0;
    for (int j = 0; j < N; j++)
        for (int l = 0; l < N; l++) {
            wide sum = l <= j ? -widened(R[l + j * M]) : 0;
            for (int i = 0; i < M; i++)
                sum += conjl(widened(Q[i + l * M])) * widened(A[i + (jpvt[j] - 1) * M]);
            worst = worse(worst, cabsl(sum));
        }
    EXPECT(worst <= 30 * DBL_EPSILON * cabsl(widened(R[0])));
    magma_free(dT);
    free(A);
}

static void test_host_arguments(void)
{
    magmaDoubleComplex A[] = {V(1, 0), V(2, 0)}, tau, work;
    magma_int_t jpvt[] = {0, 1}, info = 0;
#define HOST(m, n, A, ld, jpvt, tau, work, lwork, info)                                            \
    magma_zgeqp3(m, n, A, ld, jpvt, tau, work, lwork, RWORK_AND(info))
    EXPECT_XERBLA(-1, HOST(-1, 2, A, 1, jpvt, &tau, &work, 1, &info));
    EXPECT_XERBLA(-2, HOST(1, -1, A, 1, jpvt, &tau, &work, 1, &info));
    EXPECT_XERBLA(-3, HOST(1, 2, NULL, 1, jpvt, &tau, &work, 1, &info));
    EXPECT_XERBLA(-4, HOST(1, 2, A, 0, jpvt, &tau, &work, 1, &info));
    EXPECT_XERBLA(-5, HOST(1, 2, A, 1, NULL, &tau, &work, 1, &info));
    EXPECT_XERBLA(-6, HOST(1, 2, A, 1, jpvt, NULL, &work, 1, &info));
    EXPECT_XERBLA(-7, HOST(1, 2, A, 1, jpvt, &tau, NULL, -1, &info));
    EXPECT_XERBLA(-8, HOST(1, 2, A, 1, jpvt, &tau, &work, 0, &info));
    EXPECT_XERBLA(-9 - MAGMA_Z_IS_COMPLEX, HOST(1, 2, A, 1, jpvt, &tau, &work, 1, NULL));
    EXPECT(info == -8 && jpvt[0] == 0 && jpvt[1] == 1 && MAGMA_Z_REAL(A[0]) == 1);
    EXPECT(HOST(1, 0, NULL, 1, NULL, NULL, NULL, 1, &info) == 0);
    EXPECT(HOST(0, 2, NULL, 1, jpvt, NULL, NULL, 1, &info) == 0 && jpvt[0] == 2 && jpvt[1] == 1);
}

static void test_driver_arguments(magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, VALUES(V(1, 0), V(2, 0))), tau;
    magma_int_t jpvt[] = {0, 1}, info = 0, size = 0;
    EXPECT(magma_get_zgeqp3_nb(9, 9) > 0);
#define PLAIN(m, n, A, ld, jpvt, tau, lwork, info)                                                 \
    magma_zgeqp3_gpu(m, n, A, ld, jpvt, tau, NULL, lwork, RWORK_AND(info))
    EXPECT_XERBLA(-1, PLAIN(-1, 2, dA, 1, jpvt, &tau, 1, &info));
    EXPECT_XERBLA(-2, PLAIN(1, -1, dA, 1, jpvt, &tau, 1, &info));
    EXPECT_XERBLA(-3, PLAIN(1, 2, NULL, 1, jpvt, &tau, 1, &info));
    EXPECT_XERBLA(-4, PLAIN(1, 2, dA, 0, jpvt, &tau, 1, &info));
    EXPECT_XERBLA(-5, PLAIN(1, 2, dA, 1, NULL, &tau, 1, &info));
    EXPECT_XERBLA(-6, PLAIN(1, 2, dA, 1, jpvt, NULL, 1, &info));
    EXPECT_XERBLA(-8, PLAIN(1, 2, dA, 1, jpvt, &tau, -2, &info));
    EXPECT_XERBLA(-9 - MAGMA_Z_IS_COMPLEX, PLAIN(1, 2, dA, 1, jpvt, &tau, 1, NULL));
#define ON_QUEUE(ld, host, device, info, queue)                                                    \
    magma_zgeqp3_expert_gpu_work(1, 2, dA, ld, jpvt, &tau, NULL, host, NULL, device, info, queue)
    EXPECT_XERBLA(-4, ON_QUEUE(0, &size, &size, &info, queue));
    EXPECT_XERBLA(-8, ON_QUEUE(1, NULL, &size, &info, queue));
    EXPECT_XERBLA(-10, ON_QUEUE(1, &size, NULL, &info, queue));
    EXPECT_XERBLA(-11, ON_QUEUE(1, &size, &size, NULL, queue));
    EXPECT_XERBLA(-12, ON_QUEUE(1, &size, &size, &info, NULL));
    EXPECT(info == -12 && jpvt[0] == 0 && jpvt[1] == 1 &&
           holds(queue, dA, VALUES(V(1, 0), V(2, 0))));
    EXPECT(PLAIN(1, 0, NULL, 1, NULL, NULL, 1, &info) == 0);
    EXPECT(PLAIN(0, 2, NULL, 1, jpvt, NULL, 1, &info) == 0 && jpvt[0] == 2 && jpvt[1] == 1);
    magma_free(dA);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    /* On the GPU: one block, a team, and panels by one tile, by tiles above each other that keep
     * nothing, by narrow ones, and by tiles side by side that keep a part. */
    const path paths[] = {
        {.m = 12, .n = 9},
        {.m = 5, .n = 23},
        {.m = 60, .n = (240 << 10) / 60 / sizeof(magmaDoubleComplex) + 1},
        {70, 40, 1, {{MB_GEQP3_SHARED_ROWS, 0}}},
        {250, 35, 1, {{MB_GEQP3_SHARED_ROWS, 0}, {MB_GEQP3_KEPT_KB, 0}}},
        {.m = 2100, .n = 4},
        {36, 240, 1, {{MB_GEQP3_SHARED_ROWS, 0}, {MB_GEQP3_KEPT_KB, 16}}},
    };
    const int exponents[] = {0, DBL_MAX_EXP - 3, DBL_MIN_EXP + 20};
    for (size_t s = 0; s < sizeof paths / sizeof *paths; s++) {
        const int m = paths[s].m, n = paths[s].n;
        take_path(&paths[s], true);
        for (int e = 0; e < 3; e++)
            test_cancelling(m, exponents[e], queue);
        for (kind which = SPREAD; which < KINDS; which++)
            test_kind(m, n, which, queue);
        test_ties(m, n, queue);
        test_not_finite(m, n, queue);
        test_driver(m, n, (form)(s % FORMS), queue);
        take_path(&paths[s], false);
    }
    test_forming_q(queue);
    test_host_arguments();
    test_driver_arguments(queue);
    return report_finish(queue);
}
