/* The leaves of the Hermitian eigensolver.
 * @precisions normal z -> s d c */
#pragma once

#include <string.h>

#include "eigen/zeigen.h"

typedef struct {
    double unit;       /* a power of two, or NaN */
    double negligible; /* the square of an ulp of the largest element, in that unit */
} mb_zheevd_scaling;

/* Divides a triangle by a unit that makes it safe to reduce. If it holds NaN or Inf, it becomes
 * zero, and the unit NaN. For n > 0. The two arrays get each member's scaling. */
typedef void mb_zheevd_scale_t(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, double *units,
                               double *negligibles);
MAGMA_EXTERN mb_zheevd_scale_t mb_zheevd_scale_cuda;
MAGMA_EXTERN mb_zheevd_scale_t mb_zheevd_scale_host;
/* The two halves of the host's. */
MAGMA_EXTERN mb_zheevd_scaling mb_zheevd_scaling_host(magma_uplo_t uplo, mb_zmatrix A);
MAGMA_EXTERN void mb_zheevd_divide_host(magma_uplo_t uplo, mb_zmatrix A, double unit);

/* The size of an element, in bits that are ordered as the sizes are, with NaN above Inf. */
MAGMA_INLINE unsigned long long mb_zheevd_size(magmaDoubleComplex a, bool on_diagonal)
{
    const double parts[2] = {fabs((double)MAGMA_Z_REAL(a)),
                             on_diagonal ? 0 : fabs((double)MAGMA_Z_IMAG(a))};
    unsigned long long bits[2];
    memcpy(bits, parts, sizeof bits);
    return bits[0] > bits[1] ? bits[0] : bits[1];
}

/* For the largest such size. Scaling up loses nothing, so a small matrix is brought
 * near 1. A large one only comes down as far as its squares need. */
MAGMA_INLINE mb_zheevd_scaling mb_zheevd_scaling_for(unsigned long long size)
{
    double largest;
    memcpy(&largest, &size, sizeof largest);
    const bool is_finite = largest <= DBL_MAX;
    const int exponent = is_finite && largest > 0 ? ilogb(largest) : 0;
    const int kept = (int)mb_max(0, mb_min(exponent, DBL_MAX_EXP / 8));
    const mb_zheevd_scaling scaling = {is_finite ? scalbn(1.0, exponent - kept) : (double)NAN,
                                       scalbn((double)DBL_EPSILON * DBL_EPSILON, 2 * kept)};
    return scaling;
}

MAGMA_INLINE magmaDoubleComplex mb_zheevd_in_units(magmaDoubleComplex a, double unit)
{
    return unit > 0 ? MAGMA_Z_MAKE(MAGMA_Z_REAL(a) / unit, MAGMA_Z_IMAG(a) / unit) : MAGMA_Z_ZERO;
}

/* Copies a real matrix into one of the variant's type. For sizes above 0. */
typedef void mb_zheevd_widen_t(mb_call *call, mb_dmatrix from, mb_zmatrix to);
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_cuda;
MAGMA_EXTERN mb_zheevd_widen_t mb_zheevd_widen_host;

/* On the GPU, all of mb_zheevd for an order from 1 to this, and all eigenvalues. */
#define MB_JACOBI_ORDER 32
MAGMA_EXTERN bool mb_zheevd_jacobi_pays(const mb_call *call, int64_t n, int64_t members);
MAGMA_EXTERN void mb_zheevd_jacobi(mb_call *call, const mb_zheevd_args *args);
