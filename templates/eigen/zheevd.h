/* The leaves of the Hermitian eigensolver.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/zeigen.h"

/* Copies a real matrix into one of the variant's type. For sizes above 0. */
typedef void mb_zheevd_widen_t(mb_call *call, mb_dmatrix from, mb_zmatrix to);
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_cuda;
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_host;

/* On the GPU, all of mb_zheevd for an order from 1 to this, and all eigenvalues. */
#define MB_JACOBI_ORDER 32
MAGMA_EXTERN bool mb_zheevd_jacobi_pays(const mb_call *call, int64_t n, int64_t members);
MAGMA_EXTERN void mb_zheevd_jacobi(mb_call *call, const mb_zheevd_args *args);
