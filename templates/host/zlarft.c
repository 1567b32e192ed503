/* @precisions normal z -> s d c */
#include "api/zlarft.h"

#include "index.h"

magma_int_t mb_zlarft_expand_host(magma_direct_t direct, magma_storev_t storev, int64_t n,
                                  int64_t k, const magmaDoubleComplex *V, int64_t ldv,
                                  magmaDoubleComplex *E, int64_t lde, magma_queue_t queue)
{
    (void)queue;
    for (int64_t j = 0; j < k; j++)
        for (int64_t i = 0; i < n; i++)
            E[i + j * lde] = mb_zlarft_element(direct, storev, n, k, V, ldv, i, j);
    return MAGMA_SUCCESS;
}

/* Column j is -tau[j] T G(:, j), over the reflectors before j. */
magma_int_t mb_zlarft_from_gram_host(magma_direct_t direct, int64_t k, const magmaDoubleComplex *G,
                                     int64_t ldg, const magmaDoubleComplex *tau,
                                     magmaDoubleComplex *T, int64_t ldt, bool full,
                                     magma_queue_t queue)
{
    (void)queue;
    const bool forward = direct == MagmaForward;
    const magma_uplo_t triangle = forward ? MagmaUpper : MagmaLower,
                       written = full ? MagmaFull : triangle;
    const int64_t first = forward ? 0 : k - 1, step = forward ? 1 : -1;
    for (int64_t j = first; j >= 0 && j < k; j += step) {
        magmaDoubleComplex *column = T + j * ldt;
        for (int64_t i = mb_rows_begin(written, k, j); i < mb_rows_end(written, k, j); i++)
            column[i] = i == j ? tau[j] : MAGMA_Z_ZERO;
        for (int64_t l = first; l != j && !MAGMA_Z_EQUAL(tau[j], MAGMA_Z_ZERO); l += step) {
            const magmaDoubleComplex weight = MAGMA_Z_MUL(tau[j], MAGMA_Z_CONJ(G[j + l * ldg]));
            for (int64_t i = mb_rows_begin(triangle, k, l); i < mb_rows_end(triangle, k, l); i++)
                column[i] = MAGMA_Z_SUB(column[i], MAGMA_Z_MUL(weight, T[i + l * ldt]));
        }
    }
    return MAGMA_SUCCESS;
}
