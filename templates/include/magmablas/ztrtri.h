/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Inverts a triangular n x n matrix in place. *dinfo, in the queue's memory, is 0, or the place of
 * the first zero on the diagonal, from 1. Then the triangle is unchanged. */
MAGMA_EXTERN magma_int_t magmablas_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magma_int_t *dinfo, magma_queue_t queue);
