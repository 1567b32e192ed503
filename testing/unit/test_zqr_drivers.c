/* MAGMA's drivers that make and use Q, and its trsm for arrays on the host.
 * @precisions normal z -> s d c
 * @family drivers */
#include "driver/harness.h"
#include "tuning.h"
#include "unit/zproduct_checks.h"

enum { M = 37, N = 20, SIDES = 3 };

/* C is Q^H B from the left, and B Q from the right. */
static void test_unmqr(magma_queue_t queue, bool on_device, magma_side_t side, mb_zmatrix V,
                       const magmaDoubleComplex *tau, mb_zmatrix Q)
{
    const bool left = side == MagmaLeft;
    const magma_trans_t trans = left ? MagmaConjTrans : MagmaNoTrans;
    const int m = left ? M : SIDES, n = left ? SIDES : M;
    const mb_zmatrix B = random_view(m, n), C = random_view(m, n);
    magmaDoubleComplex *dV = sent(queue, V), *dC = sent(queue, C), work[1];
    magma_int_t info = -99;
    for (magma_int_t lwork = -1; lwork <= 1; lwork += 2) {
        work[0] = MAGMA_Z_ZERO;
        if (on_device)
            magma_zunmqr_gpu(side, trans, m, n, N, dV, M, tau, dC, m, work, lwork, NULL, 0, &info);
        else
            magma_zunmqr(side, trans, m, n, N, (void *)V.data, M, tau, (void *)C.data, m, work,
                         lwork, &info);
        EXPECT(info == 0 && MAGMA_Z_REAL(work[0]) == SIDES);
    }
    if (on_device)
        fetch(queue, dC, C);
    EXPECT(left ? is_product(true, Q, B, C) : is_product(false, B, Q, C));
    magma_free(dV);
    magma_free(dC);
    free(B.data);
    free(C.data);
}

/* The residual is orthogonal to the columns of A. */
static void test_geqrs(magma_queue_t queue, mb_zmatrix A, mb_zmatrix V,
                       const magmaDoubleComplex *tau)
{
    const mb_zmatrix B = random_view(M, SIDES), X = random_view(M, SIDES);
    magmaDoubleComplex *dV = sent(queue, V), *dB = sent(queue, B), work[1];
    magma_int_t info = -99;
    EXPECT(!magma_zgeqrs_gpu(M, N, SIDES, NULL, M, NULL, NULL, NULL, M, work, -1, &info) &&
           MAGMA_Z_REAL(work[0]) >= 1);
    EXPECT(!magma_zgeqrs_gpu(M, N, SIDES, dV, M, tau, NULL, dB, M, work, 1, &info) && !info);
    fetch(queue, dB, X);
    bool is_orthogonal = true;
    for (int j = 0; j < SIDES; j++)
        for (int l = 0; l < N; l++) {
            wide sum = 0;
            for (int i = 0; i < M; i++) {
                wide residual = element_at(B, i, j);
                for (int k = 0; k < N; k++)
                    residual -= element_at(A, i, k) * element_at(X, k, j);
                sum += conjl(element_at(A, i, l)) * residual;
            }
            is_orthogonal = is_orthogonal && is_rounding(cabsl(sum), M, A);
        }
    EXPECT(is_orthogonal);
    magma_free(dV);
    magma_free(dB);
    free(B.data);
    free(X.data);
}

