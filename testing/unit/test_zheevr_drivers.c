/* MAGMA's heevr, heevx and hegst.
 * @precisions normal z -> s d c
 * @family drivers */
#include "driver/harness.h"
#include "tuning.h"
#include "unit/zproduct_checks.h"

enum { N = 12 };

typedef struct {
    magma_int_t found, info, integers[2 * N + 1];
    magma_zreal_t w[N + 1];
} result;

static result solve(bool by_heevr, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                    mb_zmatrix A, const magma_zreal_t *bounds, mb_zmatrix Z)
{
    result r = {.found = -1, .info = -99};
    for (int i = 0; i <= 2 * N; i++)
        r.integers[i] = -1;
    magmaDoubleComplex work[1];
    magma_zreal_t rwork[1];
    magma_int_t iwork[1];
    for (magma_int_t size = -1; size <= 1; size += 2) {
        if (by_heevr)
            magma_zheevr(jobz, range, uplo, N, (void *)A.data, N, bounds[0], bounds[1], 3, 5, 0,
                         &r.found, r.w, (void *)Z.data, (magma_int_t)Z.ld, r.integers, work, size,
                         rwork, size, iwork, size, &r.info);
        else
            magma_zheevx(jobz, range, uplo, N, (void *)A.data, N, bounds[0], bounds[1], 3, 5, 0,
                         &r.found, r.w, (void *)Z.data, (magma_int_t)Z.ld, work, size, NULL, NULL,
                         r.integers, &r.info);
        EXPECT(MAGMA_Z_REAL(work[0]) >= 2 * N &&
               (!by_heevr || (rwork[0] >= 24 * N && iwork[0] >= 10 * N)));
    }
    return r;
}

static bool are_pairs(const result *r, mb_zmatrix Z)
{
    const mb_zmatrix A = definite_view(N), scaled = random_view(N, (int)Z.n);
    for (int j = 0; j < Z.n; j++)
        for (int i = 0; i < N; i++)
            scaled.data[i + j * N] = MAGMA_Z_MUL(V(r->w[j], 0), Z.data[i + j * Z.ld]);
    const bool is_right = is_orthonormal(Z, false) && is_product(false, A, Z, scaled);
    free(A.data);
    free(scaled.data);
    return is_right;
}

/* Z has room for just the vectors that are due. Both ranges select the third to the fifth. */
static result test_range(bool by_heevr, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                         const result *all)
{
    const int count = all ? 3 : N, integers = jobz == MagmaVec ? (by_heevr ? 2 : 1) * count : 0;
    const magma_zreal_t bounds[] = {all ? (all->w[1] + all->w[2]) / 2 : 0,
                                    all ? (all->w[4] + all->w[5]) / 2 : 0};
    const mb_zmatrix A = definite_view(N),
                     Z = jobz == MagmaVec
                             ? mb_zmatrix_block(random_view(N + 1, count), 0, 0, N, count)
                             : mb_zmatrix_of(NULL, 0, 0, 1);
    fill_beside(uplo, A, MAGMA_Z_NAN);
    const result r = solve(by_heevr, jobz, range, uplo, A, bounds, Z);
    EXPECT(r.info == 0 && r.found == count && r.w[count] == 0 && r.integers[integers] == -1);
    EXPECT(isnan(MAGMA_Z_REAL(A.data[uplo == MagmaLower ? N : 1])));
    EXPECT(jobz == MagmaNoVec || are_pairs(&r, Z));
    for (int i = 0; i < integers; i++)
        EXPECT(r.integers[i] == (!by_heevr ? 0 : i % 2 ? N : 1));
    for (int i = 0; i < count && all; i++)
        EXPECT(is_rounding(fabsl((long double)r.w[i] - all->w[2 + i]), all->w[N - 1], A));
    free(A.data);
    free(Z.data);
    return r;
}

