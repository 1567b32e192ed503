/* QR and products with reflectors on every path, with rows and columns from the subnormal numbers
 * up to overflow.
 * @precisions normal z -> s d c */
#include "unit/zgraded.h"

/* Reflectors as geqrf stores them, or with `is_whole` vectors that hold all their elements. */
typedef struct {
    int m, k;
    const magmaDoubleComplex *V, *tau;
    bool is_whole;
} reflectors;

static wide element_of(reflectors H, int i, int l)
{
    return i > l || H.is_whole ? widened(H.V[i + l * H.m]) : i == l;
}

/* x = Q x, or Q^H x. */
static void reflect(reflectors H, bool adjoint, wide *x)
{
    for (int step = 0; step < H.k; step++) {
        const int l = adjoint ? step : H.k - 1 - step;
        wide dot = 0;
        for (int i = 0; i < H.m; i++)
            dot += conjl(element_of(H, i, l)) * x[i];
        dot *= adjoint ? conjl(widened(H.tau[l])) : widened(H.tau[l]);
        for (int i = 0; i < H.m; i++)
            x[i] -= element_of(H, i, l) * dot;
    }
}

static long double norm_of(int m, const wide *x)
{
    long double squares = 0;
    for (int i = 0; i < m; i++)
        squares += creall(x[i] * conjl(x[i]));
    return sqrtl(squares);
}

/* |x - y| in units of the rounding of a line like x. */
static long double distance(int m, const wide *x, const wide *y)
{
    long double wrong = 0;
    for (int i = 0; i < m; i++)
        wrong += creall((x[i] - y[i]) * conjl(x[i] - y[i]));
    return sqrtl(wrong) / (norm_of(m, x) * DBL_EPSILON + sqrtl(m) * SMALLEST) / (1 + sqrtl(m) / 8);
}

/* Scales x until the largest part in it, or in its product with Q, has a drawn size. */
static void give_size(reflectors H, bool adjoint, wide *x)
{
    wide *y = wide_zeros(H.m);
    memcpy(y, x, (size_t)H.m * sizeof *x);
    reflect(H, adjoint, y);
    const long double scale = draw_size() / worse(largest_part_of(x, H.m), largest_part_of(y, H.m));
    for (int i = 0; i < H.m; i++)
        x[i] = widened(rounded(x[i] * scale));
    free(y);
}

/* Returns the factors, with the members' tau after them. */
static magmaDoubleComplex *factored(const path *p, const magmaDoubleComplex *A, magma_queue_t queue)
{
    const int m = p->m, n = p->n, all = (m + 1) * n * p->count;
    magmaDoubleComplex *dA = upload(queue, all, A), *QR = random_matrix(m, n * p->count);
    REQUIRE(magmablas_zgeqrf_batched_strided(m, n, dA, m, (int64_t)m * n, dA + m * n * p->count, n,
                                             p->count, queue) == 0);
    download(queue, all, dA, QR);
    return QR;
}

static reflectors reflectors_of(const path *p, const magmaDoubleComplex *QR, int member)
{
    return (reflectors){p->m, (int)mb_min(p->m, p->n), QR + member * p->m * p->n,
                        QR + (p->m * p->count + member) * p->n, false};
}

/* Q^H A - R, column by column. */
static long double residual(reflectors H, int n, const magmaDoubleComplex *A)
{
    wide *x = wide_zeros(2 * H.m), *r = x + H.m;
    long double worst = 0;
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < H.m; i++) {
            x[i] = widened(A[i + j * H.m]);
            r[i] = i <= j ? widened(H.V[i + j * H.m]) : 0;
        }
        reflect(H, true, x);
        worst = worse(worst, distance(H.m, x, r));
    }
    free(x);
    return worst;
}

