/* The steps of the Hermitian eigensolver. Arguments are not checked, and sizes are those of the
 * views. Vectors have an increment of 1.
 * @precisions normal z -> s d c */
#pragma once

#include "options.h"
#include "spectral/dconquer.h"
#include "stack.h"

/* If `negligible` is given, A is at a safe scale, and a column whose squares add up to no more than
 * that may count as zero. Such columns are rounding noise, and their reflectors can be almost
 * parallel, which costs accuracy. A stack must have one for each member. Without
 * it, A may have any scale. */
MAGMA_EXTERN void mb_zhetrd(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d,
                            mb_dvector e, mb_zvector tau, const magma_zreal_t *negligible);
/* For mb_in_chunks, in any routine that reduces A. */
MAGMA_EXTERN mb_member_cost mb_zhetrd_cost(mb_call *call, mb_zmatrix A);

/* For `precise`, see mb_zreflectors. */
MAGMA_EXTERN void mb_zunmtr(mb_call *call, magma_side_t side, magma_uplo_t uplo,
                            magma_trans_t trans, mb_zmatrix A, mb_zvector tau, bool precise,
                            mb_zmatrix C);

/* No memory holds a larger order, and its sizes would overflow. */
#define MB_EIGEN_LARGEST_N (1 << 26)

typedef struct {
    magma_vec_t jobz;
    magma_uplo_t uplo;
    mb_zmatrix A;
    mb_dconquer_range range;
    mb_dvector w;
    magma_int_t *info, *found; /* `found` may be NULL */
} mb_zheevd_args;

static inline mb_zheevd_args mb_zheevd_chunk(mb_zheevd_args a, mb_chunk chunk)
{
    a.A = mb_zmatrix_chunk(a.A, chunk);
    a.w = mb_dvector_chunk(a.w, chunk);
    a.info += chunk.first;
    a.found = a.found ? a.found + chunk.first : NULL;
    return a;
}

MAGMA_EXTERN void mb_zheevd(mb_call *call, const mb_zheevd_args *args);

/* heevdx's five arguments for a range. The check is for vl, vu, il and iu, which follow each other.
 */
MAGMA_EXTERN magma_int_t mb_zheevd_check_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                               magma_zreal_t vu, int64_t il, int64_t iu,
                                               int position_of_vl);
MAGMA_EXTERN mb_dconquer_range mb_zheevd_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                               magma_zreal_t vu, int64_t il, int64_t iu);
