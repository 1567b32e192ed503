/* gemv for a stack.
 * @precisions normal z -> s d c */
#pragma once

#include "matvec/zmatvec.h"
#include "stack.h"

/* Takes what BLAS has, a product in place, and returns whether it has. */
MAGMA_EXTERN bool mb_zgemv_stack(mb_call *call, const mb_zgemv_args *args);
/* By cuBLAS, for a chunk of those that read the matrix. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_stack_cuda;
