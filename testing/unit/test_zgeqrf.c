/* QR beside LAPACK, on input that is not finite, and with sizes that contradict each other.
 * @precisions normal z -> s d c */
#include "host/lapack.h"
#include "tuning.h"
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

/* |x| in double. */
static double size_of(magmaDoubleComplex x)
{
    return hypot(MAGMA_Z_REAL(x), MAGMA_Z_IMAG(x));
}

/* Each column is the one before it, plus 2^-bits of its own. On the GPU, the panel then takes one
 * pass of its Gram matrix, two, or Householder's steps. Q must be as good for each. */
static void test_condition(int m, int n, int bits, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n), *Q = random_matrix(m, n),
                       *work = random_matrix(64, n);
    for (int e = m; e < m * n && bits > 0; e++)
        Q[e] = A[e] = MAGMA_Z_ADD(A[e - m], MAGMA_Z_MUL(A[e], V(ldexp(1, -bits), 0)));
    factor(m, n, Q, queue);
    const char adjoint = MAGMA_Z_IS_COMPLEX ? 'C' : 'T';
    magmaDoubleComplex *identity = random_matrix(m, n);
    for (int e = 0; e < m * n; e++)
        identity[e] = V(e % m == e / m, 0);
    /* Q^H A is R, and Q^H Q is I. */
    const struct {
        char trans;
        magmaDoubleComplex *C;
    } products[] = {{adjoint, A}, {'N', identity}, {adjoint, identity}};
    for (int i = 0; i < 3; i++)
        EXPECT(LAPACKE_zunmqr_work(LAPACK_COL_MAJOR, 'L', products[i].trans, m, n, n, Q, m,
                                   Q + m * n, products[i].C, m, work, 64 * n) == 0);
    double worst = 0;
    for (int j = 0; j < n; j++) {
        double residual = 0, departure = 0;
        for (int i = 0; i < m; i++) {
            residual +=
                pow(size_of(MAGMA_Z_SUB(A[i + j * m], i <= j ? Q[i + j * m] : MAGMA_Z_ZERO)), 2) /
                m;
            departure += pow(size_of(MAGMA_Z_SUB(identity[i + j * m], V(i == j, 0))), 2);
        }
        worst = residual + departure <= worst ? worst : residual + departure;
    }
    report(sqrt(worst) < 25 * DBL_EPSILON, "%d x %d, columns apart by 2^-%d: %g units", m, n, bits,
           sqrt(worst) / DBL_EPSILON);
    free(A);
    free(Q);
    free(identity);
    free(work);
}

/* As in LAPACK, a column with zeros below the diagonal gets no reflector. */
static void test_triangular(int m, int n, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(m, n);
    for (int e = 0; e < m * n; e++)
        A[e] = e % m < e / m ? A[e] : V(e % m == e / m ? n : 0, 0);
    factor(m, n, A, queue);
    bool is_unchanged = true;
    for (int j = 0; j < n; j++)
        is_unchanged = is_unchanged && MAGMA_Z_EQUAL(A[j + j * m], V(n, 0)) &&
                       MAGMA_Z_EQUAL(A[m * n + j], MAGMA_Z_ZERO);
    EXPECT(is_unchanged);
    free(A);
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
    for (int bits = 0; bits < DBL_MANT_DIG + 9; bits += 1 + bits / 2)
        test_condition(300, 40, bits, queue);
    test_triangular(300, 20, queue);
    if (report_needs_gpu("a panel too tall for the registers")) {
        mb_knob_set(MB_PANEL_WIDE_BLOCKS, 1);
        test_condition(1100, 12, 2 * DBL_MANT_DIG, queue);
    }
    test_bad_arguments(queue);
    return report_finish(queue);
}
