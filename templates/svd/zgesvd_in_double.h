/* A fast path for s and c, whose code is in d and z.
 * @precisions normal z -> s d c */
#pragma once

#include "svd/csvd.h"
#include "svd/ssvd.h"

/* For MB_TRY_CUDA: all of gesvd, for one tall or wide matrix and at most min(m, n) vectors. */
MAGMA_EXTERN bool mb_zgesvd_in_double_cuda(mb_call *call, const mb_cgesvd_args *a);
