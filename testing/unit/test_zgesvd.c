/* Matrices on which other libraries fail, with their known results.
 * @precisions normal z -> s d c */
#include <string.h>

#include "driver/harness.h"
#include "magmablas/zgels.h"
#include "magmablas/zgesvd.h"
#include "magmablas/zpolar.h"
#include "svd/zsvd.h"
#include "tuning.h"
#include "unit/zgesvd_checks.h"

enum { MOST_VALUES = 150 };

static magma_queue_t queue;
static magma_int_t *dinfo; /* and the rank behind it */
static magma_zreal_t *ds, s[MOST_VALUES];

static mb_zmatrix by_rows(int m, int n, int exponent, const double *elements)
{
    const mb_zmatrix A = random_view(m, n);
    for (int i = 0; i < m * n; i++)
        A.data[i / n + i % n * m] = V((magma_zreal_t)ldexp(elements[i], exponent), 0);
    return A;
}

static magmaDoubleComplex *to_queue(mb_zmatrix A)
{
    return upload(queue, (magma_int_t)(A.m * A.n), A.data);
}

/* Frees the queue's copy. */
static void from_queue(magmaDoubleComplex *memory, mb_zmatrix A)
{
    magma_zgetvector((magma_int_t)(A.m * A.n), memory, 1, (void *)A.data, 1, queue);
    magma_free(memory);
}

static magma_int_t integer(int index)
{
    magma_int_t value = -1;
    magma_igetvector(1, dinfo + index, 1, &value, 1, queue);
    return value;
}

/* Whether info is the expected one, and a finite A is decomposed. Sets s, and frees A. */
static bool decomposes(mb_zmatrix A, magma_int_t info)
{
    const int m = (int)A.m, n = (int)A.n, k = m < n ? m : n;
    const mb_zmatrix U = random_view(m, k), VT = random_view(k, n);
    magmaDoubleComplex *dA = to_queue(A), *dU = to_queue(U), *dVT = to_queue(VT);
    REQUIRE(!magmablas_zgesvd(MagmaSomeVec, m, n, dA, m, ds, dU, m, dVT, k, dinfo, queue));
    magma_getvector(k, sizeof(magma_zreal_t), ds, 1, s, 1, queue);
    from_queue(dU, U);
    from_queue(dVT, VT);
    const bool is_right = integer(0) == info && (info ? isnan(s[0]) : is_svd(A, U, s, VT));
    magma_free(dA);
    free(A.data);
    free(U.data);
    free(VT.data);
    return is_right;
}

static bool is_near(double x, double expected, double scale)
{
    return fabs(x - expected) <= 8 * DBL_EPSILON * scale;
}

static void test_known_values(void)
{
    const double counted[] = {INFINITY, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16},
                 of_rank_two[] = {1, 0, 1, 0, 1, 1, 1, 1, 2, 1, -1, 0}, zeros[12] = {0};
    EXPECT(decomposes(by_rows(4, 4, 0, counted), 1));
    EXPECT(decomposes(by_rows(4, 3, 0, zeros), 0) && s[0] == 0 && s[2] == 0);
    const int far = DBL_MAX_EXP * 600 / 1024;
    for (int exponent = -far; exponent <= far; exponent += far) {
        const double unit = ldexp(1, exponent);
        EXPECT(decomposes(by_rows(4, 3, exponent, of_rank_two), 0) &&
               is_near(s[0], 3 * unit, 3 * unit) && is_near(s[1], sqrt(3) * unit, 3 * unit) &&
               is_near(s[2], 0, 3 * unit));
    }
    /* The square of e is lost beside 1. */
    const double e = ldexp(1, -DBL_MANT_DIG / 2 - 4);
    EXPECT(decomposes(by_rows(3, 2, 0, (double[]){1, 1, e, 0, 0, e}), 0) &&
           is_near(s[0], sqrt(2 + e * e), 1) && is_near(s[1], e, 1));
}

/* Copies of a bidiagonal matrix, with values that are equal in many digits. */
static void test_glued(int copies, double glue)
{
    enum { ORDER = 21 };
    const int n = ORDER * copies;
    const mb_zmatrix A = random_view(n, n);
    memset(A.data, 0, sizeof *A.data * (size_t)n * (size_t)n);
    for (int j = 0; j < n; j++) {
        A.data[j + j * n] = V((magma_zreal_t)(1 + abs(j % ORDER - ORDER / 2)), 0);
        if (j > 0)
            A.data[j - 1 + j * n] = V(j % ORDER ? 1 : (magma_zreal_t)glue, 0);
    }
    report(decomposes(A, 0), "%d copies, glued by %g", copies, glue);
}

static void test_in_parts(void)
{
    mb_knob_set(MB_SVD_PARTS, 2);
    mb_knob_set(MB_SVD_PART_ROWS, 80);
    for (int m = 160; m < 400; m += 79)
        for (int n = 1; n <= 10; n += 9)
            EXPECT(decomposes(random_view(m, n), 0) && decomposes(random_view(n, m), 0));
    for (int i = 0; i < 250 * 3; i += 107) {
        const mb_zmatrix A = random_view(250, 3);
        A.data[i] = V(i % 2 ? NAN : INFINITY, 0);
        EXPECT(decomposes(A, 1));
    }
}

