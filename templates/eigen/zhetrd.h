/* The leaves of the tridiagonal reduction.
 *
 * An upper triangle is a lower one with its rows and columns in reverse order, reflectors and all.
 * So the leaves count rows and columns in the order of elimination, and are written for a lower
 * triangle. Step k makes the reflector v of column k, which acts on the rows after k, and the w for
 * which the rest of A loses v w^H + w v^H. A panel gathers these pairs for one rank-2k update.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

typedef struct {
    magma_uplo_t uplo;
    int64_t n;
    mb_zelement *A;
    int64_t lda;
    magma_zreal_t *d, *e;
    mb_zelement *tau;
    const magma_zreal_t *negligible; /* see mb_zhetrd */
    /* Of a stack, the above are the first member's. */
    int64_t count, stride_A, stride_d, stride_e, stride_tau;
} mb_zhetrd_args;

MAGMA_INLINE mb_zhetrd_args mb_zhetrd_member(mb_zhetrd_args a, int64_t k)
{
    a.A += k * a.stride_A;
    a.d += k * a.stride_d;
    a.e += k * a.stride_e;
    a.tau += k * a.stride_tau;
    a.negligible = a.negligible ? a.negligible + k : NULL;
    return a;
}

typedef void mb_zhetrd_t(mb_call *call, const mb_zhetrd_args *args);
MAGMA_EXTERN mb_zhetrd_t mb_zhetrd_cuda;
MAGMA_EXTERN mb_zhetrd_t mb_zhetrd_host;

/* Whether the GPU's shared memory has room for a stack's vectors of this order. */
MAGMA_EXTERN bool mb_zhetrd_takes_stack(const mb_call *call, int64_t n);

/* The rest is the GPU's. */
enum { MB_HETRD_MOST_PAIRS = 64 };

/* Panels come first, and one leaf reduces the tail: the last rows and columns.
 * The rest is the leaves' own, and is in scratch memory. */
typedef struct {
    int64_t tail; /* at least 1 */
    int pairs;    /* in a panel, at most */
    mb_sync_buffer panel_sync, tail_sync;
    magmaDoubleComplex *shares; /* what the blocks of a team tell each other */
    int team;                   /* the blocks that share a member of a stack */
} mb_zhetrd_plan;

/* A panel, from its first column on. All vectors have A's places. */
typedef struct {
    int64_t first;
    int pairs;
    mb_zmatrix columns; /* v and w in turn; a w starts out as A v */
} mb_zhetrd_panel;

typedef void mb_zhetrd_plan_t(mb_call *call, const mb_zhetrd_args *args, mb_zhetrd_plan *plan);
MAGMA_EXTERN mb_zhetrd_plan_t mb_zhetrd_plan_cuda;
/* Reduces the tail. */
MAGMA_EXTERN mb_zhetrd_plan_t mb_zhetrd_tail_cuda;

/* Finishes the w before `pair`, and makes the v of `pair`, where the panel has them. */
MAGMA_EXTERN void mb_zhetrd_step_cuda(mb_call *call, const mb_zhetrd_args *args,
                                      const mb_zhetrd_panel *panel, int pair, mb_zhetrd_plan *plan);

/* The largest tail that this GPU holds in shared memory. */
MAGMA_EXTERN int64_t mb_zhetrd_tail_limit(int device);
/* The GPU's plan for the tail and its messages. */
MAGMA_EXTERN mb_zhetrd_plan_t mb_zhetrd_plan_tail;

/* The GPU's forms for a stack, in which one leaf takes a whole panel. */
MAGMA_EXTERN mb_zhetrd_plan_t mb_zhetrd_stack_plan_cuda;
MAGMA_EXTERN void mb_zhetrd_stack_panel_cuda(mb_call *call, const mb_zhetrd_args *args,
                                             const mb_zhetrd_panel *panel, mb_zhetrd_plan *plan);
MAGMA_EXTERN int64_t mb_zhetrd_stack_tail_limit(const mb_call *call);
MAGMA_EXTERN mb_zhetrd_plan_t mb_zhetrd_stack_tail_cuda;

/* Where row or column i is stored. */
MAGMA_INLINE int64_t mb_zhetrd_place(const mb_zhetrd_args *a, int64_t i)
{
    return a->uplo == MagmaLower ? i : a->n - 1 - i;
}

/* The lowest place of the rows from k on. */
MAGMA_INLINE int64_t mb_zhetrd_rest(const mb_zhetrd_args *a, int64_t k)
{
    return a->uplo == MagmaLower ? k : 0;
}

/* Where step k's elements of e and tau are. */
MAGMA_INLINE int64_t mb_zhetrd_step_place(const mb_zhetrd_args *a, int64_t k)
{
    return a->uplo == MagmaLower ? k : a->n - 2 - k;
}

MAGMA_INLINE mb_zelement *mb_zhetrd_element(const mb_zhetrd_args *a, int64_t i, int64_t j)
{
    return a->A + mb_zhetrd_place(a, i) + mb_zhetrd_place(a, j) * a->lda;
}

/* The rows from k on of a panel's columns. */
static inline mb_zmatrix mb_zhetrd_rows(const mb_zhetrd_args *a, mb_zmatrix columns, int64_t k)
{
    return mb_zmatrix_block(columns, mb_zhetrd_rest(a, k), 0, a->n - k, columns.n);
}
