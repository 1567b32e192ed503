/* LU, L D L^T and L D L^H without pivoting, their solves, and the inertia of a diagonal.
 * @precisions normal z -> s d c */
#include "driver/case.h"
#include "lu/zhetrf_nopiv.h"
#include "tuning.h"
#include "unit/zsolved.h"

/* MagmaFull stands for LU. */
typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
} kind;

/* `count` matrices side by side, with a spare row. What must not be read is NaN. */
typedef struct {
    kind kind;
    int m, n, ld, count;
    magmaDoubleComplex *data;
} matrices;

static bool is_stored(kind k, int i, int j)
{
    return k.uplo == MagmaFull || (k.uplo == MagmaLower ? i >= j : i <= j);
}

static magmaDoubleComplex *address(matrices A, int member, int i, int j)
{
    return A.data + i + (j + member * A.n) * A.ld;
}

static magmaDoubleComplex *new_on_device(matrices A, magma_queue_t queue)
{
    return upload(queue, A.ld * A.n * A.count, A.data);
}

/* The array is freed. */
static matrices fetch(matrices like, magmaDoubleComplex *dA, magma_queue_t queue)
{
    like.data = random_matrix(like.ld, like.n * like.count);
    magma_zgetvector(like.ld * like.n * like.count, dA, 1, like.data, 1, queue);
    magma_free(dA);
    return like;
}

/* Every third pivot is negative, and none is small. */
static matrices make(kind k, int m, int n, int count, int exponent)
{
    const matrices A = {k, m, n, m + 1, count, random_matrix(m + 1, n * count)};
    const double size = 4 * sqrt((double)mb_min(m, n));
    for (int member = 0; member < count; member++)
        for (int j = 0; j < n; j++)
            for (int i = 0; i <= m; i++) {
                magmaDoubleComplex *a = address(A, member, i, j);
                if (i == j)
                    *a = V(i % 3 ? size : -size, k.hermitian ? NAN : MAGMA_Z_IMAG(*a));
                *a = i < m && is_stored(k, i, j)
                         ? V(ldexp(MAGMA_Z_REAL(*a), exponent), ldexp(MAGMA_Z_IMAG(*a), exponent))
                         : MAGMA_Z_NAN;
            }
    return A;
}

/* Of the whole matrix. */
static wide element(matrices A, int member, int i, int j)
{
    const bool stored = is_stored(A.kind, i, j);
    const magmaDoubleComplex a = *address(A, member, stored ? i : j, stored ? j : i);
    const wide value = WIDE(MAGMA_Z_REAL(a), A.kind.hermitian && i == j ? 0 : MAGMA_Z_IMAG(a));
    return A.kind.hermitian && !stored ? conjl(value) : value;
}

static long double size_of(wide a)
{
    return fabsl(creall(a)) + fabsl(cimagl(a));
}

static wide probe(int j)
{
    return 1.5L + uniform(scramble((uint64_t)j + 77), false) / 2;
}

/* Whether A x = L U x in each row, to rounding. In a triangle, U is D times L's mirror image. */
static bool is_product(matrices A, matrices F, int member)
{
    const int pivots = (int)mb_min(A.m, A.n);
    wide *y = calloc((size_t)pivots, sizeof *y), *y_size = calloc((size_t)pivots, sizeof *y);
    REQUIRE(y && y_size);
    for (int i = 0; i < pivots; i++)
        for (int j = i; j < A.n; j++) {
            const wide d = A.kind.uplo != MagmaFull && j > i ? element(F, member, i, i) : 1,
                       term = d * element(F, member, i, j) * probe(j);
            y[i] += term;
            y_size[i] += size_of(term);
        }
    bool right = true;
    for (int i = 0; i < A.m; i++) {
        wide residual = 0;
        long double size = (long double)DBL_MIN * A.n;
        for (int j = 0; j < A.n; j++)
            residual += element(A, member, i, j) * probe(j);
        for (int j = 0; j <= i && j < pivots; j++) {
            const wide l = j < i ? element(F, member, i, j) : 1;
            residual -= l * y[j];
            size += size_of(l) * creall(y_size[j]);
        }
        right = right && size_of(residual) < 8 * DBL_EPSILON * size;
    }
    free(y);
    free(y_size);
    return right;
}

