/* Householder reflectors and the QR factorization. Arguments are not checked, and sizes are those
 * of the views. Leaves need sizes above 0.
 * @precisions normal z -> s d c */
#pragma once

#include "options.h"
#include "view.h"

MAGMA_EXTERN void mb_zgeqrf(mb_call *call, mb_zmatrix A, mb_zvector tau);

/* Applies the reflectors in the columns of A to C. With MagmaBackward, they are those of LAPACK's
 * QL factorization. */
MAGMA_EXTERN void mb_zunmqr(mb_call *call, magma_direct_t direct, magma_side_t side,
                            magma_trans_t trans, mb_zmatrix A, mb_zvector tau, mb_zmatrix C);

/* One reflector. alpha and tau are in the queue's memory, and x may be empty. */
typedef void mb_zlarfg_t(mb_call *call, mb_zelement *alpha, mb_zvector x, mb_zelement *tau);
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_cuda;
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_host;

typedef struct {
    magma_side_t side;
    mb_zvector v;
    const mb_zelement *tau;
    mb_zmatrix C;
    bool conjugate_tau;
    bool unit_first; /* element 0 of v is not read, and counts as 1 */
    bool one_block;  /* on the GPU */
} mb_zlarf_args;

/* With tau = 0, C keeps its bits whatever v holds. */
typedef void mb_zlarf_t(mb_call *call, const mb_zlarf_args *args);
MAGMA_EXTERN mb_zlarf_t mb_zlarf_cuda;
MAGMA_EXTERN mb_zlarf_t mb_zlarf_host;

/* A block of reflectors, I - V T V^H. V has its ones and zeros, and T's other triangle is zero. */
typedef struct {
    mb_zmatrix V, T;
} mb_zblock;

/* The block of the reflectors in the columns of A, stored as for larft, in scratch memory. */
MAGMA_EXTERN mb_zblock mb_zblock_form(mb_call *call, magma_direct_t direct, mb_zmatrix A,
                                      mb_zvector tau);
MAGMA_EXTERN void mb_zblock_apply(mb_call *call, magma_side_t side, magma_trans_t trans,
                                  mb_zblock block, mb_zmatrix C);

/* Sets aside the scratch memory that it takes to form and apply the largest of a run of blocks, so
 * that a lack of it shows before anything is changed, and no later block allocates. */
MAGMA_EXTERN void mb_zblock_reserve(mb_call *call, int64_t order, int64_t count, int64_t width);

/* How many reflectors to gather for a C with this many vectors. */
MAGMA_EXTERN int64_t mb_zblock_size(const mb_call *call, int64_t width);

/* Writes the reflectors, with their ones and zeros, to the columns of E. Rows of V are conjugated,
 * so that the block is I - E T E^H either way. */
typedef void mb_zlarft_expand_t(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                                mb_zmatrix V, mb_zmatrix E);
MAGMA_EXTERN mb_zlarft_expand_t mb_zlarft_expand_cuda;
MAGMA_EXTERN mb_zlarft_expand_t mb_zlarft_expand_host;

/* Element (i, j) of that n x k matrix E. */
MAGMA_INLINE magmaDoubleComplex mb_zlarft_element(magma_direct_t direct, magma_storev_t storev,
                                                  int64_t n, int64_t k, const mb_zelement *V,
                                                  int64_t ldv, int64_t i, int64_t j)
{
    const int64_t past_one = direct == MagmaForward ? i - j : n - k + j - i;
    if (past_one <= 0)
        return past_one == 0 ? MAGMA_Z_ONE : MAGMA_Z_ZERO;
    return storev == MagmaColumnwise ? V[i + j * ldv] : MAGMA_Z_CONJ(V[j + i * ldv]);
}

/* T from tau and G = E^H E, by LAPACK's recurrence. Of G, only the strict triangle opposite to T's
 * is read: the lower one for MagmaForward. With `full`, T's other triangle is set to zero. */
typedef void mb_zlarft_from_gram_t(mb_call *call, magma_direct_t direct, mb_zmatrix G,
                                   mb_zvector tau, mb_zmatrix T, bool full);
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_cuda;
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_host;

/* The same from E itself. */
MAGMA_EXTERN void mb_zlarft_of_expanded(mb_call *call, magma_direct_t direct, mb_zmatrix E,
                                        mb_zvector tau, mb_zmatrix T, bool full);
