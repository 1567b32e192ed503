/* The leaves of the Hermitian eigensolver.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/zeigen.h"

/* Copies a real matrix into one of the variant's type. For sizes above 0. */
typedef void mb_zheevd_widen_t(mb_call *call, mb_dmatrix from, mb_zmatrix to);
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_cuda;
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_host;

/* Solves T, and gives its real eigenvectors in the variant's type. */
MAGMA_EXTERN void mb_zheevd_tridiagonal(mb_call *call, mb_dstedc_args *T, mb_zmatrix Z);

/* For MB_TRY_CUDA. All of mb_zheevd, for an order from 1 to this and all eigenvalues. */
#define MB_JACOBI_ORDER 32
MAGMA_EXTERN bool mb_zheevd_jacobi_cuda(mb_call *call, const mb_zheevd_args *args);

/* Likewise. Solves one large, scaled A by way of T, and puts `count` vectors in its place. */
MAGMA_EXTERN bool mb_zheevd_two_stages_cuda(mb_call *call, const mb_zheevd_args *args,
                                            mb_dstedc_args *T, int64_t count,
                                            const double *negligible);
