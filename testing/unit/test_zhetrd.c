/* The tridiagonal reduction beside LAPACK, on special values, and through MAGMA's form.
 * @precisions normal z -> s d c */
#include "driver/harness.h"
#include "host/lapack.h"
#include "tuning.h"
#include "unit/zvalues.h"

typedef struct {
    magmaDoubleComplex *A, *tau, *wA, *work;
    magma_zreal_t *d, *e;
} result;

static result result_create(int n)
{
    result r = {random_matrix(n, n), .wA = random_matrix(n + 1, n),
                .work = random_matrix(64, n + 65), .d = calloc(2 * (size_t)n, sizeof *r.d)};
    REQUIRE(r.d);
    r.tau = r.A + n * n;
    r.e = r.d + n;
    return r;
}

static void result_free(result r)
{
    free(r.A);
    free(r.wA);
    free(r.work);
    free(r.d);
}

static void reduce(magma_uplo_t uplo, int n, result r, magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, n * n, r.A);
    magma_int_t info = 1;
    magma_zhetrd_gpu(uplo, n, dA, n, r.d, r.e, r.tau, r.wA, n + 1, r.work,
                     n * magma_get_zhetrd_nb(n), &info);
    EXPECT(info == 0);
    magma_zgetvector(n * n, dA, 1, r.A, 1, queue);
    magma_free(dA);
}

static bool is_stored(magma_uplo_t uplo, int n, int i, int j)
{
    return i >= mb_rows_begin(uplo, n, j) && i < mb_rows_end(uplo, n, j);
}

/* LAPACK's Q, made of our reflectors, turns A into our T. wA gets A's triangle and nothing else. */
static void test_lapack_applies_ours(magma_uplo_t uplo, int n, magma_queue_t queue)
{
    const result r = result_create(n), fresh = result_create(n);
    magmaDoubleComplex *C = fresh.A;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            if (i == j || !is_stored(uplo, n, i, j))
                C[i + j * n] =
                    i == j ? V(MAGMA_Z_REAL(C[i + j * n]), 0) : MAGMA_Z_CONJ(C[j + i * n]);
    reduce(uplo, n, r, queue);
    for (const char *side = "LR"; *side; side++) {
        const char trans = *side == 'R' ? 'N' : MAGMA_Z_IS_COMPLEX ? 'C' : 'T';
        EXPECT(LAPACKE_zunmtr_work(LAPACK_COL_MAJOR, *side, *lapack_uplo_const(uplo), trans, n, n,
                                   r.A, n, r.tau, C, n, r.work, 64 * (n + 65)) == 0);
    }
    bool close = true, copied = true;
    for (int j = 0; j < n; j++)
        for (int i = 0; i <= n; i++) {
            const int at = i + j * (n + 1);
            copied = copied && MAGMA_Z_EQUAL(r.wA[at], is_stored(uplo, n, i, j) ? r.A[i + j * n]
                                                                                : fresh.wA[at]);
            const magma_zreal_t t = i == j ? r.d[j] : abs(i - j) == 1 ? r.e[mb_min(i, j)] : 0;
            close = close && (i == n || MAGMA_Z_ABS(MAGMA_Z_SUB(C[i + j * n], V(t, 0))) <
                                            30 * DBL_EPSILON * sqrt(n));
        }
    report(close, "LAPACK with our reflectors, %s, order %d", lapack_uplo_const(uplo), n);
    report(copied, "the host's copy, %s, order %d", lapack_uplo_const(uplo), n);
    result_free(r);
    result_free(fresh);
}

/* A bad element beside the middle of the diagonal spoils the end of T. */
static void test_not_finite(magma_uplo_t uplo, int n, magmaDoubleComplex bad, magma_queue_t queue)
{
    const result r = result_create(n);
    r.A[n / 2 + (n / 2 + 1) * n] = r.A[n / 2 + 1 + n / 2 * n] = bad;
    reduce(uplo, n, r, queue);
    report(!isfinite(r.d[uplo == MagmaLower ? n - 1 : 0]), "%g in a matrix of order %d",
           (double)MAGMA_Z_REAL(bad), n);
    result_free(r);
}