/* How far Q^H times ungqr's columns is from the identity. */
static long double ungqr_error(const path *p, const magmaDoubleComplex *QR, magma_queue_t queue)
{
    const int m = p->m, n = p->n, k = (int)mb_min(m, n), all = (m + 1) * n * p->count;
    magmaDoubleComplex *dQ = upload(queue, all, QR), *Q = random_matrix(m, n * p->count);
    REQUIRE(magmablas_zungqr_batched_strided(m, k, k, dQ, m, (int64_t)m * n, dQ + m * n * p->count,
                                             n, p->count, queue) == 0);
    download(queue, all, dQ, Q);
    wide *x = wide_zeros(2 * m), *unit = x + m;
    long double worst = 0;
    for (int member = 0; member < p->count; member++)
        for (int j = 0; j < k; j += 1 + k / 8) {
            for (int i = 0; i < m; i++) {
                x[i] = widened(Q[i + (j + member * n) * m]);
                unit[i] = i == j;
            }
            reflect(reflectors_of(p, QR, member), true, x);
            worst = worse(worst, distance(m, unit, x));
        }
    free(x);
    free(Q);
    return worst;
}

/* Each column has a drawn norm. The rows are graded down by up to `spread` bits. Otherwise the
 * first row is heavy, so that the first reflector loses about twice a column's largest element. */
static void test_geqrf(const path *p, int spread, magma_queue_t queue)
{
    const int m = p->m, n = p->n;
    magmaDoubleComplex *A = random_matrix(m, n * p->count);
    wide *x = wide_zeros(2 * m), *rows = x + m;
    for (int i = 0; i < m; i++)
        rows[i] = i == 0 && !spread ? m : draw_power(-spread, 0);
    for (int j = 0; j < n * p->count; j++) {
        for (int i = 0; i < m; i++)
            x[i] = draw_element() * rows[i];
        const long double scale = draw_size() / norm_of(m, x);
        for (int i = 0; i < m; i++)
            A[i + j * m] = rounded(x[i] * scale);
    }
    magmaDoubleComplex *QR = factored(p, A, queue);
    long double worst = ungqr_error(p, QR, queue);
    for (int member = 0; member < p->count; member++)
        worst = worse(worst, residual(reflectors_of(p, QR, member), n, A + member * m * n));
    report(worst < 15, "geqrf, %d x %d, %d members, rows over %d bits: %Lg", m, n, p->count, spread,
           worst);
    free(A);
    free(x);
    free(QR);
}

/* Scaling columns by powers of two changes neither V nor tau, up to rounding, and scales R. A holds
 * few bits, so that a subnormal column is exact. Norms can exceed the largest number. */
static void test_scaled_columns(const path *p, magma_queue_t queue)
{
    const int m = p->m, n = p->n, columns = n * p->count;
    magmaDoubleComplex *A = random_matrix(m, columns);
    wide *x = wide_zeros(2 * m), *y = x + m, *scales = wide_zeros(columns);
    for (int e = 0; e < m * columns; e++)
        A[e] = V(rint(4 * MAGMA_Z_REAL(A[e])) + (e % m == e / m % n) * 4 * rint(sqrt(m)),
                 rint(4 * MAGMA_Z_IMAG(A[e])));
    magmaDoubleComplex *plain = factored(p, A, queue);
    for (int j = 0; j < columns; j++) {
        for (int i = 0; i < m; i++) {
            x[i] = widened(A[i + j * m]);
            y[i] = i <= j % n ? widened(plain[i + j * m]) : 0;
        }
        const int exponent = ilogbl(draw_size() / largest_part_of(x, 2 * m));
        scales[j] = fmaxl(ldexpl(1, exponent), SMALLEST);
        for (int i = 0; i < m; i++)
            A[i + j * m] = rounded(x[i] * scales[j]);
    }
    magmaDoubleComplex *QR = factored(p, A, queue);
    long double worst = 0;
    for (int j = 0; j < columns; j++) {
        for (int i = 0; i < m; i++) {
            x[i] = i <= j % n ? widened(plain[i + j * m]) * scales[j] : 0;
            y[i] = i <= j % n ? widened(QR[i + j * m]) : 0;
        }
        worst = worse(worst, distance(m, x, y));
        if (j % n >= m)
            continue;
        for (int i = 0; i < m; i++) {
            const int e = i == j % n ? m * columns + j : i + j * m;
            x[i] = i >= j % n ? widened(plain[e]) : 0;
            y[i] = i >= j % n ? widened(QR[e]) : 0;
        }
        worst = worse(worst, distance(m, x, y));
    }
    report(worst < 15, "scaled columns, %d x %d, %d members: %Lg", m, n, p->count, worst);
    free(A);
    free(x);
    free(scales);
    free(plain);
    free(QR);
}

