/* Cholesky on matrices that are not definite or are ill-conditioned.
 * @precisions normal z -> s d c */
#include "driver/harness.h"
#include "tuning.h"
#include "unit/zsolved.h"

static magma_int_t factor(magma_uplo_t uplo, int n, magmaDoubleComplex *A, magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, n * n, A);
    magma_int_t *dinfo = integers(1, queue);
    EXPECT(magmablas_zpotrf(uplo, n, dA, n, dinfo, queue) == 0);
    magma_zgetvector(n * n, dA, 1, A, 1, queue);
    const magma_int_t info = integer_at(dinfo, queue);
    magma_free(dA);
    magma_free(dinfo);
    return info;
}

/* Element (i, j) and its mirror image are spoiled, and so is the last. The factor before row i
 * stays. */
static void test_bad_minor(magma_uplo_t uplo, int n, int i, int j, magmaDoubleComplex bad,
                           magma_queue_t queue)
{
    magmaDoubleComplex *A = dominant_matrix(n), *good = dominant_matrix(n);
    A[n * n - 1] = MAGMA_Z_NEG_ONE;
    A[i + j * n] = A[j + i * n] = bad;
    bool right = factor(uplo, n, A, queue) == i + 1 && factor(uplo, n, good, queue) == 0;
    for (int c = 0; c < i; c++)
        right = right && memcmp(A + c * n, good + c * n, (size_t)i * sizeof *A) == 0;
    report(right, "%g at (%d, %d) of order %d", (double)MAGMA_Z_REAL(bad), i, j, n);
    free(A);
    free(good);
}

/* A = v v^H + a little I, for a v of equal elements. All columns of L but the first are tiny, and a
 * long sum would lose their products beside the first. */
static void test_low_rank(magma_uplo_t uplo, int n, int count, magma_queue_t queue)
{
    const magma_zreal_t little = (magma_zreal_t)n * DBL_EPSILON * 8;
    magmaDoubleComplex *A = random_matrix(n, n * count);
    for (int k = 0; k < n * n * count; k++)
        A[k] = V(k % (n * n) % (n + 1) ? 1 : 1 + little, 0);
    magmaDoubleComplex *dA = upload(queue, n * n * count, A);
    magma_int_t *info = integers(count, queue);
    EXPECT(magmablas_zpotrf_batched_strided(uplo, n, dA, n, n * n, info, count, queue) == 0 &&
           integer_at(info, queue) == 0);
    magma_zgetvector(n * n, dA, 1, A, 1, queue);
    long double worst = 0;
    for (int i = 0; i < n; i++) {
        long double sum = -1 - (long double)(1 + little - 1);
        for (int k = 0; k <= i; k++)
            sum += powl(MAGMA_Z_ABS(A[uplo == MagmaLower ? i + k * n : k + i * n]), 2);
        worst = fmaxl(worst, fabsl(sum));
    }
    report(worst < 8 * DBL_EPSILON, "%d of low rank and order %d: %Lg units", count, n,
           worst / DBL_EPSILON);
    magma_free(dA);
    magma_free(info);
    free(A);
}

/* A Gaussian kernel, whose eigenvalues fall to the level of the shift that keeps it definite. */
static void test_ill_conditioned(magma_uplo_t uplo, int n, int nrhs, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(n, n), *X = random_matrix(n, nrhs);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            A[i + j * n] = V(exp(-(i - j) * (i - j) / 50.0) + (i == j) * 100 * DBL_EPSILON, 0);
    magmaDoubleComplex *dA = upload(queue, n * n, A), *dX = upload(queue, n * nrhs, A + n / 3 * n);
    magma_int_t *info = integers(1, queue);
    EXPECT(magmablas_zpotrf(uplo, n, dA, n, info, queue) == 0 && integer_at(info, queue) == 0);
    EXPECT(magmablas_zpotrs(uplo, n, nrhs, dA, n, dX, n, queue) == 0);
    magma_zgetvector(n * nrhs, dX, 1, X, 1, queue);
    const double error = backward_error(n, A, X, A + n / 3 * n);
    report(error < 15 * DBL_EPSILON, "an ill-conditioned system with %d right-hand sides: %g", nrhs,
           error);
    magma_free(dA);
    magma_free(dX);
    magma_free(info);
    free(A);
    free(X);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_low_rank(MagmaLower, is_emulated() ? 260 : 1100, 2, queue);
    test_low_rank(MagmaUpper, is_emulated() ? 130 : 1100, 1, queue);
    mb_knob_set(MB_CHOLESKY_PANEL, 64);
    mb_knob_set(MB_CHOLESKY_LAST, 0);
    for (magma_uplo_t uplo = MagmaUpper; uplo <= MagmaLower; uplo++) {
        magmaDoubleComplex diagonal[9] = {[0] = V(4, 0), [4] = MAGMA_Z_NAN, [8] = V(9, 0)};
        EXPECT(factor(uplo, 3, diagonal, queue) == 2 && MAGMA_Z_EQUAL(diagonal[0], V(2, 0)));
        test_bad_minor(uplo, 40, 0, 0, MAGMA_Z_ZERO, queue);
        test_bad_minor(uplo, 40, 32, 32, MAGMA_Z_NEG_ONE, queue);
        test_bad_minor(uplo, 40, 31, 5, V(INFINITY, 0), queue);
        test_bad_minor(uplo, 70, 66, 3, MAGMA_Z_NAN, queue);
        test_ill_conditioned(uplo, 100, uplo == MagmaLower ? 64 : 1, queue);
    }
    return report_finish(queue);
}
