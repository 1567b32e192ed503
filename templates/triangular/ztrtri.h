/* Inverses of triangles. Arguments are not checked, and `info` is in the queue's memory.
 *
 * The GPU does not tell the host of a singular triangle, so every step runs all the same. Each
 * works on a panel in scratch memory, which goes back to A only if *info is 0.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

/* How many rows or columns such a panel has. */
MAGMA_EXTERN int64_t mb_ztrtri_panel_size(const mb_call *call, int64_t n);

/* For MB_TRY_HOST: a smaller size, where that is faster. */
MAGMA_EXTERN bool mb_ztrtri_narrow_host(const mb_call *call, int64_t n, int64_t *size);

/* Scratch memory for any panel of a triangle of this order. */
MAGMA_EXTERN mb_zelement *mb_ztrtri_scratch(mb_call *call, int64_t n);

/* An m x n panel in it. */
static inline mb_zmatrix mb_ztrtri_panel(const mb_zelement *scratch, int64_t m, int64_t n)
{
    const mb_zmatrix panel = {(mb_zelement *)scratch, m, n, mb_scratch_aligned(m), mb_single()};
    return panel;
}

MAGMA_EXTERN void mb_ztrtri(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A,
                            magma_int_t *info);

/* For mb_in_chunks. A panel is for one matrix. */
static inline mb_member_cost mb_ztrtri_cost(mb_zmatrix A)
{
    const mb_member_cost cost = {A.n * A.n, true, false};
    return cost;
}

/* *info = the place of the first zero on the diagonal, from 1, or else 0. Each member has an info.
 */
typedef void mb_ztrtri_first_zero_t(mb_call *call, mb_zmatrix A, magma_int_t *info);
MAGMA_EXTERN mb_ztrtri_first_zero_t mb_ztrtri_first_zero;
MAGMA_EXTERN mb_ztrtri_first_zero_t mb_ztrtri_first_zero_cuda;
MAGMA_EXTERN mb_ztrtri_first_zero_t mb_ztrtri_first_zero_host;

/* X holds the first rows of an upper triangle's inverse, or the last of a lower one's. */
typedef struct {
    magma_uplo_t uplo;
    magma_diag_t diag;
    mb_zmatrix A, X;
    const magma_int_t *info;
} mb_ztrtri_rows;

/* Unless *info is set, goes through them with ztrtri_scaled.h. */
typedef void mb_ztrtri_repair_t(mb_call *call, const mb_ztrtri_rows *rows);
MAGMA_EXTERN mb_ztrtri_repair_t mb_ztrtri_repair_cuda;
MAGMA_EXTERN mb_ztrtri_repair_t mb_ztrtri_repair_host;