static void test_qr(magma_queue_t queue, bool on_device)
{
    const mb_zmatrix A = random_view(M, N), Q = random_view(M, M), R = random_view(M, N);
    magmaDoubleComplex *dQ = sent(queue, Q), tau[N], work[1];
    magma_int_t info = -99;
    if (on_device) {
        magma_zgeqrf_gpu(M, N, dQ, M, tau, NULL, &info);
        fetch(queue, dQ, R);
    } else {
        magma_zgeqrf_ooc(M, N, (void *)R.data, M, tau, work, 1, &info);
        magma_zsetvector(M * N, (void *)R.data, 1, dQ, 1, queue);
    }
    EXPECT(info == 0 && !magma_zungqr_gpu(M, M, N, dQ, M, tau, NULL, 0, &info));
    fetch(queue, dQ, Q);
    test_unmqr(queue, on_device, MagmaLeft, R, tau, Q);
    test_unmqr(queue, on_device, MagmaRight, R, tau, Q);
    test_geqrs(queue, A, R, tau);
    fill_beside(MagmaUpper, R, MAGMA_Z_ZERO);
    EXPECT(is_orthonormal(Q, false) && is_product(false, Q, R, A));

    EXPECT(!magma_zungqr_gpu(2, 1, 0, dQ, 2, NULL, NULL, 0, &info) &&
           holds(queue, dQ, VALUES(V(1, 0), V(0, 0))));
    magma_free(dQ);
    free(A.data);
    free(Q.data);
    free(R.data);
}

static void test_trsm(magma_side_t side, magma_uplo_t uplo)
{
    const bool left = side == MagmaLeft;
    const int m = left ? N : SIDES, n = left ? SIDES : N;
    const mb_zmatrix T = definite_view(N), B = random_view(m, n), X = random_view(m, n);
    fill_beside(uplo, T, MAGMA_Z_NAN);
    EXPECT(!magma_ztrsm_m(2, side, uplo, left ? MagmaConjTrans : MagmaNoTrans, MagmaNonUnit, m, n,
                          MAGMA_Z_HALF, (void *)T.data, N, (void *)X.data, m));
    fill_beside(uplo, T, MAGMA_Z_ZERO);
    for (int i = 0; i < m * n; i++)
        B.data[i] = MAGMA_Z_MUL(MAGMA_Z_HALF, B.data[i]);
    EXPECT(left ? is_product(true, T, X, B) : is_product(false, X, T, B));
    EXPECT(!magma_ztrsm_m(1, side, uplo, MagmaNoTrans, MagmaUnit, m, n, MAGMA_Z_ZERO, NULL, N,
                          (void *)X.data, m) &&
           MAGMA_Z_EQUAL(X.data[m * n - 1], MAGMA_Z_ZERO));
    free(T.data);
    free(B.data);
    free(X.data);
}

static void test_refusals(void)
{
    magmaDoubleComplex a[4] = {0};
    magma_int_t info = 0;
    EXPECT_XERBLA(-4, magma_zgeqrf_gpu(2, 1, a, 1, a, NULL, &info));
    EXPECT_XERBLA(-7, magma_zgeqrf_gpu(1, 1, a, 1, a, NULL, NULL));
    EXPECT_XERBLA(-3, magma_zungqr_gpu(2, 1, 2, a, 2, a, NULL, 0, &info));
    EXPECT_XERBLA(-12, magma_zunmqr(MagmaLeft, MagmaNoTrans, 1, 1, 1, a, 1, a, a, 1, a, 0, &info));
    EXPECT_XERBLA(-15, magma_zunmqr_gpu(MagmaLeft, MagmaNoTrans, 1, 1, 1, a, 1, a, a, 1, a, 1, NULL,
                                        0, NULL));
    EXPECT_XERBLA(-2, magma_zgeqrs_gpu(1, 2, 1, a, 1, a, NULL, a, 1, a, 1, &info));
    EXPECT_XERBLA(-12, magma_ztrsm_m(1, MagmaRight, MagmaLower, MagmaNoTrans, MagmaUnit, 2, 1,
                                     MAGMA_Z_ONE, a, 1, a, 1));
    EXPECT(info == -2);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    for (int on_card = 0; on_card <= on_gpu(queue); on_card++) {
        mb_knob_set(MB_HOST_REDUCE_N, on_card ? 0 : 10 * M);
        mb_knob_set(MB_HOST_SOLVE_N, on_card ? 0 : 10 * M);
        test_qr(queue, false);
        test_trsm(MagmaLeft, MagmaLower);
        test_trsm(MagmaRight, MagmaUpper);
    }
    test_qr(queue, true);
    test_refusals();
    return report_finish(queue);
}
