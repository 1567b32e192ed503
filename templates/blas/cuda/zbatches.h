/* cuBLAS chooses its kernel, and so a member's bits, by the size of the batch. So where the chunks
 * of a stack differ in size, each goes to cuBLAS as two batches of one size, which may overlap.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

/* Calls `work` for each batch of a product that adds to beta times `result`. */
MAGMA_EXTERN void mb_zbatches_run(mb_call *call, mb_zmatrix result, magmaDoubleComplex beta,
                                  mb_chunk_work *work, const void *arguments);