/* Whether the rest is still NaN, and a Hermitian diagonal is real. */
static bool has_shape(matrices F, int member)
{
    bool right = true;
    for (int j = 0; j < F.n; j++)
        for (int i = 0; i <= F.m; i++)
            if (i == F.m || !is_stored(F.kind, i, j))
                right = right && isnan(MAGMA_Z_REAL(*address(F, member, i, j)));
            else if (i == j && F.kind.hermitian)
                right = right && MAGMA_Z_IMAG(*address(F, member, i, j)) == 0;
    return right;
}

static magma_int_t factor(kind k, int m, int n, magmaDoubleComplex *dA, int ld, magma_int_t *info)
{
    return k.uplo == MagmaFull ? magma_zgetrf_nopiv_gpu(m, n, dA, ld, info)
                               : (k.hermitian ? magma_zhetrf_nopiv_gpu
                                              : magma_zsytrf_nopiv_gpu)(k.uplo, n, dA, ld, info);
}

static magma_int_t solve(kind k, magma_trans_t trans, int n, int nrhs, magmaDoubleComplex *dA,
                         int lda, magmaDoubleComplex *dB, int ldb, magma_int_t *info)
{
    return k.uplo == MagmaFull ? magma_zgetrs_nopiv_gpu(trans, n, nrhs, dA, lda, dB, ldb, info)
                               : (k.hermitian ? magma_zhetrs_nopiv_gpu : magma_zsytrs_nopiv_gpu)(
                                     k.uplo, n, nrhs, dA, lda, dB, ldb, info);
}

/* A stack goes by an array of pointers. `infos` is on the host. */
static void factor_all(matrices A, magmaDoubleComplex *dA, magma_int_t *infos, magma_queue_t queue)
{
    if (A.count == 1) {
        const magma_int_t returned = factor(A.kind, A.m, A.n, dA, A.ld, infos);
        EXPECT(returned == *infos);
        return;
    }
    magmaDoubleComplex **pointers = NULL;
    magma_int_t *dinfo = integers(A.count, queue);
    REQUIRE(magma_malloc((magma_ptr *)&pointers, (size_t)A.count * sizeof(void *)) == 0);
    magma_zset_pointer(pointers, dA, A.ld, 0, 0, A.ld * A.n, A.count, queue);
    if (A.kind.uplo == MagmaFull) {
        EXPECT(magma_zgetrf_nopiv_batched(A.m, A.n, pointers, A.ld, dinfo, A.count, queue) == 0);
    } else {
        mb_call call = mb_call_begin(queue, 0);
        mb_zhetrf_nopiv(&call, A.kind.hermitian, A.kind.uplo,
                        mb_zmatrix_pointed(pointers, A.n, A.n, A.ld, A.count), dinfo);
        EXPECT(mb_call_end(&call) == 0 && !call.has_exceeded_plan);
    }
    magma_getvector(A.count, sizeof *infos, dinfo, 1, infos, 1, queue);
    magma_free(pointers);
    magma_free(dinfo);
}

static bool has_inertia(int n, const magmaDoubleComplex *dA, int ld, int positive, int negative,
                        magma_queue_t queue)
{
    int *dcounts = (int *)integers(3, queue), counts[3];
    EXPECT(magmablas_zdiinertia(n, dA, ld, dcounts, queue) == 0);
    magma_getvector(3, sizeof *counts, dcounts, 1, counts, 1, queue);
    magma_free(dcounts);
    return counts[0] == positive && counts[1] == negative && counts[2] == n - positive - negative;
}

enum { MOST_MEMBERS = 19 };

static void test_factors(kind k, int m, int n, int count, int exponent, magma_queue_t queue)
{
    const matrices A = make(k, m, n, count, exponent);
    magmaDoubleComplex *dA = new_on_device(A, queue);
    magma_int_t infos[MOST_MEMBERS];
    factor_all(A, dA, infos, queue);
    const matrices F = fetch(A, dA, queue);
    bool right = true;
    for (int member = 0; member < count; member++)
        right = right && infos[member] == 0 && has_shape(F, member) && is_product(A, F, member);
    report(right, "%d factors of %d x %d times 2^%d, uplo %d, hermitian %d", count, m, n, exponent,
           k.uplo, k.hermitian);
    free(A.data);
    free(F.data);
}

