/* QR beside LAPACK, on input that is not finite, and with sizes that contradict each other.
 * @precisions normal z -> s d c */
#include "host/lapack.h"
#include "unit/zvalues.h"

static void factor(int m, int n, magmaDoubleComplex *A, magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, (m + 1) * n, A);
    EXPECT(magmablas_zgeqrf(m, n, dA, m, dA + m * n, queue) == 0);
    magma_zgetvector((m + 1) * n, dA, 1, A, 1, queue);
    magma_free(dA);
}

/* LAPACK's Q^H, made of our reflectors, turns A into our R. */
static void test_lapack_applies_ours(int m, int n, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n), *QR = random_matrix(m, n),
                       *work = random_matrix(64, n + 65);
    factor(m, n, QR, queue);
    EXPECT(LAPACKE_zunmqr_work(LAPACK_COL_MAJOR, 'L', MAGMA_Z_IS_COMPLEX ? 'C' : 'T', m, n,
                               (int)mb_min(m, n), QR, m, QR + m * n, A, m, work,
                               64 * (n + 65)) == 0);
    bool close = true;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) {
            const magmaDoubleComplex r = i <= j ? QR[i + j * m] : MAGMA_Z_ZERO;
            close = close && MAGMA_Z_ABS(MAGMA_Z_SUB(A[i + j * m], r)) < 30 * DBL_EPSILON * sqrt(m);
        }
    report(close, "LAPACK with our reflectors, %d x %d", m, n);
    free(A);
    free(QR);
    free(work);
}

/* A bad element spoils R's diagonal from its column on. */
static void test_not_finite(int m, int n, magmaDoubleComplex bad, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n);
    A[m - 1 + n / 2 * m] = bad;
    factor(m, n, A, queue);
    bool spoiled = true;
    for (int j = n / 2; j < n; j++)
        spoiled = spoiled && !isfinite(MAGMA_Z_ABS1(A[j + j * m]));
    report(spoiled, "%g in a %d x %d matrix", (double)MAGMA_Z_REAL(bad), m, n);
    free(A);
}

static void test_bad_arguments(magma_queue_t queue)
{
    magmaDoubleComplex *a = upload(queue, VALUES(V(1, 2)));
    EXPECT_XERBLA(-4, magmablas_zlarft(MagmaForward, MagmaColumnwise, 1, 2, a, 1, a, a, 2, queue));
    EXPECT_XERBLA(-5, magmablas_zunmqr(MagmaLeft, MagmaNoTrans, 1, 2, 2, a, 1, a, a, 1, queue));
    EXPECT_XERBLA(-5, magmablas_zunmqr(MagmaRight, MagmaNoTrans, 2, 1, 2, a, 1, a, a, 2, queue));
    EXPECT_XERBLA(-2, magmablas_zungqr(1, 2, 1, a, 1, a, queue));
    EXPECT_XERBLA(-3, magmablas_zungqr(2, 1, 2, a, 2, a, queue));
    EXPECT_XERBLA(-8, magma_zgeqr2_gpu(1, 1, a, 1, a, NULL, queue, NULL));
    EXPECT_XERBLA(-6, magma_zgeqrf2_gpu(1, 1, a, 1, &(magmaDoubleComplex){0}, NULL));
    /* The transpose of a complex Q is not on offer. */
    EXPECT_XERBLA(MAGMA_Z_IS_COMPLEX ? -2 : 0,
                  magmablas_zunmqr(MagmaLeft, MagmaTrans, 1, 1, 0, a, 1, a, a, 1, queue));
    EXPECT(holds(queue, a, VALUES(V(1, 2))));
    magma_free(a);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_lapack_applies_ours(300, 170, queue);
    test_lapack_applies_ours(70, 200, queue);
    const int shapes[][2] = {{9, 5}, {300, 170}, {40000, 10}};
    for (int i = 0; i < 3; i++) {
        test_not_finite(shapes[i][0], shapes[i][1], MAGMA_Z_NAN, queue);
        test_not_finite(shapes[i][0], shapes[i][1], V(INFINITY, 0), queue);
    }
    test_bad_arguments(queue);
    return report_finish(queue);
}
