/* Householder reflectors and the QR factorization. Arguments are not checked, and sizes are those
 * of the views. Leaves need sizes above 0. The blocks of reflectors take the chunks of stack.h.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zheadroom.h"
#include "options.h"
#include "stack.h"

/* `negligible` is as in zgeqr2.h. An A that comes with it is taken to be scaled already. */
MAGMA_EXTERN void mb_zgeqrf(mb_call *call, mb_zmatrix A, mb_zvector tau,
                            const magma_zreal_t *negligible);

/* Also B = Q^H B, for a B that is far from overflow. */
MAGMA_EXTERN void mb_zgeqrf_and_apply(mb_call *call, mb_zmatrix A, mb_zvector tau, mb_zmatrix B);
/* Replaces A, whose first tau.n columns hold geqrf's reflectors, by the first columns of Q. */
MAGMA_EXTERN void mb_zungqr(mb_call *call, mb_zmatrix A, mb_zvector tau);

/* Both in turn, for the explicit factors. A is overwritten. R has as many rows as Q has columns,
 * which is m or min(m, n). Q is strided. It may be A, or have no data if it is not wanted.
 * If jpvt has data, they are the factors of A P, with geqp3's pivots. */
typedef struct {
    mb_zmatrix A, Q, R;
    mb_integers jpvt;
} mb_zqr_args;
MAGMA_EXTERN void mb_zqr(mb_call *call, const mb_zqr_args *args);

/* Reflectors in the columns of A, stored as for larft. With MagmaBackward, they are those of
 * LAPACK's QL factorization.
 *
 * Those of a matrix with many equal elements have many equal elements, too. The roundings in long
 * sums of such terms add up, and cost Q hundreds of ulps of its orthogonality. `precise` spends
 * some more work to prevent that. It is for reflectors as larfg makes them, and for
 * orthonormal vectors in C, which unmqr then does not scale. */
typedef struct {
    magma_direct_t direct;
    mb_zmatrix A;
    mb_zvector tau;
    bool precise;
    bool precise_rows; /* only the sums of a product from the right are precise */
} mb_zreflectors;

MAGMA_EXTERN void mb_zunmqr(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zreflectors H,
                            mb_zmatrix C);

/* Leaves for small sizes, for MB_TRY. The GPU takes one launch, and the host one reflector at a
 * time. unmqr's makes the room, and undoes that. On the GPU it is from the left. */
#define MB_UNMQR_SMALL_ROWS 128 /* or more, for one matrix with few reflectors */
#define MB_UNMQR_SMALL_COLUMNS 256
typedef bool mb_zunmqr_small_t(mb_call *call, magma_trans_t trans, mb_zreflectors H, mb_zmatrix C,
                               const mb_zheadroom *room);
MAGMA_EXTERN mb_zunmqr_small_t mb_zunmqr_small_cuda;
MAGMA_EXTERN bool mb_zunmqr_small_host(mb_call *call, magma_side_t side, magma_trans_t trans,
                                       mb_zreflectors H, mb_zmatrix C, const mb_zheadroom *room);
typedef bool mb_zungqr_small_t(mb_call *call, mb_zmatrix A, mb_zvector tau);
MAGMA_EXTERN mb_zungqr_small_t mb_zungqr_small_cuda;
MAGMA_EXTERN mb_zungqr_small_t mb_zungqr_small_host;

/* It has few columns, and stays in a core's cache from one reflector to the next. */
static inline bool mb_zqr_is_small_on_host(mb_zmatrix A)
{
    return A.n <= 80 && A.m * A.n * (int64_t)sizeof *A.data <= 1 << 19;
}

/* Makes one reflector. alpha and tau have one element, and x may have none. */
MAGMA_EXTERN void mb_zlarfg(mb_call *call, mb_zvector alpha, mb_zvector x, mb_zvector tau);
typedef void mb_zlarfg_t(mb_call *call, mb_zelement *alpha, mb_zvector x, mb_zelement *tau);
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_cuda;
MAGMA_EXTERN mb_zlarfg_t mb_zlarfg_host;

typedef struct {
    magma_side_t side;
    mb_zvector v;
    mb_zvector tau; /* of one element */
    mb_zmatrix C;
    bool conjugate_tau;
    bool unit_first; /* element 0 of v is not read, and counts as 1 */
    bool one_block;  /* on the GPU */
} mb_zlarf_args;

