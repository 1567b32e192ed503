/* The leaves of the QR factorization: a panel of a few columns, and the widths that suit a back
 * end.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

/* Panels are gathered into inner blocks of reflectors, and those into outer ones. */
typedef struct {
    int64_t inner, outer;
    int64_t wide_rows;    /* a panel with at most this many rows is as wide as an inner block, */
    int64_t narrow;       /* and any other has this many columns */
    int64_t update_bytes; /* of scratch memory for small updates, or 0 if there are none */
    bool is_whole;        /* one leaf takes all of A, whatever its shape */
    /* The leaf scales its own columns, and lets the next kernel work beside it. */
    bool scales_panel;
    mb_sync_buffer sync; /* in scratch memory */
} mb_zgeqr2_plan;

typedef void mb_zgeqr2_plan_t(mb_call *call, mb_zmatrix A, mb_zgeqr2_plan *plan);
MAGMA_EXTERN mb_zgeqr2_plan_t mb_zgeqr2_plan_cuda;
MAGMA_EXTERN mb_zgeqr2_plan_t mb_zgeqr2_plan_host;

typedef struct {
    mb_zmatrix A; /* with no more columns than rows */
    mb_zvector tau;
    /* If it has data, V receives the reflectors with their ones and zeros in its last rows, and
     * zeros in the others. G then receives the strict lower triangle of V^H V. */
    mb_zmatrix V, G;
    const double *negligible; /* NULL, or as for mb_zhetrd; only for one matrix on the GPU */
} mb_zgeqr2_args;

typedef void mb_zgeqr2_t(mb_call *call, const mb_zgeqr2_args *args, mb_zgeqr2_plan *plan);
MAGMA_EXTERN mb_zgeqr2_t mb_zgeqr2_cuda;
MAGMA_EXTERN mb_zgeqr2_t mb_zgeqr2_host;

/* On the GPU, a panel's update of a small C is C -= V W. mb_zgeqrf_weights_cuda makes it in the
 * first columns, which the next panel needs, and gives W for the others. */
#define MB_QR_SMALL_SIDE 8192 /* C's rows and columns, at most */
#define MB_QR_URGENT 32       /* those first columns */
MAGMA_EXTERN bool mb_zgeqrf_update_is_small(const mb_call *call, mb_zmatrix C);
MAGMA_EXTERN int64_t mb_zgeqrf_weights_bytes(const mb_call *call, mb_zmatrix C);
MAGMA_EXTERN void mb_zgeqrf_weights_cuda(mb_call *call, mb_zmatrix V, mb_zmatrix G, mb_zvector tau,
                                         mb_zmatrix C, mb_zmatrix W);

/* On the GPU, for the members of a stack that are small enough. */
MAGMA_EXTERN bool mb_zgeqr2_is_small(int64_t m, int64_t n);
MAGMA_EXTERN void mb_zgeqr2_small(mb_call *call, const mb_zgeqr2_args *args);
/* Up to this order it takes fewer threads, and can also turn the reflectors into Q. */
#define MB_QR_TINY 12
MAGMA_EXTERN void mb_zgeqr2_tiny(mb_call *call, bool forms_q, mb_zmatrix A, mb_zvector tau);

/* The widest outer block for a stack. Its products fill the card at any width. */
static inline int64_t mb_zgeqr2_stack_block(int64_t n)
{
    return mb_roundup(mb_ceildiv(n, 8), 32);
}
