/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* B = alpha A + beta B, for m x n matrices. A is not read for alpha = 0, nor B for beta = 0. */
MAGMA_EXTERN magma_int_t magmablas_zgeadd2(magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                                           magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                           magmaDoubleComplex beta, magmaDoubleComplex_ptr dB,
                                           magma_int_t lddb, magma_queue_t queue);

/* The same with beta = 1. */
MAGMA_EXTERN magma_int_t magmablas_zgeadd(magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                          magma_queue_t queue);
