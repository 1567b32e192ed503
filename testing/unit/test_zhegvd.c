/* The generalized eigenproblem with a B that is not definite, or an A or B that is not finite.
 * @precisions normal z -> s d c */
#include "unit/zeigen_blocks.h"

/* A is diag(1, 1, a), and B is [1 b 0; b 1 0; 0 0 1]. */
static void test_info(magma_int_t itype, magma_uplo_t uplo, magmaDoubleComplex a,
                      magmaDoubleComplex b, magma_int_t info, magma_queue_t queue)
{
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0);
    for (int has_range = 0; has_range < 2; has_range++) {
        magmaDoubleComplex *A = upload(queue,
                                       VALUES(one, zero, zero, zero, one, zero, zero, zero, a)),
                           *B = upload(queue, VALUES(one, b, zero, b, one, zero, zero, zero, one)),
                           *w = upload(queue, VALUES(zero, zero, zero));
        magma_int_t *found = integers(2, queue);
        const magma_int_t status =
            has_range ? magmablas_zhegvdx(itype, MagmaVec, MagmaRangeI, uplo, 3, A, 3, B, 3, 0, 0,
                                          1, 2, found + 1, (magma_zreal_t *)w, found, queue)
                      : magmablas_zhegvd(itype, MagmaVec, uplo, 3, A, 3, B, 3, (magma_zreal_t *)w,
                                         found, queue);
        EXPECT(status == 0 && integer_at(found, queue) == info);
        if (has_range && info > 3)
            EXPECT(integer_at(found + 1, queue) == 0);
        magma_free(A);
        magma_free(B);
        magma_free(w);
        magma_free(found);
    }
}

/* B is I with one bad element (i, j), which spoils the minor of order i + 1. In a stack, the
 * others' B is I. */
static void test_bad_element(const path *way, magma_uplo_t uplo, int i, int j,
                             magmaDoubleComplex bad, magma_queue_t queue)
{
    const int n = way->n, size = n * n, members = way->members, itype = 1 + (i + j) % 3;
    magmaDoubleComplex *A = random_matrix(n, members * n), *B = random_matrix(n, members * n);
    for (int k = 0; k < members * size; k++)
        B[k] = V(k % size % (n + 1) == 0, 0);
    B[uplo == MagmaLower ? i + j * n : j + i * n] = bad;
    magmaDoubleComplex *dA = upload(queue, members * size, A),
                       *dB = upload(queue, members * size, B), *dw = upload(queue, members * n, A);
    magma_int_t *infos = integers(members, queue);
    EXPECT(magmablas_zhegvd_batched_strided(itype, MagmaVec, uplo, n, dA, n, size, dB, n, size,
                                            (magma_zreal_t *)dw, n, infos, members, queue) == 0);
    report(integer_at(infos, queue) == n + i + 1, "%s, B(%d, %d) = %g", way->name, i, j,
           (double)MAGMA_Z_REAL(bad));
    if (members > 1)
        EXPECT(integer_at(infos + members - 1, queue) == 0);
    free(A);
    free(B);
    magma_free(dA);
    magma_free(dB);
    magma_free(dw);
    magma_free(infos);
}

static void test_bad_elements(const path *way, magma_queue_t queue)
{
    const int last = way->n - 1,
              places[][2] = {{0, 0}, {last, last}, {last / 2, last / 2}, {last, 0}};
    const magmaDoubleComplex bad[] = {V(INFINITY, 0), V(-INFINITY, 0), MAGMA_Z_NAN};
    const bool is_slow = is_emulated() && way->n > 10;
    for (int k = 0; k < 12; k++)
        if (!is_slow || k == way->n % 4)
            test_bad_element(way, (k + k / 4) % 2 ? MagmaLower : MagmaUpper, places[k % 4][0],
                             places[k % 4][1], bad[k / 4], queue);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    for (magma_int_t itype = 1; itype <= 3; itype++) {
        const magma_uplo_t uplo = itype == 2 ? MagmaUpper : MagmaLower;
        test_info(itype, uplo, MAGMA_Z_ONE, V(2, 0), 5, queue);
        test_info(itype, uplo, MAGMA_Z_ONE, MAGMA_Z_NAN, 5, queue);
        test_info(itype, uplo, MAGMA_Z_NAN, MAGMA_Z_HALF, 1, queue);
    }
    for (const path *way = paths; way < paths + PATHS; way++)
        if (take_path(way, queue))
            test_bad_elements(way, queue);
    return report_finish(queue);
}