/* A triangle with a huge first row and a tiny diagonal is its own R. */
static void test_triangle(const path *p, magma_queue_t queue)
{
    const int m = p->m, n = p->n;
    magmaDoubleComplex *A = random_matrix(m, n * p->count);
    for (int e = 0; e < m * n * p->count; e++)
        A[e] = V(e % m == 0 ? DBL_MAX : e % m == e / m % n ? DBL_MIN * 0x3p10F : 0, 0);
    magmaDoubleComplex *QR = factored(p, A, queue);
    bool same = true;
    for (int e = 0; e < m * n * p->count; e++)
        same = same && MAGMA_Z_EQUAL(QR[e], A[e]);
    report(same, "a triangle, %d x %d, %d members", m, n, p->count);
    free(A);
    free(QR);
}

typedef enum { UNMQR, LARFB, LARF, LARF_OF_LONG_V } product;

static magma_int_t multiply(product routine, magma_side_t side, bool adjoint, reflectors H,
                            int lines, magmaDoubleComplex *dC, magma_queue_t queue)
{
    const magma_trans_t trans = adjoint ? MagmaConjTrans : MagmaNoTrans;
    const int m = side == MagmaLeft ? H.m : lines, n = side == MagmaLeft ? lines : H.m, k = H.k;
    magmaDoubleComplex *dV = upload(queue, H.m * k, H.V), *dtau = upload(queue, k, H.tau),
                       *dT = NULL;
    REQUIRE(magma_zmalloc(&dT, (size_t)k * (size_t)(k + lines + H.m)) == 0);
    magma_int_t status;
    if (routine == UNMQR) {
        status = magmablas_zunmqr(side, trans, m, n, k, dV, H.m, dtau, dC, m, queue);
    } else if (routine == LARFB) {
        const bool rowwise = k % 2 == 0;
        magmaDoubleComplex *work = dT + k * k, *rows = work + k * lines;
        magmablas_zlarft(MagmaForward, MagmaColumnwise, H.m, k, dV, H.m, dtau, dT, k, queue);
        magmablas_zlaset(MagmaUpper, k, k, MAGMA_Z_ZERO, MAGMA_Z_ONE, dV, H.m, queue);
        magmablas_ztranspose_conj(H.m, k, dV, H.m, rows, k, queue);
        status = magma_zlarfb_gpu(
            side, trans, MagmaForward, rowwise ? MagmaRowwise : MagmaColumnwise, m, n, k,
            rowwise ? rows : dV, rowwise ? k : H.m, dT, k, dC, m, work, lines, queue);
    } else {
        status = magmablas_zlarf(side, m, n, dV, 1, dtau, dC, m, queue);
    }
    magma_queue_sync(queue);
    magma_free(dV);
    magma_free(dtau);
    magma_free(dT);
    return status;
}

/* Q has order p->m and p->n reflectors, and C has p->count lines, each of a drawn size. A line is
 * near a reflector's v, so that it loses about twice itself. C Q is (Q^H C^H)^H. */
