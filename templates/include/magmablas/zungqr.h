/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Replaces the m x n matrix A by the first n columns of Q, the product of the first k reflectors
 * that magmablas_zgeqrf left in A and tau. m >= n >= k. */
MAGMA_EXTERN magma_int_t magmablas_zungqr(magma_int_t m, magma_int_t n, magma_int_t k,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          magmaDoubleComplex_const_ptr dtau, magma_queue_t queue);

/* The same for each of `count` matrices, as magmablas_zgeqrf_batched_strided leaves them. */
MAGMA_EXTERN magma_int_t magmablas_zungqr_batched_strided(magma_int_t m, magma_int_t n,
                                                          magma_int_t k, magmaDoubleComplex_ptr dA,
                                                          magma_int_t ldda, int64_t strideA,
                                                          magmaDoubleComplex_const_ptr dtau,
                                                          int64_t stridetau, magma_int_t count,
                                                          magma_queue_t queue);
