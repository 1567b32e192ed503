/* The triangle T of a block of reflectors, in three steps: write V out in full, form V^H V by one
 * product, and run LAPACK's recurrence on that small matrix.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zlarft(magma_direct_t direct, magma_storev_t storev, int64_t n,
                                   int64_t k, const magmaDoubleComplex *V, int64_t ldv,
                                   const magmaDoubleComplex *tau, magmaDoubleComplex *T,
                                   int64_t ldt, magma_queue_t queue);

/* Writes the reflectors, with their ones and zeros, to the columns of the n x k matrix E. Rows of V
 * are conjugated, so that the block is I - E T E^H either way. For n >= k > 0. */
typedef magma_int_t mb_zlarft_expand_t(magma_direct_t direct, magma_storev_t storev, int64_t n,
                                       int64_t k, const magmaDoubleComplex *V, int64_t ldv,
                                       magmaDoubleComplex *E, int64_t lde, magma_queue_t queue);
MAGMA_EXTERN mb_zlarft_expand_t mb_zlarft_expand_cuda;
MAGMA_EXTERN mb_zlarft_expand_t mb_zlarft_expand_host;

/* T from tau and G = E^H E, for k > 0. Of G, only the strict triangle opposite to T's is read: the
 * lower one for MagmaForward. With `full`, T's other triangle is set to zero. G and T are apart. */
typedef magma_int_t mb_zlarft_from_gram_t(magma_direct_t direct, int64_t k,
                                          const magmaDoubleComplex *G, int64_t ldg,
                                          const magmaDoubleComplex *tau, magmaDoubleComplex *T,
                                          int64_t ldt, bool full, magma_queue_t queue);
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_cuda;
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_host;

/* Where the three steps leave their results. */
typedef struct {
    magmaDoubleComplex *E;
    int64_t lde;
    magmaDoubleComplex *G; /* k x k, without padding */
    magmaDoubleComplex *T;
    int64_t ldt;
    bool full;
} mb_zlarft_results;

/* All three steps, unchecked, for n >= k > 0. */
MAGMA_EXTERN magma_int_t mb_zlarft_steps(magma_direct_t direct, magma_storev_t storev, int64_t n,
                                         int64_t k, const magmaDoubleComplex *V, int64_t ldv,
                                         const magmaDoubleComplex *tau,
                                         const mb_zlarft_results *out, magma_queue_t queue);

/* Element (i, j) of E. */
MAGMA_INLINE magmaDoubleComplex mb_zlarft_element(magma_direct_t direct, magma_storev_t storev,
                                                  int64_t n, int64_t k, const magmaDoubleComplex *V,
                                                  int64_t ldv, int64_t i, int64_t j)
{
    const int64_t past_one = direct == MagmaForward ? i - j : n - k + j - i;
    if (past_one <= 0)
        return past_one == 0 ? MAGMA_Z_ONE : MAGMA_Z_ZERO;
    return storev == MagmaColumnwise ? V[i + j * ldv] : MAGMA_Z_CONJ(V[j + i * ldv]);
}