static void test_product(product routine, magma_side_t side, bool adjoint, const path *p,
                         magma_queue_t queue)
{
    const path single = {.m = p->m, .n = p->n, .count = 1};
    const int m = p->m, lines = p->count;
    const bool left = side == MagmaLeft;
    magmaDoubleComplex *A = random_matrix(m, p->n), *QR = factored(&single, A, queue),
                       *C = random_matrix(m, lines);
    reflectors H = reflectors_of(&single, QR, 0);
    if (routine >= LARF) {
        const long double length = routine == LARF ? 1 : ldexpl(1, DBL_MAX_EXP / 3);
        for (int i = 0; i < m; i++)
            QR[i] = rounded(element_of(H, i, 0) * length);
        QR[m] = rounded(widened(QR[m]) / (length * length));
        H.is_whole = true;
    }
    wide *given = wide_zeros((int64_t)m * (lines + 1)), *found = given + m * lines;
    for (int j = 0; j < lines; j++) {
        wide *x = given + j * m;
        for (int i = 0; i < m; i++)
            x[i] = element_of(H, i, j % H.k) * (1 + draw_element() / 8);
        give_size(H, adjoint == left, x);
        /* Only unmqr lifts a subnormal line. The others round each of its terms. */
        const long double lift =
            routine != UNMQR && largest_part_of(x, m) < sqrtl(DBL_MIN) ? 1 / sqrtl(DBL_MIN) : 1;
        for (int i = 0; i < m; i++) {
            x[i] *= lift;
            C[left ? i + j * m : j + i * lines] = rounded(left ? x[i] : conjl(x[i]));
        }
    }
    magmaDoubleComplex *dC = upload(queue, m * lines, C);
    long double worst = multiply(routine, side, adjoint, H, lines, dC, queue) ? INFINITY : 0;
    download(queue, m * lines, dC, C);
    for (int j = 0; j < lines; j++) {
        for (int i = 0; i < m; i++)
            found[i] = left ? widened(C[i + j * m]) : conjl(widened(C[j + i * lines]));
        reflect(H, adjoint == left, given + j * m);
        worst = worse(worst, distance(m, given + j * m, found));
    }
    report(worst < 15, "%s from the %s, order %d, %d lines: %Lg",
           routine == UNMQR   ? "unmqr"
           : routine == LARFB ? "larfb"
                              : "larf",
           left ? "left" : "right", m, lines, worst);
    free(A);
    free(QR);
    free(C);
    free(given);
}

#define EACH_PATH(p, ...)                                                                          \
    for (const path *p = (const path[]){__VA_ARGS__, {0}}; p->m && (take_path(p, true), true);     \
         take_path(p++, false))

int main(void)
{
    magma_queue_t queue = report_start(0);
    EACH_PATH(p, {3, 4, 9, {{0}}}, {12, 9, 3, {{0}}}, {20, 25, 3, {{0}}}, {9, 8, 1, {{0}}},
              {70, 45, 1, {{0}}}, {34, 70, 1, {{MB_QR_SMALL_UPDATE, 0}}},
              {70, 129, 1, {{MB_QR_BLOCK, 64}, {MB_QR_BLOCK_MB, 0}}}, {130, 36, 2, {{0}}},
              {600, 6, 2, {{0}}}, {600, 10, 1, {{MB_PANEL_CLUSTER, 0}}},
              {4200, 10, 1, {{MB_PANEL_WIDE_BLOCKS, 0}}}, {6200, 3, 1, {{0}}})
    {
        test_geqrf(p, 0, queue);
        test_geqrf(p, DBL_MAX_EXP - DBL_MIN_EXP, queue);
        test_scaled_columns(p, queue);
        test_triangle(p, queue);
    }
    for (int right = 0; right < 2; right++) {
        const magma_side_t side = right ? MagmaRight : MagmaLeft;
        EACH_PATH(p, {9, 5, 20, {{0}}}, {150, 37, 12, {{0}}}, {4200, 2, 6, {{0}}})
        {
            test_product(UNMQR, side, p->n % 2, p, queue);
            test_product(LARFB, side, p->n > 5, p, queue);
        }
        EACH_PATH(p, {3, 1, 300, {{0}}}, {200, 1, 40, {{0}}},
                  {300, 1, 70, {{MB_LARF_ROW_LENGTH, 0}}}, {8300, 1, 8, {{MB_LARF_RING_PIECES, 0}}},
                  {8300, 1, 8, {{MB_LARF_RING_PIECES, 99}, {MB_LARF_ROW_LENGTH, 99999}}})
        {
            test_product(LARF, side, false, p, queue);
            test_product(LARF_OF_LONG_V, side, false, p, queue);
        }
    }
    return report_finish(queue);
}