static bool is_solution(matrices A, magma_trans_t trans, matrices X, matrices B)
{
    bool right = has_shape(X, 0);
    for (int c = 0; c < B.n; c++)
        for (int i = 0; i < A.n; i++) {
            wide residual = element(B, 0, i, c);
            long double size = (long double)DBL_MIN * A.n;
            for (int j = 0; j < A.n; j++) {
                const wide a = trans == MagmaNoTrans ? element(A, 0, i, j) : element(A, 0, j, i),
                           term = (trans == MagmaConjTrans ? conjl(a) : a) * element(X, 0, j, c);
                residual -= term;
                size += size_of(term);
            }
            right = right && size_of(residual) < 30 * DBL_EPSILON * size;
        }
    return right;
}

/* LU takes both steps at once for MagmaNoTrans. */
static void test_solve(kind k, magma_trans_t trans, int n, int nrhs, int exponent,
                       magma_queue_t queue)
{
    const matrices A = make(k, n, n, 1, exponent),
                   B = make((kind){MagmaFull, false}, n, nrhs, 1, exponent);
    magmaDoubleComplex *dA = new_on_device(A, queue), *dB = new_on_device(B, queue);
    magma_int_t info = -1;
    if (k.uplo == MagmaFull && trans == MagmaNoTrans)
        EXPECT(magma_zgesv_nopiv_gpu(n, nrhs, dA, A.ld, dB, B.ld, &info) == 0);
    else
        EXPECT(factor(k, n, n, dA, A.ld, &info) == 0 &&
               solve(k, trans, n, nrhs, dA, A.ld, dB, B.ld, &info) == 0);
    EXPECT(has_inertia(n, dA, A.ld, n - (n + 2) / 3, (n + 2) / 3, queue));
    const matrices X = fetch(B, dB, queue);
    report(info == 0 && is_solution(A, trans, X, B),
           "%d systems of order %d times 2^%d, uplo %d, hermitian %d, trans %d", nrhs, n, exponent,
           k.uplo, k.hermitian, trans);
    magma_free(dA);
    free(A.data);
    free(B.data);
    free(X.data);
}

/* In the last member, row and column i are zero, and so are the last. */
static void test_bad_pivot(kind k, int n, int i, int count, magma_queue_t queue)
{
    const matrices A = make(k, n, n, count, 0);
    const int last = count - 1;
    for (int c = 0; c < n; c++)
        for (int r = 0; r < n; r++)
            if ((r == i || c == i || r == n - 1 || c == n - 1) && is_stored(k, r, c))
                *address(A, last, r, c) = MAGMA_Z_ZERO;
    magmaDoubleComplex *dA = new_on_device(A, queue);
    magma_int_t infos[MOST_MEMBERS];
    factor_all(A, dA, infos, queue);
    const matrices F = fetch(A, dA, queue);
    report(infos[last] == i + 1 && (count == 1 || (infos[0] == 0 && is_product(A, F, 0))) &&
               (k.uplo == MagmaFull || is_product(A, F, last)),
           "a zero pivot at %d of %d, uplo %d, hermitian %d", i, n, k.uplo, k.hermitian);
    free(A.data);
    free(F.data);
}

static void test_singular_and_nan(kind k, magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, VALUES(V(3, 0), V(3, 0), V(3, 0), V(3, 0))),
                       *dB = upload(queue, VALUES(V(1, 0), V(2, 0))), x;
    magma_int_t info = 0;
    if (k.uplo == MagmaFull)
        EXPECT(magma_zgesv_nopiv_gpu(2, 1, dA, 2, dB, 2, &info) == 2 &&
               holds(queue, dB, VALUES(V(1, 0), V(2, 0))));
    else
        EXPECT(factor(k, 2, 2, dA, 2, &info) == 2);
    EXPECT(info == 2 && has_inertia(2, dA, 2, 1, 0, queue));
    EXPECT(solve(k, MagmaNoTrans, 2, 1, dA, 2, dB, 2, &info) == 0);
    magma_zgetvector(1, dB, 1, &x, 1, queue);
    EXPECT(isnan(MAGMA_Z_REAL(x)));
    magma_free(dA);
    magma_free(dB);

    const matrices A = make(k, 40, 40, 1, 0);
    *address(A, 0, 2, 2) = MAGMA_Z_NAN;
    dA = new_on_device(A, queue);
    EXPECT(factor(k, 40, 40, dA, A.ld, &info) == 0 && has_inertia(40, dA, A.ld, 1, 1, queue));
    magma_free(dA);
    free(A.data);
}

