/* The non-symmetric eigenproblem, for orders up to 200000. *dinfo, in device memory, is 0, or 1 if
 * A holds NaN or Inf; then all results are NaN. A value beyond the largest number is infinite.
 *
 * In s and d, a complex pair of eigenvalues takes two neighbouring places, first the one with the
 * positive imaginary part.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* The eigenvalues w of a square matrix, in no particular order. If wanted, also the right
 * eigenvectors, A v = w v, and the left ones, u^H A = w u^H. Each has norm 1, and its largest
 * element is real and positive. In s and d, the two columns of a complex pair hold the real and
 * imaginary parts of the first one's vector.
 *
 * A call for the vectors of one matrix above order 256 waits, unless it is being captured. */
MAGMA_EXTERN magma_int_t magmablas_zgeev(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n,
                                         magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
#if MAGMA_Z_IS_COMPLEX
                                         magmaDoubleComplex_ptr dw,
#else
                                         magmaDoubleComplex_ptr dwr, magmaDoubleComplex_ptr dwi,
#endif
                                         magmaDoubleComplex_ptr dVL, magma_int_t lddvl,
                                         magmaDoubleComplex_ptr dVR, magma_int_t lddvr,
                                         magma_int_t *dinfo, magma_queue_t queue);

/* The Schur form T = VS^H A VS replaces A, for a unitary VS. T is upper triangular, with the
 * eigenvalues on its diagonal. In s and d, a complex pair has a block (a, b; c, a) there, with
 * b c < 0. */
MAGMA_EXTERN magma_int_t magmablas_zgees(magma_vec_t jobvs, magma_int_t n,
                                         magmaDoubleComplex_ptr dA, magma_int_t ldda,
#if MAGMA_Z_IS_COMPLEX
                                         magmaDoubleComplex_ptr dw,
#else
                                         magmaDoubleComplex_ptr dwr, magmaDoubleComplex_ptr dwi,
#endif
                                         magmaDoubleComplex_ptr dVS, magma_int_t lddvs,
                                         magma_int_t *dinfo, magma_queue_t queue);

MAGMA_EXTERN magma_int_t
magmablas_zgeev_batched_strided(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n,
                                magmaDoubleComplex_const_ptr dA, magma_int_t ldda, int64_t strideA,
#if MAGMA_Z_IS_COMPLEX
                                magmaDoubleComplex_ptr dw, int64_t stridew,
#else
                                magmaDoubleComplex_ptr dwr, int64_t stridewr,
                                magmaDoubleComplex_ptr dwi, int64_t stridewi,
#endif
                                magmaDoubleComplex_ptr dVL, magma_int_t lddvl, int64_t strideVL,
                                magmaDoubleComplex_ptr dVR, magma_int_t lddvr, int64_t strideVR,
                                magma_int_t *dinfo, magma_int_t count, magma_queue_t queue);

MAGMA_EXTERN magma_int_t magmablas_zgees_batched_strided(
    magma_vec_t jobvs, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda, int64_t strideA,
#if MAGMA_Z_IS_COMPLEX
    magmaDoubleComplex_ptr dw, int64_t stridew,
#else
    magmaDoubleComplex_ptr dwr, int64_t stridewr, magmaDoubleComplex_ptr dwi, int64_t stridewi,
#endif
    magmaDoubleComplex_ptr dVS, magma_int_t lddvs, int64_t strideVS, magma_int_t *dinfo,
    magma_int_t count, magma_queue_t queue);
