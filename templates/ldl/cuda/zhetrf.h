/* The steps of hetrf on the GPU.
 * @precisions normal z -> s d c */
#pragma once

#include "ldl/zldl.h"

/* All of it, in registers or in shared memory. They return whether they have done the work. */
MAGMA_EXTERN bool mb_zhetrf_small_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info);
MAGMA_EXTERN bool mb_zhetrf_shared_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info);

/* Multiplies each member by its mb_zldl_scale, and returns those in scratch memory. */
MAGMA_EXTERN const magma_zreal_t *mb_zhetrf_scale_cuda(mb_call *call, const mb_zldl *f);

/* A panel eliminates the columns up to `first + width`, or one more if a block of order 2 ends
 * there. It leaves the rest of A to lose L W^H, which changes no finished column. */
#define MB_LDL_MOST_RANK 64
typedef struct {
    mb_zldl f;
    magma_int_t *info;
    const magma_zreal_t *scales;
    int first, width;
    mb_zmatrix A;    /* from row and column `first` on */
    mb_zmatrix L, W; /* with its rows, and a column for each that it may take */
    int *places;     /* for each member, A's order and one more */
} mb_zhetrf_panel;

/* It takes the buffer from scratch memory at the first panel. */
MAGMA_EXTERN void mb_zhetrf_panel_cuda(mb_call *call, const mb_zhetrf_panel *panel,
                                       mb_sync_buffer *sync);