static void test_arguments(kind k, magma_queue_t queue)
{
    magmaDoubleComplex *d = upload(queue, VALUES(V(2, 0), V(3, 0), V(4, 0), V(5, 0)));
    magma_int_t info = 0;
    const kind bad = {k.uplo == MagmaFull ? MagmaFull : (magma_uplo_t)0, k.hermitian};
    EXPECT_XERBLA(-1, factor(bad, -1, 2, d, 2, &info));
    EXPECT_XERBLA(-2, factor(k, 2, -1, d, 2, &info));
    EXPECT_XERBLA(-3, factor(k, 2, 2, NULL, 2, &info));
    EXPECT_XERBLA(-4, factor(k, 2, 2, d, 1, &info));
    EXPECT(info == -4);
    EXPECT_XERBLA(-5, factor(k, 2, 2, d, 2, NULL));
    EXPECT_XERBLA(-1, solve(bad, (magma_trans_t)0, 2, 1, d, 2, d, 2, &info));
    EXPECT_XERBLA(-2, solve(k, MagmaNoTrans, -1, 1, d, 2, d, 2, &info));
    EXPECT_XERBLA(-3, solve(k, MagmaNoTrans, 2, -1, d, 2, d, 2, &info));
    EXPECT_XERBLA(-4, solve(k, MagmaNoTrans, 2, 1, NULL, 2, d, 2, &info));
    EXPECT_XERBLA(-5, solve(k, MagmaNoTrans, 2, 1, d, 1, d, 2, &info));
    EXPECT_XERBLA(-6, solve(k, MagmaNoTrans, 2, 1, d, 2, NULL, 2, &info));
    EXPECT_XERBLA(-7, solve(k, MagmaNoTrans, 2, 1, d, 2, d, 1, &info));
    EXPECT_XERBLA(-8, solve(k, MagmaNoTrans, 2, 1, d, 2, d, 2, NULL));
    EXPECT(factor(k, 0, 0, NULL, 1, &info) == 0 && info == 0);
    EXPECT(solve(k, MagmaNoTrans, 2, 0, NULL, 2, NULL, 2, &info) == 0);
    EXPECT(holds(queue, d, VALUES(V(2, 0), V(3, 0), V(4, 0), V(5, 0))));
    magma_free(d);
}

static void test_other_arguments(magma_queue_t queue)
{
    magmaDoubleComplex *d = upload(queue, VALUES(V(2, 0), V(3, 0), V(4, 0), V(5, 0))),
                       **pointers = (magmaDoubleComplex **)d;
    magma_int_t info = 0, *dinfo = integers(3, queue);
    EXPECT_XERBLA(-1, magma_zgesv_nopiv_gpu(-1, 1, d, 2, d, 2, &info));
    EXPECT_XERBLA(-2, magma_zgesv_nopiv_gpu(2, -1, d, 2, d, 2, &info));
    EXPECT_XERBLA(-4, magma_zgesv_nopiv_gpu(2, 1, d, 1, d, 2, &info));
    EXPECT_XERBLA(-6, magma_zgesv_nopiv_gpu(2, 1, d, 2, d, 1, &info));
    EXPECT_XERBLA(-1, magma_zgetrf_nopiv_batched(-1, 2, pointers, 2, dinfo, 1, queue));
    EXPECT_XERBLA(-3, magma_zgetrf_nopiv_batched(2, 2, NULL, 2, dinfo, 1, queue));
    EXPECT_XERBLA(-4, magma_zgetrf_nopiv_batched(2, 2, pointers, 1, dinfo, 1, queue));
    EXPECT_XERBLA(-5, magma_zgetrf_nopiv_batched(2, 2, pointers, 2, NULL, 1, queue));
    EXPECT_XERBLA(-6, magma_zgetrf_nopiv_batched(2, 2, pointers, 2, dinfo, -1, queue));
    EXPECT_XERBLA(-7, magma_zgetrf_nopiv_batched(2, 2, pointers, 2, dinfo, 1, NULL));
    EXPECT_XERBLA(-1, magmablas_zdiinertia(-1, d, 2, (int *)dinfo, queue));
    EXPECT_XERBLA(-3, magmablas_zdiinertia(2, d, 1, (int *)dinfo, queue));
    EXPECT_XERBLA(-4, magmablas_zdiinertia(2, d, 2, NULL, queue));
    EXPECT_XERBLA(-5, magmablas_zdiinertia(2, d, 2, (int *)dinfo, NULL));
    EXPECT(integer_at(dinfo, queue) == -1);
    EXPECT(magma_zgetrf_nopiv_batched(2, 2, NULL, 2, NULL, 0, queue) == 0);
    EXPECT(magma_zgetrf_nopiv_batched(0, 2, NULL, 1, dinfo, 3, queue) == 0 &&
           integer_at(dinfo + 2, queue) == 0);
    EXPECT(magma_zgesv_nopiv_gpu(2, 0, d, 2, NULL, 2, &info) == 0 &&
           holds(queue, d, VALUES(V(2, 0), V(1.5, 0), V(4, 0), V(-1, 0))));
    magma_free(d);
    magma_free(dinfo);
}