static void test_bad_input(bool by_heevr)
{
    const mb_zmatrix A = definite_view(N), Z = random_view(N, N);
    const magma_zreal_t bounds[] = {1, 0};
    A.data[0] = MAGMA_Z_NAN;
    const result r = solve(by_heevr, MagmaVec, MagmaRangeI, MagmaLower, A, bounds, Z);
    EXPECT(r.info == 1 && r.found >= 0 && r.found <= 3);
    free(A.data);
    free(Z.data);
}

static void test_refusals(void)
{
    magmaDoubleComplex a[4] = {0};
    magma_zreal_t w[2];
    magma_int_t found = -1, info = 0;
    EXPECT_XERBLA(-15, magma_zheevr(MagmaVec, MagmaRangeAll, MagmaLower, 2, a, 2, 0, 0, 0, 0, 0,
                                    &found, w, a, 1, NULL, a, 1, w, 1, &found, 1, &info));
    EXPECT_XERBLA(-22, magma_zheevr(MagmaVec, MagmaRangeAll, MagmaLower, 2, a, 2, 0, 0, 0, 0, 0,
                                    &found, w, a, 2, NULL, a, 1, w, 1, &found, 0, &info));
    EXPECT_XERBLA(-8, magma_zheevx(MagmaVec, MagmaRangeV, MagmaLower, 2, a, 2, 1, 0, 0, 0, 0,
                                   &found, w, a, 2, a, 1, NULL, NULL, NULL, &info));
    EXPECT_XERBLA(-7, magma_zhegst(1, MagmaLower, 2, a, 2, a, 1, &info));
    EXPECT(found == -1 &&
           !magma_zheevx(MagmaVec, MagmaRangeAll, MagmaLower, 0, NULL, 1, 0, 0, 0, 0, 0, &found,
                         NULL, NULL, 1, a, 1, NULL, NULL, NULL, &info) &&
           found == 0);
}

/* With L = [2 0; 1 1], L^-1 A L^-H is [1 1; 1 3] for A = [4 4; 4 6], and L^H A L is [38 14; 14 6].
 */
static void test_hegst(magma_int_t itype, magma_uplo_t uplo)
{
    const int between = uplo == MagmaLower ? 1 : 2;
    magmaDoubleComplex A[] = {V(4, 0), V(-7, 0), V(-7, 0), V(6, 0)},
                       B[] = {V(2, 0), MAGMA_Z_NAN, MAGMA_Z_NAN, V(1, 0)};
    A[between] = V(4, 0);
    B[between] = V(1, 0);
    magma_int_t info = -99;
    EXPECT(!magma_zhegst(itype, uplo, 2, A, 2, B, 2, &info) && !info);
    EXPECT(MAGMA_Z_EQUAL(A[0], V(itype == 1 ? 1 : 38, 0)) &&
           MAGMA_Z_EQUAL(A[between], V(itype == 1 ? 1 : 14, 0)) &&
           MAGMA_Z_EQUAL(A[3], V(itype == 1 ? 3 : 6, 0)) &&
           MAGMA_Z_EQUAL(A[3 - between], V(-7, 0)));
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    for (int on_card = 0; on_card <= on_gpu(queue); on_card++) {
        mb_knob_set(MB_HOST_EIGEN_N, on_card ? 0 : 10 * N);
        mb_knob_set(MB_HOST_SOLVE_N, on_card ? 0 : 10 * N);
        for (int by_heevr = 0; by_heevr < 2; by_heevr++) {
            const magma_uplo_t uplo = by_heevr ? MagmaLower : MagmaUpper;
            const result all = test_range(by_heevr, MagmaVec, MagmaRangeAll, uplo, NULL);
            test_range(by_heevr, MagmaVec, MagmaRangeV, uplo, &all);
            test_range(by_heevr, by_heevr ? MagmaVec : MagmaNoVec, MagmaRangeI, uplo, &all);
            test_bad_input(by_heevr);
            test_hegst(1, uplo);
            test_hegst(2, uplo);
        }
    }
    test_refusals();
    return report_finish(queue);
}
