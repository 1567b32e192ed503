/* The leaves for batches whose members differ in size. They take at least one member.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/ztrsm.h"
#include "common/zdivisor.h"
#include "vbatched.h"

/* Of each member, what it has of the block with `rows` x `columns` elements at (top, left). */
typedef struct {
    magmaDoubleComplex *const *data;
    const magma_int_t *m, *n, *ld;
    int64_t top, left, rows, columns;
} mb_zvbatched;

/* m and n are the sizes of op(A). */
static inline mb_zvbatched mb_zvbatched_of(const void *pointers, magma_trans_t trans,
                                           const magma_int_t *m, const magma_int_t *n,
                                           const magma_int_t *ld)
{
    const bool turned = mb_transposes(trans);
    const mb_zvbatched A = {(magmaDoubleComplex *const *)pointers,
                            turned ? n : m,
                            turned ? m : n,
                            ld,
                            0,
                            0,
                            INT64_MAX,
                            INT64_MAX};
    return A;
}

static inline mb_zvbatched mb_zvbatched_block(mb_zvbatched A, int64_t i, int64_t j, int64_t m,
                                              int64_t n)
{
    const mb_zvbatched block = {A.data,
                                A.m,
                                A.n,
                                A.ld,
                                A.top + i,
                                A.left + j,
                                mb_min(m, A.rows - i),
                                mb_min(n, A.columns - j)};
    return block;
}

/* A negative size counts as 0. */
MAGMA_INLINE mb_zmatrix mb_zvbatched_member(mb_zvbatched A, int64_t k)
{
    const int64_t m = mb_max(0, mb_min(A.m[k] - A.top, A.rows)),
                  n = mb_max(0, mb_min(A.n[k] - A.left, A.columns)), ld = A.ld[k];
    magmaDoubleComplex *const data = A.data[k];
    const mb_zmatrix member = {
        m > 0 && n > 0 ? data + A.top + A.left * ld : data, m, n, ld, {1, 0, NULL, 0}};
    return member;
}

/* gemm for the part `uplo` of C. max_m and max_n are the largest sizes of C, of A in gemv and of B
 * in trsm. In these three they affect only the speed, and the rounding if they are too small. */
typedef struct {
    int64_t count, max_m, max_n;
    magma_uplo_t uplo;
    magma_trans_t transa, transb;
    bool is_rank_2k; /* and then transb is the opposite of transa. Only the GPU takes a triangle
                        without it. */
    bool hermitian;
    magmaDoubleComplex alpha, beta;
    mb_zvbatched A, B, C;
} mb_zgemm_vbatched_args;
typedef void mb_zgemm_vbatched_t(mb_call *call, const mb_zgemm_vbatched_args *a);
MAGMA_EXTERN mb_zgemm_vbatched_t mb_zgemm_vbatched_cuda;
MAGMA_EXTERN mb_zgemm_vbatched_t mb_zgemm_vbatched_host;

typedef struct {
    int64_t count, max_m, max_n;
    magma_trans_t trans;
    magmaDoubleComplex alpha, beta;
    mb_zvbatched A;
    magmaDoubleComplex *const *x, *const *y;
    const magma_int_t *incx, *incy;
} mb_zgemv_vbatched_args;
typedef void mb_zgemv_vbatched_t(mb_call *call, const mb_zgemv_vbatched_args *a);
MAGMA_EXTERN mb_zgemv_vbatched_t mb_zgemv_vbatched_cuda;
MAGMA_EXTERN mb_zgemv_vbatched_t mb_zgemv_vbatched_host;

/* A triangle's order follows from B. */
typedef struct {
    int64_t count, max_m, max_n;
    mb_ztrsm_args options; /* without its matrices */
    mb_zvbatched A, B;
} mb_ztrsm_vbatched_args;
typedef void mb_ztrsm_vbatched_t(mb_call *call, const mb_ztrsm_vbatched_args *a);
MAGMA_EXTERN mb_ztrsm_vbatched_t mb_ztrsm_vbatched_cuda;
MAGMA_EXTERN mb_ztrsm_vbatched_t mb_ztrsm_vbatched_host;

typedef struct {
    int64_t count, max_n;
    magma_uplo_t uplo;
    mb_zvbatched A;
    magma_int_t *info;
} mb_zpotrf_vbatched_args;
typedef void mb_zpotrf_vbatched_t(mb_call *call, const mb_zpotrf_vbatched_args *a);
MAGMA_EXTERN mb_zpotrf_vbatched_t mb_zpotrf_vbatched_cuda;
MAGMA_EXTERN mb_zpotrf_vbatched_t mb_zpotrf_vbatched_host;

typedef struct {
    int64_t count, max_m, max_n;
    mb_zvbatched A;
    magma_int_t *info;
    magma_int_t *const *pivots;      /* NULL for no pivoting, and then these count: */
    const magma_zreal_t *tolerances; /* for each member, or NULL */
    magma_zreal_t tolerance;         /* for all */
} mb_zgetrf_vbatched_args;

/* For MB_TRY_HOST: all of getrf, if it pivots. */
MAGMA_EXTERN bool mb_zgetrf_vbatched_host(mb_call *call, const mb_zgetrf_vbatched_args *a);

/* Factors this many columns from `first` on, from the diagonal down, and makes their swaps in all
 * columns. The first panel starts each info at 0. The host's does not pivot. */
#define MB_VBATCHED_PANEL 32
typedef void mb_zgetf2_vbatched_t(mb_call *call, const mb_zgetrf_vbatched_args *a, int64_t first);
MAGMA_EXTERN mb_zgetf2_vbatched_t mb_zgetf2_vbatched_cuda;
MAGMA_EXTERN mb_zgetf2_vbatched_t mb_zgetf2_vbatched_host;

/* For MB_TRY_CUDA: multiplies each member that is near overflow by a power of two, as
 * blas/zheadroom.h does with columns, or else undoes that in U. */
MAGMA_EXTERN bool mb_zheadroom_vbatched_cuda(mb_call *call, const mb_zgetrf_vbatched_args *a,
                                             magma_zreal_t *scales, bool undo);

/* Makes a panel's swaps in the other columns. */
MAGMA_EXTERN mb_zgetf2_vbatched_t mb_zlaswp_vbatched_cuda;

/* The pivot that member k takes in column j, where it has found `pivot`. Brings *info up to date.
 */
MAGMA_INLINE magmaDoubleComplex mb_zgetf2_vbatched_pivot(const mb_zgetrf_vbatched_args *a,
                                                         int64_t k, int64_t j,
                                                         magmaDoubleComplex pivot,
                                                         magma_int_t *info)
{
    const magma_zreal_t least = a->tolerances ? a->tolerances[k] : a->tolerance;
    if (MAGMA_Z_ABS1(pivot) < least) {
        ++*info;
        return MAGMA_Z_MAKE(MAGMA_Z_REAL(pivot) < 0 ? -least : least, 0);
    }
    if (MAGMA_Z_ABS1(pivot) == 0 && *info == 0)
        *info = (magma_int_t)(j + 1);
    return pivot;
}