static void test_inertia(int n, magma_queue_t queue)
{
    const magmaDoubleComplex signs[] = {V(DBL_MIN / 4, -1), V(-INFINITY, 1), V(-0.0, 1), V(2, NAN),
                                        MAGMA_Z_NAN};
    const matrices A = make((kind){MagmaFull, false}, n, n, 1, 0);
    for (int i = 0; i < n; i++)
        *address(A, 0, i, i) = signs[i % 5];
    magmaDoubleComplex *dA = new_on_device(A, queue);
    EXPECT(has_inertia(n, dA, A.ld, n / 5 * 2, n / 5, queue));
    EXPECT(has_inertia(0, NULL, 1, 0, 0, queue));
    magma_free(dA);
    free(A.data);
}

static void test_kind(kind k, magma_queue_t queue)
{
    const int orders[] = {1, 8, 9, 17, 32, 33, 70}, large = is_emulated() ? 130 : 600;
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        test_factors(k, orders[i], orders[i], 1, 0, queue);
        test_factors(k, orders[i], orders[i], orders[i] < 10 ? MOST_MEMBERS : 2, 0, queue);
    }
    test_factors(k, large, large, 1, 0, queue);
    if (on_gpu(queue) && !is_emulated())
        test_factors(k, 2500, 2500, 1, 0, queue);
    test_solve(k, MagmaNoTrans, 5, 3, 0, queue);
    test_solve(k, MagmaNoTrans, 45, 35, 0, queue);
    test_solve(k, MagmaNoTrans, large, 1, 0, queue);
    const int extremes[] = {DBL_MIN_EXP - 8, DBL_MAX_EXP - 6};
    for (int i = 0; i < 2; i++) {
        test_factors(k, 40, 40, 1, extremes[i], queue);
        test_solve(k, MagmaNoTrans, 40, 2, extremes[i], queue);
    }
    test_bad_pivot(k, 5, 0, 1, queue);
    test_bad_pivot(k, 70, 40, 1, queue);
    test_bad_pivot(k, 40, 31, 3, queue);
    test_singular_and_nan(k, queue);
    test_arguments(k, queue);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const kind kinds[] = {{MagmaFull, false},
                          {MagmaLower, true},
                          {MagmaUpper, true},
                          {MagmaLower, false},
                          {MagmaUpper, false}},
               lu = kinds[0];
    const int count = MAGMA_Z_IS_COMPLEX ? 5 : 3;
    for (int i = 0; i < count; i++)
        test_kind(kinds[i], queue);
    const int shapes[][2] = {{1, 40}, {40, 1}, {90, 35}, {35, 90}, {20, 7}, {7, 20}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        for (int members = 1; members <= 3; members += 2)
            test_factors(lu, shapes[i][0], shapes[i][1], members, 0, queue);
    for (magma_trans_t trans = MagmaTrans; trans <= MagmaConjTrans; trans++) {
        test_solve(lu, trans, 7, 2, 0, queue);
        test_solve(lu, trans, 45, 35, 0, queue);
        test_solve(lu, trans, 140, 1, 0, queue);
    }
    test_other_arguments(queue);
    test_inertia(520, queue);
    mb_knob_set(MB_PACKED_M, 0);
    for (int i = 0; i < count; i++)
        test_factors(kinds[i], 70, 70, 1, 0, queue);
    return report_finish(queue);
}
