/* The leaves of magmablas_zdiinertia, for a single matrix that may be empty.
 * @precisions normal z -> s d c */
#pragma once

#include "view.h"

typedef void mb_zdiinertia_t(mb_call *call, mb_zmatrix A, int *counts);
MAGMA_EXTERN mb_zdiinertia_t mb_zdiinertia_cuda;
MAGMA_EXTERN mb_zdiinertia_t mb_zdiinertia_host;
