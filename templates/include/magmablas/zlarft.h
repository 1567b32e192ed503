/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* The k x k triangle T that joins k <= n reflectors of order n, as in LAPACK:
 *
 *     MagmaForward:   H(1) ... H(k), T upper, reflector i has its 1 at i and zeros before it
 *     MagmaBackward:  H(k) ... H(1), T lower, reflector i has its 1 at n - k + i and zeros after it
 *
 * The product is I - V T V^H for an n x k V (MagmaColumnwise), or I - V^H T V for a k x n V
 * (MagmaRowwise). The ones and zeros are not read, and only T's triangle is written. */
MAGMA_EXTERN magma_int_t magmablas_zlarft(magma_direct_t direct, magma_storev_t storev,
                                          magma_int_t n, magma_int_t k,
                                          magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                                          magmaDoubleComplex_const_ptr dtau,
                                          magmaDoubleComplex_ptr dT, magma_int_t lddt,
                                          magma_queue_t queue);
