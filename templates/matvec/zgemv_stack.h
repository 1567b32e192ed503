/* gemv for a chunk of a stack.
 * @precisions normal z -> s d c */
#pragma once

#include "matvec/zmatvec.h"
#include "stack.h"

/* By cuBLAS, for a product in place that reads the matrix. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_stack_cuda;

/* The elements of x in the order of memory, as a row. */
static inline mb_zmatrix mb_zgemv_row(mb_zvector x)
{
    x.stack.offset -= x.stack.pointers ? mb_origin(x.n, x.inc) : 0;
    return (mb_zmatrix){
        .data = mb_zvector_lowest(x), .m = 1, .n = x.n, .ld = mb_abs(x.inc), .stack = x.stack};
}
