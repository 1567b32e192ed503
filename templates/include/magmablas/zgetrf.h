/* General matrices. dipiv and dinfo are in the queue's memory.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* A = P L U for the m x n matrix A, stored as in LAPACK: L has ones on its diagonal, and row i was
 * swapped with row dipiv[i - 1], for i from 1 to min(m, n). The pivot is the first element with the
 * largest |re| + |im|, or a NaN. *dinfo is 0, or the place of the first zero on the diagonal of U,
 * counted from 1. The factorization is complete either way. */
MAGMA_EXTERN magma_int_t magmablas_zgetrf(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magma_int_t *dipiv, magma_int_t *dinfo,
                                          magma_queue_t queue);

/* B = op(A)^-1 B for the n x nrhs matrix B, given the factors of A. */
MAGMA_EXTERN magma_int_t magmablas_zgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          const magma_int_t *dipiv, magmaDoubleComplex_ptr dB,
                                          magma_int_t lddb, magma_queue_t queue);

/* Replaces the factors of A by A^-1. *dinfo is as for getrf; unless it is 0, the factors stay. */
MAGMA_EXTERN magma_int_t magmablas_zgetri(magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, const magma_int_t *dipiv,
                                          magma_int_t *dinfo, magma_queue_t queue);
