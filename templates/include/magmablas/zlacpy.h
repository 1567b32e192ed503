/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Copies the MagmaLower, MagmaUpper or MagmaFull part of the m x n matrix A to B. */
MAGMA_EXTERN void magmablas_zlacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                   magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                   magma_queue_t queue);
