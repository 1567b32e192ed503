/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Sets the diagonal of the m x n matrix A to diag, and the rest of its MagmaLower, MagmaUpper or
 * MagmaFull part to offdiag. */
MAGMA_EXTERN void magmablas_zlaset(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                   magmaDoubleComplex offdiag, magmaDoubleComplex diag,
                                   magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                   magma_queue_t queue);
