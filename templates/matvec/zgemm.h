/* A real matrix times a complex one.
 * @precisions only z -> dz sc */
#pragma once

#include "options.h"
#include "view.h"

typedef struct {
    magma_trans_t transa, transb;
    magma_zscalar_t alpha, beta;
    mb_zoperator A;
    mb_zmatrix B, C;
} mb_zgemm_args;

/* Element (l, j) of op(B) is B[l * inc + j * step]. */
static inline int64_t mb_zgemm_inc(const mb_zgemm_args *a)
{
    return mb_transposes(a->transb) ? a->B.ld : 1;
}

static inline int64_t mb_zgemm_step(const mb_zgemm_args *a)
{
    return mb_transposes(a->transb) ? 1 : a->B.ld;
}

typedef void mb_zgemm_t(mb_call *call, const mb_zgemm_args *args);
MAGMA_EXTERN mb_zgemm_t mb_zgemm;

/* One kernel multiplies up to this many columns. */
#define MB_FEW_COLUMNS 4
MAGMA_EXTERN bool mb_zgemm_few_cuda(mb_call *call, const mb_zgemm_args *args);
/* Or any number of them, if the product is small. */
MAGMA_EXTERN bool mb_zgemm_small_cuda(mb_call *call, const mb_zgemm_args *args);

/* Column j of a complex matrix is columns 2 j and 2 j + 1 of its real form. `split` writes that of
 * op(B). `merge` takes that of the product, with no data for zero, and updates C. */
typedef void mb_zgemm_form_t(mb_call *call, const mb_zgemm_args *args, mb_dmatrix form);
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_split_cuda;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_split_host;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_merge_cuda;
MAGMA_EXTERN mb_zgemm_form_t mb_zgemm_merge_host;
