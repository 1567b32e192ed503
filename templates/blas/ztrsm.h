/* The leaves of trsm, whose entry is in zblas3.h.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas3.h"

typedef struct {
    magma_side_t side;
    magma_uplo_t uplo;
    magma_trans_t trans;
    magma_diag_t diag;
    magmaDoubleComplex alpha;
    mb_zmatrix A, B;
} mb_ztrsm_args;

/* Every variant is X L^T = alpha B for a lower triangle L, once A and B are transposed and their
 * columns are taken backward as needed. Each row of X is then a system of its own. */
static inline bool mb_ztrsm_transposes_a(const mb_ztrsm_args *s)
{
    return mb_transposes(s->trans) == (s->side == MagmaLeft);
}

static inline bool mb_ztrsm_is_backward(const mb_ztrsm_args *s)
{
    return (s->uplo == MagmaLower) == mb_ztrsm_transposes_a(s);
}

/* A leaf may decline a triangle above this order, which is then halved. */
#define MB_TRSM_LEAST_HALF 32

/* For MB_TRY. B is not empty. */
typedef bool mb_ztrsm_leaf_t(mb_call *call, const mb_ztrsm_args *s);
MAGMA_EXTERN mb_ztrsm_leaf_t mb_ztrsm_cuda;
MAGMA_EXTERN mb_ztrsm_leaf_t mb_ztrsm_host;
