/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* Prints a matrix on the host to stdout, with four decimals, as Octave reads it. */
MAGMA_EXTERN void magma_zprint(magma_int_t m, magma_int_t n, const magmaDoubleComplex *A,
                               magma_int_t lda);
/* The same for one on the device. It waits for the queue, which may be NULL. */
MAGMA_EXTERN void magma_zprint_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                   magma_int_t ldda, magma_queue_t queue);
