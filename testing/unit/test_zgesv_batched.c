/* MAGMA's batched gesv and posv, and its block sizes for their factorizations.
 * @precisions normal z -> s d c
 * @family drivers */
#include "unit/zproduct_checks.h"

enum { COUNT = 3, SINGULAR = 1 };

/* Pointers to the members in reverse order. */
static void *pointers_to(magma_queue_t queue, void *first, size_t bytes)
{
    void *host[COUNT], *device = NULL;
    for (size_t k = 0; k < COUNT; k++)
        host[k] = (char *)first + (COUNT - 1 - k) * bytes;
    REQUIRE(!magma_malloc(&device, sizeof host));
    magma_setvector(COUNT, sizeof *host, (void *)host, 1, device, 1, queue);
    return device;
}

static mb_zmatrix member(mb_zmatrix all, int64_t k)
{
    return mb_zmatrix_columns(all, k * all.n / COUNT, all.n / COUNT);
}

/* MagmaFull stands for gesv. */
static void test_solve(magma_queue_t queue, magma_uplo_t uplo, int n, int nrhs)
{
    const mb_zmatrix A = random_view(n, n * COUNT), definite = definite_view(n),
                     B = random_view(n, nrhs * COUNT), X = random_view(n, nrhs * COUNT);
    for (int k = 0; k < COUNT; k++)
        for (int i = 0; i < n * n; i++)
            if (k == SINGULAR || uplo != MagmaFull)
                member(A, k).data[i] =
                    MAGMA_Z_MUL(V(k == SINGULAR ? 0 : k + 1, 0), definite.data[i]);
    magmaDoubleComplex *dA = sent(queue, A), *dB = sent(queue, B);
    magma_int_t *integers = NULL, info[COUNT];
    REQUIRE(!magma_imalloc(&integers, (size_t)(n + 1) * COUNT));
    void *As = pointers_to(queue, dA, sizeof *dA * n * n),
         *Bs = pointers_to(queue, dB, sizeof *dB * n * nrhs),
         *pivots = pointers_to(queue, integers + COUNT, sizeof *integers * n);
    for (int sides = nrhs; sides >= 0; sides -= nrhs) {
        magma_zsetvector(n * n * COUNT, (void *)A.data, 1, dA, 1, queue);
        magma_memset(integers, 1, sizeof info);
        EXPECT(!(uplo == MagmaFull ? magma_zgesv_batched(n, sides, As, n, pivots, sides ? Bs : NULL,
                                                         n, integers, COUNT, queue)
                                   : magma_zposv_batched(uplo, n, sides, As, n, sides ? Bs : NULL,
                                                         n, integers, COUNT, queue)));
        magma_igetvector(COUNT, integers, 1, info, 1, queue);
        fetch(queue, dB, X);
        for (int k = 0; k < COUNT; k++)
            report(k == SINGULAR
                       ? info[k] == 1 &&
                             memcmp((void *)member(X, k).data, (void *)member(B, k).data,
                                    sizeof *B.data * n * nrhs) == 0
                       : !info[k] && is_product(false, member(A, k), member(X, k), member(B, k)),
                   "member %d of order %d, with uplo %d", k, n, uplo);
    }
    EXPECT_XERBLA(-7,
                  magma_zgesv_batched(n, nrhs, As, n, pivots, Bs, n - 1, integers, COUNT, queue));
    EXPECT_XERBLA(-10,
                  magma_zposv_batched(MagmaLower, n, nrhs, As, n, Bs, n, integers, COUNT, NULL));
    void *const on_device[] = {dA, dB, integers, As, Bs, pivots};
    for (int i = 0; i < 6; i++)
        magma_free(on_device[i]);
    free(A.data);
    free(definite.data);
    free(B.data);
    free(X.data);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_solve(queue, MagmaFull, 5, 2);
    test_solve(queue, MagmaFull, 40, 1);
    test_solve(queue, MagmaLower, 5, 2);
    test_solve(queue, MagmaUpper, 40, 3);
    EXPECT(!magma_zgesv_batched(3, 1, NULL, 3, NULL, NULL, 3, NULL, 0, queue));
    EXPECT(!magma_zposv_batched(MagmaLower, 3, 1, NULL, 3, NULL, 3, NULL, 0, queue));
    EXPECT(magma_get_zgetrf_nb(100, 100) > 0 && magma_get_zpotrf_nb(100) > 0);
    return report_finish(queue);
}