/* With tau = 0, C keeps its bits whatever v holds. */
typedef void mb_zlarf_t(mb_call *call, const mb_zlarf_args *args);
MAGMA_EXTERN mb_zlarf_t mb_zlarf;
MAGMA_EXTERN mb_zlarf_t mb_zlarf_cuda;
MAGMA_EXTERN mb_zlarf_t mb_zlarf_host;

/* LAPACK's larft and larfb, for reflectors as their caller stores them. larfb's V has its ones and
 * zeros, and its W is a row of work for each vector of C. */
typedef struct {
    magma_direct_t direct;
    magma_storev_t storev;
    mb_zmatrix V, T;
} mb_zlarft_args;
MAGMA_EXTERN void mb_zlarft(mb_call *call, const mb_zlarft_args *H, mb_zvector tau);
MAGMA_EXTERN void mb_zlarfb(mb_call *call, magma_side_t side, magma_trans_t trans,
                            const mb_zlarft_args *H, mb_zmatrix C, mb_zmatrix W);

/* A block of reflectors, I - V T V^H. V has its ones and zeros, and T's other triangle is zero. */
typedef struct {
    mb_zmatrix V, T;
    bool precise, precise_rows;
} mb_zblock;

/* A run of reflectors is cut into blocks, and neighbouring blocks are formed together as a set,
 * since one alone leaves most of a GPU idle. A last, shorter block is a set of its own. */
typedef struct {
    int64_t reflectors, block, set; /* each a number of reflectors */
    int64_t sets;
} mb_zblock_cuts;

/* Cuts H for a matrix with this many vectors. */
MAGMA_EXTERN mb_zblock_cuts mb_zblock_cut(mb_call *call, mb_zreflectors H, int64_t width);

/* Sets `block` and `set`. Wider blocks mean fewer launches and faster products, but T's share of
 * the work is block / width. */
typedef void mb_zblock_plan_t(mb_call *call, mb_zreflectors H, int64_t width, mb_zblock_cuts *cuts);
MAGMA_EXTERN mb_zblock_plan_t mb_zblock_plan_cuda;
MAGMA_EXTERN mb_zblock_plan_t mb_zblock_plan_host;

/* The first reflector of a set, or for cuts.sets the number of all. */
static inline int64_t mb_zblock_start(mb_zblock_cuts cuts, int64_t set)
{
    return set < cuts.sets ? mb_min(set * cuts.set, cuts.reflectors - cuts.reflectors % cuts.block)
                           : cuts.reflectors;
}

/* The first row in which one of the reflectors from j on is not zero. */
static inline int64_t mb_zreflectors_top(mb_zreflectors H, int64_t j)
{
    return H.direct == MagmaForward ? j : 0;
}

/* `count` reflectors from j on, without the rows in which all of them are zero. */
static inline mb_zreflectors mb_zreflectors_part(mb_zreflectors H, int64_t j, int64_t count)
{
    const int64_t zeros = H.direct == MagmaForward ? j : H.A.n - j - count;
    H.A = mb_zmatrix_block(H.A, mb_zreflectors_top(H, j), j, H.A.m - zeros, count);
    H.tau = mb_zvector_part(H.tau, j, count);
    return H;
}

/* A set in scratch memory. H has its ones and zeros, and T the blocks' triangles side by side. */
typedef struct {
    mb_zreflectors H;
    mb_zmatrix T;
} mb_zblock_set;

/* The next kernel may work beside its last one. */
MAGMA_EXTERN mb_zblock_set mb_zblock_form(mb_call *call, mb_zreflectors H, mb_zblock_cuts cuts,
                                          int64_t set);
/* Its block that starts at reflector j of the set. */
MAGMA_EXTERN mb_zblock mb_zblock_at(mb_zblock_set set, int64_t j);

/* C needs the room that mb_zheadroom_make leaves. */
MAGMA_EXTERN void mb_zblock_apply(mb_call *call, magma_side_t side, magma_trans_t trans,
                                  mb_zblock block, mb_zmatrix C);

