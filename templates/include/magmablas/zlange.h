/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A norm of A, which is NaN if an element is. It waits for the queue. On failure it returns the
 * status, which is negative.
 * @param norm `MagmaOneNorm`, `MagmaInfNorm`, `MagmaFrobeniusNorm` or `MagmaMaxNorm`
 * @param dA the m x n matrix
 * @param dwork [unused] may be NULL
 * @param lwork [unused] a size */
MAGMA_EXTERN magma_zreal_t magmablas_zlange(magma_norm_t norm, magma_int_t m, magma_int_t n,
                                            magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                            magma_zreal_t *dwork, magma_int_t lwork,
                                            magma_queue_t queue);
