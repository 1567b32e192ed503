/* The steps of the Hermitian eigensolver. Arguments are not checked, and sizes are those of the
 * views. Vectors have an increment of 1. They take the strided chunks of stack.h.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/dstedc.h"
#include "options.h"
#include "stack.h"

/* If `negligible` is given, A is at a safe scale, and a column whose squares add up to no more than
 * that may count as zero. Such columns are rounding noise, and their reflectors can be almost
 * parallel, which costs accuracy. A stack must have one for each member. Without
 * it, A may have any scale. */
MAGMA_EXTERN void mb_zhetrd(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d,
                            mb_dvector e, mb_zvector tau, const double *negligible);
/* The most that it takes, for an A at a safe scale. */
MAGMA_EXTERN int64_t mb_zhetrd_scratch_bytes(const mb_call *call, magma_uplo_t uplo, mb_zmatrix A);
/* Whether the GPU's shared memory has room for a stack's vectors of this order. */
MAGMA_EXTERN bool mb_zhetrd_takes_stack(const mb_call *call, int64_t n);

/* For `precise`, see mb_zreflectors. */
MAGMA_EXTERN void mb_zunmtr(mb_call *call, magma_side_t side, magma_uplo_t uplo,
                            magma_trans_t trans, mb_zmatrix A, mb_zvector tau, bool precise,
                            mb_zmatrix C);

#define MB_EIGEN_LARGEST_N (1 << 26)

typedef struct {
    magma_vec_t jobz;
    magma_uplo_t uplo;
    mb_zmatrix A;
    mb_dstedc_range range;
    mb_dvector w;
    magma_int_t *info, *found; /* `found` may be NULL */
} mb_zheevd_args;

/* Makes room for its scratch memory. Returns the number of stages that it will reduce in: one, if
 * there is no room for two. */
MAGMA_EXTERN int mb_zheevd_reserve(mb_call *call, const mb_zheevd_args *args);
/* What one stage takes. */
MAGMA_EXTERN int64_t mb_zheevd_bytes(const mb_call *call, const mb_zheevd_args *args);
MAGMA_EXTERN void mb_zheevd(mb_call *call, const mb_zheevd_args *args);

/* heevdx's five arguments for a range. The check is for vl, vu, il and iu, which follow each other.
 */
MAGMA_EXTERN magma_int_t mb_zheevd_check_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                               magma_zreal_t vu, int64_t il, int64_t iu,
                                               int position_of_vl);
MAGMA_EXTERN mb_dstedc_range mb_zheevd_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                             magma_zreal_t vu, int64_t il, int64_t iu);
