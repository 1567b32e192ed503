/* @precisions only z -> s d */
#pragma once

#include "magma_types.h"

/* The eigenvalues and eigenvectors of the symmetric tridiagonal matrix with the diagonal d (n
 * elements) and the neighbour e (n - 1). The values replace d, in ascending order. The vectors go
 * to the columns of the n x n matrix Z, unless dZ is NULL. e is only read. *dinfo, in device
 * memory, is 0, or 1 if an element is NaN or Inf; then all values are NaN. Where e is zero, the
 * matrix splits into blocks, and each is solved to its own rounding. */
MAGMA_EXTERN magma_int_t magmablas_dstedc(magma_int_t n, magma_zreal_t *dd, magma_zreal_t *de,
                                          magma_zreal_t *dZ, magma_int_t lddz, magma_int_t *dinfo,
                                          magma_queue_t queue);
