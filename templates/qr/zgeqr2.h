/* The leaves of the QR factorization: a panel of a few columns, and the widths that suit a back
 * end.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

/* Panels are gathered into inner blocks of reflectors, and those into outer ones. */
typedef struct {
    int64_t inner, outer;
    int64_t wide_rows;     /* a panel with at most this many rows is as wide as an inner block, */
    int64_t narrow;        /* and any other has this many columns */
    bool is_whole;         /* one leaf takes all of A, whatever its shape */
    int64_t precise_whole; /* and up to this many columns it does so for the spectral routines */
    /* The leaf scales its own columns, and lets the next kernel work beside it. */
    bool scales_panel;
    mb_sync_buffer sync; /* in scratch memory */
    /* The caller says whether the GPU may try a panel's Gram matrix, which then has work memory. */
    bool may_take_gram;
    void *gram;
    /* For the GPU's small updates, which need the reflectors of two panels: T^H V^H C in scratch
     * memory, and a C that has yet to lose V W, beside the next panel. */
    bool has_small_updates;
    mb_zmatrix W;
    struct {
        mb_zmatrix V, W, C;
    } lagging;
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
    const magma_zreal_t *negligible; /* NULL, or as for mb_zhetrd; only for one matrix on the GPU */
} mb_zgeqr2_args;

typedef void mb_zgeqr2_t(mb_call *call, const mb_zgeqr2_args *args, mb_zgeqr2_plan *plan);
MAGMA_EXTERN mb_zgeqr2_t mb_zgeqr2_cuda;
MAGMA_EXTERN mb_zgeqr2_t mb_zgeqr2_host;

/* On the GPU, applies one panel's reflectors to a small C, given their Gram matrix. A next panel
 * then waits only for its own columns, and its leaf updates the others. */
#define MB_QR_SMALL_SIDE 8192 /* C's rows and columns, at most */
#define MB_QR_URGENT 32       /* those first columns */
MAGMA_EXTERN bool mb_zgeqrf_update_small_cuda(mb_call *call, mb_zgeqr2_plan *plan, mb_zmatrix V,
                                              mb_zmatrix G, mb_zvector tau, mb_zmatrix C,
                                              bool has_next);

/* The steps of cuda/zgeqr2_gram.cu, for one panel of at most 32 columns and at least 64 rows. After
 * both passes, the first int of the work memory is 0 if it is left for another kernel. The next
 * kernel may work beside each. */
MAGMA_EXTERN void *mb_zgeqr2_gram_work(mb_call *call, int64_t m);
MAGMA_EXTERN void mb_zgeqr2_gram_pass(mb_call *call, const mb_zgeqr2_args *args, int pass,
                                      void *work);
MAGMA_EXTERN void mb_zgeqr2_gram_finish(mb_call *call, const mb_zgeqr2_args *args, void *work);

/* On the GPU, for matrices that are small enough. */
MAGMA_EXTERN bool mb_zgeqr2_is_small(const mb_call *call, mb_zmatrix A);
MAGMA_EXTERN void mb_zgeqr2_small(mb_call *call, const mb_zgeqr2_args *args);
/* Likewise ungqr. Returns false for larger ones. */
MAGMA_EXTERN bool mb_zgeqr2_form_q(mb_call *call, mb_zmatrix A, mb_zvector tau);
/* Up to this order, both keep a member in registers. */
#define MB_QR_TINY 12
MAGMA_EXTERN void mb_zgeqr2_tiny(mb_call *call, bool forms_q, mb_zmatrix A, mb_zvector tau);
