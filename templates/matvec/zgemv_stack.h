/* gemv for a chunk of a stack.
 * @precisions normal z -> s d c */
#pragma once

#include "matvec/zmatvec.h"
#include "stack.h"

/* By cuBLAS, for a product in place that reads the matrix. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_stack_cuda;
