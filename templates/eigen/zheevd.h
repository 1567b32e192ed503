/* The leaves of the Hermitian eigensolver.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/zeigen.h"

/* For MB_TRY_CUDA. All of mb_zheevd, for an order from 1 to this and all eigenvalues. */
#define MB_JACOBI_ORDER 32
MAGMA_EXTERN bool mb_zheevd_jacobi_cuda(mb_call *call, const mb_zheevd_args *args);

/* Likewise. Solves one large, scaled A by way of T, and puts `count` vectors in its place. */
MAGMA_EXTERN bool mb_zheevd_two_stages_cuda(mb_call *call, const mb_zheevd_args *args,
                                            mb_dconquer_args *T, int64_t count,
                                            const magma_zreal_t *negligible);
