/* Copies, laset and lacpy.
 * @precisions normal z -> s d c */
#include <stdlib.h>

#include "unit/zvalues.h"

typedef void vector_copy(magma_int_t, const magmaDoubleComplex *, magma_int_t, magmaDoubleComplex *,
                         magma_int_t, magma_queue_t);

static void test_vector_copy(vector_copy *copy, bool from_host, bool to_host, magma_queue_t queue)
{
    static const int increments[] = {1, 2, -1, -3};
    enum { N = 3, CELLS = 7 };
    for (int pair = 0; pair < 16; pair++) {
        const int incx = increments[pair / 4], incy = increments[pair % 4];
        magmaDoubleComplex x[CELLS], y[CELLS], expected[CELLS];
        for (int i = 0; i < CELLS; i++) {
            x[i] = V(i + 1, -i);
            y[i] = expected[i] = V(-9, 9);
        }
        for (int i = 0; i < N; i++)
            expected[(incy < 0 ? i - N + 1 : i) * incy] = x[(incx < 0 ? i - N + 1 : i) * incx];
        magmaDoubleComplex *dx = upload(queue, CELLS, x), *dy = upload(queue, CELLS, y);
        copy(N, from_host ? x : dx, incx, to_host ? y : dy, incy, queue);
        magma_queue_sync(queue);
        if (to_host)
            magma_zsetvector(CELLS, y, 1, dy, 1, NULL);
        report(holds(queue, dy, CELLS, expected), "a vector copy with incx %d, incy %d", incx,
               incy);
        magma_free(dx);
        magma_free(dy);
    }
}

static void test_matrix_copies(magma_queue_t queue)
{
    const magmaDoubleComplex o = V(0, 0), a = V(1, 5), b = V(2, 6), c = V(3, 7), d = V(4, 8);
    magmaDoubleComplex host[] = {a, b, o, o, c, d};
    magmaDoubleComplex *dA = upload(queue, VALUES(o, o, o, o, o)),
                       *dB = upload(queue, VALUES(o, o, o, o));
    magma_zsetmatrix(2, 2, host, 4, dA, 3, queue);
    EXPECT(holds(queue, dA, VALUES(a, b, o, c, d)));
    magma_zcopymatrix(2, 2, dA, 3, dB, 2, queue);
    EXPECT(holds(queue, dB, VALUES(a, b, c, d)));
    magma_zgetmatrix(1, 4, dB, 1, host + 2, 1, queue);
    EXPECT(MAGMA_Z_EQUAL(host[2], a) && MAGMA_Z_EQUAL(host[3], b));
    magma_zsetmatrix_async(1, 2, host, 2, dA + 1, 3, queue);
    magma_zcopymatrix_async(1, 2, dA + 1, 3, dB + 1, 2, queue);
    magma_zgetmatrix_async(2, 1, dB + 2, 2, host, 2, queue);
    magma_queue_sync(queue);
    EXPECT(MAGMA_Z_EQUAL(host[0], c) && MAGMA_Z_EQUAL(host[1], a));

    EXPECT_XERBLA(0, magma_zsetmatrix(0, 5, NULL, 0, NULL, 0, queue));
    EXPECT_XERBLA(-1, magma_zsetmatrix(-1, 2, host, 2, dB, 2, queue));
    EXPECT_XERBLA(-7, magma_zsetmatrix(2, 2, host, 2, dB, 1, queue));
    EXPECT_XERBLA(-4, magma_zsetvector(2, host, 0, dB, 1, queue));
    EXPECT(holds(queue, dB, VALUES(a, a, c, a)));
    magma_free(dA);
    magma_free(dB);
}

static void test_laset_and_lacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                 magma_queue_t queue)
{
    const magma_int_t ld = m + 1, cells = ld * (n + 1);
    const magmaDoubleComplex old = V(-1, -1), off = V(2, 3), diag = V(4, 5);
    magmaDoubleComplex *host = malloc((size_t)cells * sizeof *host);
    REQUIRE(host);
    for (magma_int_t i = 0; i < cells; i++)
        host[i] = old;
    magmaDoubleComplex *dA = upload(queue, cells, host), *dB = upload(queue, cells, host);
    for (int copies = 0; copies < 2; copies++) {
        magmablas_zlaset(copies ? MagmaFull : uplo, m, n, off, diag, dA, ld, queue);
        if (copies)
            magmablas_zlacpy(uplo, m, n, dA, ld, dB, ld, queue);
        magma_zgetvector(cells, copies ? dB : dA, 1, host, 1, queue);
        bool right = true;
        for (magma_int_t cell = 0; cell < cells; cell++) {
            const magma_int_t i = cell % ld, j = cell / ld;
            const bool inside =
                i < m && j < n && (uplo != MagmaLower || i >= j) && (uplo != MagmaUpper || i <= j);
            right = right && MAGMA_Z_EQUAL(host[cell], !inside ? old : i == j ? diag : off);
        }
        report(right, "%s of %d x %d, %s", copies ? "lacpy" : "laset", (int)m, (int)n,
               lapack_uplo_const(uplo));
    }
    EXPECT_XERBLA(-1, magmablas_zlaset((magma_uplo_t)0, m, n, off, diag, dA, ld, queue));
    EXPECT_XERBLA(-7, magmablas_zlacpy(uplo, m, n, dA, ld, dB, m - 1, queue));
    magma_free(dA);
    magma_free(dB);
    free(host);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_vector_copy(magma_zsetvector, true, false, queue);
    test_vector_copy(magma_zsetvector_async, true, false, queue);
    test_vector_copy(magma_zgetvector, false, true, queue);
    test_vector_copy(magma_zgetvector_async, false, true, queue);
    test_vector_copy(magma_zcopyvector, false, false, queue);
    test_vector_copy(magma_zcopyvector_async, false, false, queue);
    test_matrix_copies(queue);
    static const magma_int_t sizes[][2] = {{0, 3},     {3, 0},    {1, 1},
                                           {257, 255}, {3, 4099}, {1048579, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (magma_uplo_t uplo = MagmaUpper; uplo <= MagmaFull; uplo++)
            test_laset_and_lacpy(uplo, sizes[i][0], sizes[i][1], queue);
    return report_finish(queue);
}
