/* Solutions, inverses and determinants that are right at any scale of A, even where its own factors
 * would not fit. Arguments are not checked, and all arrays are in the queue's memory.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

/* Arrays with an element for each member. Each may be NULL. */
typedef struct {
    mb_zelement *signs;
    magma_zreal_t *logarithms; /* of the absolute values */
    mb_zelement *values;
} mb_zdeterminants;

/* The views are stacks with as many members each, which may be any number. */
typedef struct {
    magma_uplo_t uplo; /* MagmaFull takes LU, and a triangle Cholesky's factorization */
    mb_zmatrix A;      /* is only read */
    bool is_row_major; /* A's memory holds its transpose */
    magma_int_t *info; /* getrf's or potrf's. A member that fails leaves anything in its B. */

    /* Room for the factors of the equilibrated A, which may be A's own if that is column-major, and
     * for mb_zgesv_integers per member. Each may be NULL, for scratch memory. */
    mb_zmatrix factors;
    magma_int_t *integers;
    bool is_factored; /* an earlier call has filled those two, and info is left alone */

    magma_trans_t trans; /* with LU */
    mb_zmatrix B;        /* becomes op(A)^-1 B, and may have no columns */
    bool inverts;        /* with LU, and not is_factored: B is only written, and becomes op(A)^-1 */

    /* These too need LU, and not is_factored. With room for n `pivots` per member, `factors` in the
     * end holds those of A itself, in which an element that does not fit is NaN. */
    mb_zdeterminants determinants; /* for n > 0 */
    magma_int_t *pivots;
} mb_zgesv_args;

MAGMA_EXTERN void mb_zgesv(mb_call *call, const mb_zgesv_args *args);

/* The integers of one member are those of zgeequ.h, and then the pivots. */
MAGMA_EXTERN int64_t mb_zgesv_integers(int64_t n);