/* As in LAPACK, a diagonal matrix stays as it is whatever it holds, and -0 counts as negative. */
static void test_special_values(int n, magma_queue_t queue)
{
    const result diagonal = result_create(n), signed_zero = result_create(n);
    for (int i = 0; i < n * n; i++)
        diagonal.A[i] = V(i == n + 1 ? INFINITY : i % (n + 1) == 0 ? i : 0, 0);
    reduce(MagmaLower, n, diagonal, queue);
    bool kept = true;
    for (int i = 0; i < n; i++)
        kept = kept && diagonal.d[i] == (i == 1 ? INFINITY : (magma_zreal_t)(i * (n + 1))) &&
               diagonal.e[i] == 0;
    report(kept, "an infinite element of a diagonal matrix of order %d", n);
    signed_zero.A[1] = V(-0.0, 0);
    reduce(MagmaLower, n, signed_zero, queue);
    report(signed_zero.e[0] > 0, "a pivot of -0 in a matrix of order %d", n);
    result_free(diagonal);
    result_free(signed_zero);
}

static void test_workspace(magma_queue_t queue)
{
    const magma_int_t nb = magma_get_zhetrd_nb(2), lwork = 2 * nb;
    magmaDoubleComplex *dA = upload(queue, VALUES(V(1, 0), V(2, 3), V(2, -3), V(4, 0))), tau[1],
                       wA[4], work[128];
    magma_zreal_t d[2], e[1];
    magma_int_t info = 1;
    REQUIRE(nb > 0 && nb <= 64);
    magma_zhetrd_gpu(MagmaLower, 100001, NULL, 100001, NULL, NULL, NULL, NULL, 100001, work, -1,
                     &info);
    EXPECT(info == 0 && (magma_int_t)MAGMA_Z_REAL(work[0]) == 100001 * magma_get_zhetrd_nb(100001));
    EXPECT(magma_zhetrd_gpu(MagmaLower, 0, NULL, 1, NULL, NULL, NULL, NULL, 1, NULL, 0, &info) ==
           0);
    EXPECT_XERBLA(-8,
                  magma_zhetrd_gpu(MagmaLower, 2, dA, 2, d, e, tau, NULL, 2, work, lwork, &info));
    EXPECT_XERBLA(-9, magma_zhetrd_gpu(MagmaLower, 2, dA, 2, d, e, tau, wA, 1, work, -1, &info));
    EXPECT_XERBLA(-10, magma_zhetrd_gpu(MagmaLower, 2, dA, 2, d, e, tau, wA, 2, NULL, -1, &info));
    EXPECT_XERBLA(-11,
                  magma_zhetrd_gpu(MagmaLower, 2, dA, 2, d, e, tau, wA, 2, work, lwork - 1, &info));
    EXPECT(info == -11);
    EXPECT_XERBLA(-12, magma_zhetrd_gpu(MagmaLower, 2, dA, 2, d, e, tau, wA, 2, work, lwork, NULL));
    EXPECT(holds(queue, dA, VALUES(V(1, 0), V(2, 3), V(2, -3), V(4, 0))));
    magma_free(dA);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const int orders[] = {1, 2, 33, is_emulated() ? 40 : 170}, middle = is_emulated() ? 35 : 70;
    const int large = on_gpu(queue) && !is_emulated() ? 2200 : middle;
    for (magma_uplo_t uplo = MagmaUpper; uplo <= MagmaLower; uplo++) {
        for (int i = 0; i < 4; i++)
            test_lapack_applies_ours(uplo, orders[i], queue);
        for (int i = 0; i < 2; i++) {
            test_not_finite(uplo, i ? large : 9, MAGMA_Z_NAN, queue);
            test_not_finite(uplo, i ? large : 9, V(INFINITY, 0), queue);
        }
    }
    test_workspace(queue);
    test_special_values(middle, queue);
    mb_knob_set(MB_HETRD_TAIL_N, 1);
    test_special_values(middle, queue);
    return report_finish(queue);
}
