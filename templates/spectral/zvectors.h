/* Divide and conquer's real vectors in the variant's type, ready for their reflectors.
 * @precisions normal z -> s d c */
#pragma once

#include "spectral/dconquer.h"

/* Scratch memory for `count` vectors of order n. If reflectors leave the first row alone, cuBLAS is
 * faster when the second is the one that is aligned. */
MAGMA_EXTERN mb_zmatrix mb_zvectors_scratch(mb_call *call, int64_t n, int64_t count,
                                            int64_t members, bool keeps_first_row);

/* Calls mb_dconquer with these in place of T's own Z and U. */
MAGMA_EXTERN void mb_zvectors_find(mb_call *call, mb_dconquer_args T, mb_zmatrix Z, mb_zmatrix U);

/* Copies a real matrix into one of the variant's type. For sizes above 0. */
typedef void mb_zvectors_widen_t(mb_call *call, mb_dmatrix from, mb_zmatrix to);
MAGMA_EXTERN mb_zvectors_widen_t mb_zvectors_widen_cuda;
MAGMA_EXTERN mb_zvectors_widen_t mb_zvectors_widen_host;
