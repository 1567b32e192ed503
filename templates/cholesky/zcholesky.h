/* Cholesky's factorization. Arguments are not checked, and `info` is in the queue's memory. A
 * stack has one for each member.
 * @precisions normal z -> s d c */
#pragma once

#include "triangular/zfactors.h"

static inline mb_zfactors mb_zcholesky_factors(magma_uplo_t uplo, mb_zmatrix A)
{
    const mb_zfactors_triangle plain = {MagmaNoTrans, MagmaNonUnit},
                               mirrored = {MagmaConjTrans, MagmaNonUnit};
    const mb_zfactors F = {A, uplo == MagmaLower ? plain : mirrored,
                           uplo == MagmaLower ? mirrored : plain, false, mb_integers_single(NULL)};
    return F;
}

MAGMA_EXTERN void mb_zpotrf(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info);
MAGMA_EXTERN void mb_zpotrs(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B);
MAGMA_EXTERN void mb_zpotri(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info);

/* Their arguments, for mb_in_chunks. */
typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A;
    magma_int_t *info;
} mb_zpotrf_args;

/* The leaves. */

/* On the GPU, all of potrf for a stack up to this order. */
#define MB_POTRF_SMALL 32
MAGMA_EXTERN bool mb_zpotrf_small_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A,
                                       magma_int_t *info);

/* The same for some larger orders, in shared memory. */
MAGMA_EXTERN bool mb_zpotrf_shared_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A,
                                        magma_int_t *info);

typedef struct {
    int64_t width;       /* of a block of columns, */
    int64_t wide_n;      /* or twice that while this many rows are left, */
    int64_t last;        /* except that the last one may have this many columns */
    int64_t tall;        /* a block is halved into panels from this many elements on */
    mb_sync_buffer sync; /* in scratch memory */
    /* cuBLAS's herk sums from the first column on, and subtracts in the end. The large columns of a
     * matrix of low rank come first, and the small ones would be lost beside them. So the updates
     * get a copy with the columns of L reversed. */
    bool reverses;
} mb_zpotrf_plan;

/* Of the next block, while a matrix of order n is left. */
static inline int64_t mb_zpotrf_width(const mb_zpotrf_plan *plan, int64_t n)
{
    const int64_t width = n >= plan->wide_n ? 2 * plan->width : plan->width;
    return n <= mb_max(plan->last, width) ? n : width;
}

typedef void mb_zpotrf_plan_t(mb_call *call, mb_zmatrix A, mb_zpotrf_plan *plan);
MAGMA_EXTERN mb_zpotrf_plan_t mb_zpotrf_plan_cuda;
MAGMA_EXTERN mb_zpotrf_plan_t mb_zpotrf_plan_host;

/* Finishes `count` columns of L, or rows of U, from number `first` on, which have had the updates
 * of all before them. A minor that is not positive goes into *info, if that is still 0. The first
 * panel sets it in any case. If the plan `reverses`, `reversed` gets all but the triangle. */
typedef void mb_zpotrf_panel_t(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t first,
                               int64_t count, mb_zmatrix reversed, magma_int_t *info,
                               mb_zpotrf_plan *plan);
MAGMA_EXTERN mb_zpotrf_panel_t mb_zpotrf_panel_cuda;
MAGMA_EXTERN mb_zpotrf_panel_t mb_zpotrf_panel_host;