/* Copies a triangle, and sets the rest of the copy to zero, in one launch. */
typedef void mb_zlarfb_triangle_t(mb_call *call, magma_uplo_t uplo, mb_zmatrix from, mb_zmatrix to);
MAGMA_EXTERN mb_zlarfb_triangle_t mb_zlarfb_triangle_cuda;
MAGMA_EXTERN mb_zlarfb_triangle_t mb_zlarfb_triangle_host;

/* W = op(C) op(V) for a precise block, without long chains of sums. */
typedef struct {
    bool c_in_rows, v_in_rows; /* the terms are then columns, as in C V^H, and else as in C^H V */
    mb_zmatrix C, V, W;
} mb_zlarfb_sums;
typedef void mb_zlarfb_precise_t(mb_call *call, mb_zlarfb_sums s);
MAGMA_EXTERN mb_zlarfb_precise_t mb_zlarfb_precise_cuda;
MAGMA_EXTERN mb_zlarfb_precise_t mb_zlarfb_precise_host;
/* For those: so many terms at a time. The first part's are the largest, and come last. */
MAGMA_EXTERN void mb_zlarfb_in_turn(mb_call *call, mb_zlarfb_sums s, int64_t part);
MAGMA_EXTERN mb_zlarfb_sums mb_zlarfb_terms(mb_zlarfb_sums s, int64_t first, int64_t count);
MAGMA_INLINE int64_t mb_zlarfb_term_count(mb_zlarfb_sums s)
{
    return s.v_in_rows ? s.V.n : s.V.m;
}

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

/* Writes three matrices to S, each with a third of its rows: E cut down to few enough bits that its
 * columns' products are exact, the rest of E, and E. Rows past E's are zero. */
typedef void mb_zlarft_split_t(mb_call *call, magma_direct_t direct, mb_zmatrix V, mb_zmatrix S);
MAGMA_EXTERN mb_zlarft_split_t mb_zlarft_split_cuda;
MAGMA_EXTERN mb_zlarft_split_t mb_zlarft_split_host;

/* For an element of a reflector. Its squares add up to at most 2, so sums of products of multiples
 * of 2^-b need 2 b + 2 bits. */
MAGMA_INLINE magmaDoubleComplex mb_zlarft_leading_bits(magmaDoubleComplex a)
{
    const magma_zreal_t steps = 1 << (DBL_MANT_DIG - 2) / 2;
    return MAGMA_Z_MAKE((magma_zreal_t)(int)(MAGMA_Z_REAL(a) * steps) / steps,
                        (magma_zreal_t)(int)(MAGMA_Z_IMAG(a) * steps) / steps);
}

/* For element (i, j). */
MAGMA_INLINE void mb_zlarft_split_at(magma_direct_t direct, const mb_zmatrix *V,
                                     const mb_zmatrix *S, int64_t rows, int64_t i, int64_t j)
{
    const magmaDoubleComplex whole =
        i < V->m ? mb_zlarft_element(direct, MagmaColumnwise, V->m, V->n, V->data, V->ld, i, j)
                 : MAGMA_Z_ZERO;
    const magmaDoubleComplex high = mb_zlarft_leading_bits(whole);
    S->data[i + j * S->ld] = high;
    S->data[rows + i + j * S->ld] = MAGMA_Z_SUB(whole, high);
    S->data[2 * rows + i + j * S->ld] = whole;
}

/* T from tau and G = E^H E, by LAPACK's recurrence. Of G, only the strict triangle opposite to T's
 * is read: the lower one for MagmaForward. With `full`, T's other triangle is set to zero. */
typedef void mb_zlarft_from_gram_t(mb_call *call, magma_direct_t direct, mb_zmatrix G,
                                   mb_zvector tau, mb_zmatrix T, bool full);
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_cuda;
MAGMA_EXTERN mb_zlarft_from_gram_t mb_zlarft_from_gram_host;

/* For MB_TRY_CUDA: that triangle of G straight from a small V, in one launch. */
MAGMA_EXTERN bool mb_zlarft_gram_cuda(mb_call *call, const mb_zlarft_args *H, mb_zmatrix G);

/* T from tau and E. */
MAGMA_EXTERN void mb_zlarft_of_expanded(mb_call *call, magma_direct_t direct, mb_zmatrix E,
                                        mb_zvector tau, mb_zmatrix T, bool full);
