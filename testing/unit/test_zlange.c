/* The norms of a matrix, at every scale.
 * @precisions normal z -> s d c
 * @family blas */
#include "unit/zgesvd_checks.h"

static const magma_norm_t norms[] = {MagmaOneNorm, MagmaInfNorm, MagmaFrobeniusNorm, MagmaMaxNorm};
enum { NORMS = 4 };

static long double expected(magma_norm_t norm, mb_zmatrix A)
{
    const bool by_rows = norm == MagmaInfNorm;
    long double largest = 0, squares = 0;
    for (int64_t j = 0; j < (by_rows ? A.m : A.n); j++) {
        long double sum = 0;
        for (int64_t i = 0; i < (by_rows ? A.n : A.m); i++) {
            const long double size = cabsl(by_rows ? element_at(A, j, i) : element_at(A, i, j));
            sum += size;
            squares += size * size;
            largest = fmaxl(largest, norm == MagmaMaxNorm ? size : sum);
        }
    }
    return norm == MagmaFrobeniusNorm ? sqrtl(squares) : largest;
}

/* A row of NaN lies below the matrix. */
static void test_size(magma_queue_t queue, int m, int n, int power)
{
    const int ld = m + 1;
    const mb_zmatrix A = mb_zmatrix_block(random_view(ld, n), 0, 0, m, n);
    for (int i = 0; i < ld * n; i++)
        A.data[i] = i % ld == m ? MAGMA_Z_NAN : magma_zscalar_ldexp(A.data[i], power);
    magmaDoubleComplex *dA = upload(queue, ld * n, A.data);
    for (int i = 0; i < NORMS; i++) {
        const long double norm = expected(norms[i], A),
                          found = magmablas_zlange(norms[i], m, n, dA, ld, NULL, 0, queue);
        report(is_rounding(fabsl(found - norm), fmaxl(norm, DBL_MIN / 8), A),
               "norm %d of %d x %d, times 2^%d", norms[i], m, n, power);
    }
    for (int is_nan = 0; is_nan < 2 && power == 0; is_nan++) {
        magma_zsetvector(1, &(magmaDoubleComplex[]){V(is_nan ? NAN : INFINITY, 0)}[0], 1,
                         dA + m / 2, 1, queue);
        for (int i = 0; i < NORMS; i++) {
            const magma_zreal_t found = magmablas_zlange(norms[i], m, n, dA, ld, NULL, 0, queue);
            EXPECT(is_nan ? isnan(found) : found == INFINITY);
        }
    }
    magma_free(dA);
    free(A.data);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    static const int sizes[][2] = {{1, 1}, {3, 5}, {33, 70}, {2100, 2}, {2, 4200}};
    for (int i = 0; i < 5; i++)
        test_size(queue, sizes[i][0], sizes[i][1], 0);
    test_size(queue, 40, 9, DBL_MAX_EXP - 8);
    test_size(queue, 40, 9, DBL_MIN_EXP - 3);
    EXPECT(magmablas_zlange(MagmaOneNorm, 0, 3, NULL, 1, NULL, 0, queue) == 0);
    EXPECT_XERBLA(-1, magmablas_zlange(MagmaTwoNorm, 0, 0, NULL, 1, NULL, 0, queue));
    EXPECT_XERBLA(-4, EXPECT(magmablas_zlange(MagmaMaxNorm, 1, 1, NULL, 1, NULL, 0, queue) == -4));
    return report_finish(queue);
}
