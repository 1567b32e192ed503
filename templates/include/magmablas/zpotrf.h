/* Positive definite matrices, of which only the triangle uplo is read and written. dinfo is in the
 * queue's memory.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = L L^H or U^H U. The imaginary parts of the diagonal are ignored. *dinfo is 0, or the order i
 * of the first leading minor that is not positive or is NaN. Then only the factor's first i - 1
 * rows and columns are of use. */
MAGMA_EXTERN magma_int_t magmablas_zpotrf(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *dinfo, magma_queue_t queue);

/* B = A^-1 B for the n x nrhs matrix B, given the factor of A. */
MAGMA_EXTERN magma_int_t magmablas_zpotrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                          magma_queue_t queue);

/* Replaces the factor of A by that triangle of A^-1. *dinfo is as for magmablas_ztrtri. */
MAGMA_EXTERN magma_int_t magmablas_zpotri(magma_uplo_t uplo, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *dinfo, magma_queue_t queue);
