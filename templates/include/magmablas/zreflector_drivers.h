/* MAGMA's drivers for reductions by reflectors, with every array on the host. They take no queue,
 * wait, and return *info.
 *
 * `work` is not used: any lwork from 1 up will do. A call with lwork = -1 only puts n, which LAPACK
 * needs to form Q, into work[0], and needs no other array.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zgeqrf. */
MAGMA_EXTERN magma_int_t magma_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magmaDoubleComplex *tau,
                                      magmaDoubleComplex *work, magma_int_t lwork,
                                      magma_int_t *info);
MAGMA_SPELLING(magma_zgeqrf_ooc, magma_zgeqrf);
/* A block size, for programs that size `work` by it. */
MAGMA_EXTERN magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n);

/* As magmablas_zhetrd. */
MAGMA_EXTERN magma_int_t magma_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A,
                                      magma_int_t lda, magma_zreal_t *d, magma_zreal_t *e,
                                      magmaDoubleComplex *tau, magmaDoubleComplex *work,
                                      magma_int_t lwork, magma_int_t *info);