/* Solves in B, and returns the rank. Frees A. */
static magma_int_t least_squares(mb_zmatrix A, mb_zmatrix B)
{
    const int m = (int)A.m;
    magmaDoubleComplex *dA = to_queue(A), *dB = to_queue(B);
    REQUIRE(
        !magmablas_zgelsd(m, (int)A.n, (int)B.n, dA, m, dB, m, ds, -1, dinfo + 1, dinfo, queue));
    from_queue(dB, B);
    magma_free(dA);
    free(A.data);
    return integer(0) ? -1 : integer(1);
}

/* Frees both. */
static bool agree(mb_zmatrix X, mb_zmatrix expected, double divisor, double scale)
{
    bool is_right = true;
    for (int64_t j = 0; j < expected.n; j++)
        for (int64_t i = 0; i < expected.m; i++)
            is_right =
                is_right &&
                is_rounding(cabsl(element_at(X, i, j) - element_at(expected, i, j) / divisor),
                            scale, X);
    free(X.data);
    free(expected.data);
    return is_right;
}

/* d I - o ones */
static mb_zmatrix shifted_ones(int n, int d, int o)
{
    const mb_zmatrix A = random_view(n, n);
    for (int i = 0; i < n * n; i++)
        A.data[i] = V((magma_zreal_t)((i % (n + 1) == 0) * d - o), 0);
    return A;
}

static void test_least_squares(void)
{
    const mb_zmatrix b = by_rows(4, 1, 0, (double[]){1, 2, 3, 4});
    EXPECT(least_squares(by_rows(4, 3, 0, (double[]){1, 2, 3, 2, 4, 6, 1, 0, 1, 0, 1, 1}), b) == 2);
    EXPECT(agree(b, by_rows(3, 1, 0, (double[]){26, -10, 16}), 39, 10));
    const int n = is_emulated() ? 50 : MOST_VALUES;
    const mb_zmatrix X = shifted_ones(n, 1, 0);
    EXPECT(least_squares(shifted_ones(n, n, 1), X) == n - 1);
    EXPECT(agree(X, shifted_ones(n, n, 1), n * n, 1.0 / n));
}

/* Of (1, 2, 2)^T (0, 3, 4), times 0 or 1. Without H, U has the same bits. */
static void test_polar(double factor)
{
    double a[] = {0, 3, 4, 0, 6, 8, 0, 6, 8}, h[] = {0, 0, 0, 0, 27, 36, 0, 36, 48};
    for (int i = 0; i < 9; i++) {
        a[i] *= factor;
        h[i] *= factor;
    }
    const mb_zmatrix A = by_rows(3, 3, 0, a), H = random_view(3, 3);
    magmaDoubleComplex *dA = to_queue(A), *alone = to_queue(A), *dH = to_queue(H);
    EXPECT(!magmablas_zpolar(3, 3, dA, 3, dH, 3, dinfo, queue) && !integer(0));
    EXPECT(!magmablas_zpolar(3, 3, alone, 3, NULL, 1, dinfo, queue) && !integer(0));
    from_queue(dA, A);
    from_queue(dH, H);
    EXPECT(is_orthonormal(A, false) && holds(queue, alone, 9, A.data));
    EXPECT(agree(H, by_rows(3, 3, 0, h), 5, 15 * factor));
    magma_free(alone);
    free(A.data);
}

/* Both members have columns of very different sizes. In the second, the last one is the sum of the
 * others. */
static void test_rank_by_qr(int m, int n)
{
    magmaDoubleComplex *A = random_matrix(m, 2 * n + 2), *last = A + (2 * n - 1) * m;
    for (int i = 0; i < m; i++) {
        last[i] = MAGMA_Z_ZERO;
        for (int j = n; j < 2 * n - 1; j++)
            last[i] = MAGMA_Z_ADD(last[i], A[i + j * m]);
    }
    for (int i = 0; i < 2 * m * n; i++)
        A[i] = magma_zscalar_ldexp(A[i], i / m % 3 * 30 - 30);
    magmaDoubleComplex *dA = upload(queue, m * (2 * n + 2), A);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_zgels(&call, &(mb_zgels_args){MagmaNoTrans, mb_zmatrix_strided(dA, m, n, m, m * n, 2),
                                     mb_zmatrix_strided(dA + 2 * m * n, m, 1, m, m, 2), dinfo,
                                     DBL_EPSILON});
    report(!mb_call_end(&call) && integer(0) == 0 && integer(1) == 1,
           "gels's test of the rank at %d x %d", m, n);
    magma_free(dA);
    free(A);
}

int main(void)
{
    queue = report_start(0);
    REQUIRE(!magma_imalloc(&dinfo, 2) && !magma_malloc((void **)&ds, sizeof s));
    for (int stages = 0; stages <= (on_gpu(queue) ? 2 : 0); stages++) {
        mb_knob_set(MB_STAGES, stages);
        test_known_values();
        test_polar(0);
        test_polar(1);
        for (int digits = 1; digits <= 15 && stages != 1; digits += is_emulated() ? 7 : 1)
            test_glued(is_emulated() ? 2 : 7, pow(10, -digits));
    }
    mb_knob_set(MB_STAGES, 0);
    test_least_squares();
    test_in_parts();
    test_rank_by_qr(5, 3);
    test_rank_by_qr(is_emulated() ? 50 : 3000, is_emulated() ? 40 : 300);
    magma_free(dinfo);
    magma_free(ds);
    return report_finish(queue);
}
