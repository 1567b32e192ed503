/* LU on matrices that are singular, subnormal, not finite or ill-conditioned.
 * @precisions normal z -> s d c */
#include "driver/harness.h"
#include "host/lapack.h"
#include "unit/zsolved.h"

/* A matrix of order 2 or 3, by columns. */
static void test_known(magma_queue_t queue, magma_int_t count, const magmaDoubleComplex *A,
                       magma_int_t same_count, const magmaDoubleComplex *factors, magma_int_t info,
                       const magma_int_t *pivots)
{
    const magma_int_t n = count == 9 ? 3 : 2;
    magmaDoubleComplex *dA = upload(queue, count, A);
    magma_int_t *found = integers(n + 1, queue);
    EXPECT(magmablas_zgetrf(n, n, dA, n, found, found + n, queue) == 0);
    EXPECT(holds(queue, dA, same_count, factors) && integer_at(found + n, queue) == info);
    for (magma_int_t i = 0; i < n; i++)
        EXPECT(integer_at(found + i, queue) == pivots[i]);
    EXPECT(magmablas_zgetri(n, dA, n, found, found + n, queue) == 0 &&
           integer_at(found + n, queue) == info);
    magma_free(dA);
    magma_free(found);
}

/* Column n / 2 is zero, and a later one holds `bad`. Two rows tie for the first pivot. */
static void test_not_finite(int m, int n, magmaDoubleComplex bad, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n);
    memset(A + n / 2 * m, 0, (size_t)m * sizeof *A);
    A[m / 3] = A[m - 1] = V(-5, 0);
    A[m / 2 + (n / 2 + 1) * m] = bad;
    magmaDoubleComplex *dA = upload(queue, m * n, A);
    magma_int_t *found = integers(n + 1, queue);
    EXPECT(magmablas_zgetrf(m, n, dA, m, found, found + n, queue) == 0);
    bool in_range = true;
    for (int i = 0; i < n; i++)
        in_range =
            in_range && integer_at(found + i, queue) > i && integer_at(found + i, queue) <= m;
    magma_zgetvector(m * n, dA, 1, A, 1, queue);
    report(in_range && integer_at(found, queue) == m / 3 + 1 &&
               integer_at(found + n, queue) == n / 2 + 1 &&
               !isfinite(MAGMA_Z_ABS1(A[(n / 2 + 1) * (m + 1)])),
           "%g in a %d x %d matrix", (double)MAGMA_Z_REAL(bad), m, n);
    magma_free(dA);
    magma_free(found);
    free(A);
}

/* A = L U, where the inverse of any block on L's diagonal grows as 1.9 to the power of its order.
 * Multiplying by one, in the factorization or in the solution, would show in the residual. */
static void test_ill_conditioned(int n, int nrhs, magma_queue_t queue)
{
    magmaDoubleComplex *L = random_matrix(n, n), *U = dominant_matrix(n), *A = random_matrix(n, n);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            L[i + j * n] = V(i > j ? -0.9 + MAGMA_Z_REAL(L[i + j * n]) / 20 : i == j, 0);
            U[i + j * n] = i > j ? MAGMA_Z_ZERO : U[i + j * n];
        }
    magmaDoubleComplex *dL = upload(queue, n * n, L), *dA = upload(queue, n * n, U);
    magma_ztrmm(MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, n, n, MAGMA_Z_ONE, dL, n, dA, n,
                queue);
    magma_zgetvector(n * n, dA, 1, A, 1, queue);
    magma_int_t *found = integers(n + 1, queue);
    EXPECT(magmablas_zgetrf(n, n, dA, n, found, found + n, queue) == 0);
    const magmaDoubleComplex *B = A + (n - nrhs) * n;
    magmaDoubleComplex *dX = upload(queue, n * nrhs, B), *X = U;
    EXPECT(magmablas_zgetrs(MagmaNoTrans, n, nrhs, dA, n, found, dX, n, queue) == 0);
    magma_zgetvector(n * nrhs, dX, 1, X, 1, queue);
    const double error = backward_error(n, A, X, B);
    report(error < 15 * DBL_EPSILON, "an ill-conditioned system with %d right-hand sides: %g", nrhs,
           error);
    magma_free(dL);
    magma_free(dA);
    magma_free(dX);
    magma_free(found);
    free(L);
    free(U);
    free(A);
}

/* Candidates for the first pivot differ in their last bits only, and the best is in the last row.
 * A block of the panel may then have no row left. */
static void test_near_ties(int m, magma_queue_t queue)
{
    enum { N = 10 };
    magmaDoubleComplex *A = random_matrix(m, N);
    for (int i = 0; i < m; i += 1 + i % 61)
        A[i] = V(4 + (magma_zreal_t)(i % 700) * 4 * DBL_EPSILON, 0);
    A[m - 1] = V(4 + 2800 * DBL_EPSILON, 0);
    magmaDoubleComplex *dA = upload(queue, m * N, A);
    magma_int_t *found = integers(N + 1, queue);
    lapack_int expected[N] = {0};
    EXPECT(magmablas_zgetrf(m, N, dA, m, found, found + N, queue) == 0 &&
           LAPACKE_zgetrf_work(LAPACK_COL_MAJOR, m, N, A, m, expected) == 0);
    bool same = expected[0] == m;
    for (int i = 0; i < N; i++)
        same = same && integer_at(found + i, queue) == expected[i];
    report(same, "pivots among near ties in %d rows", m);
    magma_free(dA);
    magma_free(found);
    free(A);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0), two = V(2, 0);
    test_known(queue, VALUES(two, two, two, two, two, two, two, two, two),
               VALUES(two, one, one, two, zero, zero, two, zero, zero), 2,
               (magma_int_t[]){1, 2, 3});
    /* 2^-1040 in double precision. */
    const magma_zreal_t tiny = DBL_MIN / (1 << 18);
    test_known(queue, VALUES(V(tiny / 2, 0), V(tiny, 0), zero, one),
               VALUES(V(tiny, 0), V(0.5, 0), one, V(-0.5, 0)), 0, (magma_int_t[]){2, 2});
    const int shapes[][2] = {{9, 5}, {90, 70}, {1400, 6}, {300000 / (is_emulated() ? 40 : 1), 5}};
    for (int i = 0; i < 4; i++)
        test_not_finite(shapes[i][0], shapes[i][1], i % 2 ? MAGMA_Z_NAN : V(INFINITY, 0), queue);
    for (int rows = 128; rows <= 4096; rows *= 2)
        test_near_ties(rows + 1, queue);
    test_ill_conditioned(100, 1, queue);
    test_ill_conditioned(100, 64, queue);
    return report_finish(queue);
}
