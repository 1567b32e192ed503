/* MAGMA's drivers that make and use Q. They take no queue, wait, and return *info. An array whose
 * name starts with d is on the device, and every other on the host.
 *
 * R and the reflectors are stored as in LAPACK, so they may come from any routine that does the
 * same. `work` is not used: any lwork from 1 up will do. A call with lwork = -1 only puts a size
 * into work[0], and needs no other array.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zgeqrf.
 * @param dT [unused] may be NULL */
MAGMA_EXTERN magma_int_t magma_zgeqrf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                          magma_int_t ldda, magmaDoubleComplex *tau,
                                          magmaDoubleComplex_ptr dT, magma_int_t *info);

/* As magmablas_zungqr.
 * @param dT [unused] may be NULL
 * @param nb [unused] a block size
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zungqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k,
                                          magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                          const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                                          magma_int_t nb, magma_int_t *info);

/* As magmablas_zunmqr.
 * @param work [out] gets the size for `lwork` in its first element
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m,
                                      magma_int_t n, magma_int_t k, const magmaDoubleComplex *A,
                                      magma_int_t lda, const magmaDoubleComplex *tau,
                                      magmaDoubleComplex *C, magma_int_t ldc,
                                      magmaDoubleComplex *work, magma_int_t lwork,
                                      magma_int_t *info);

/* As magmablas_zunmqr.
 * @param work [out] gets the size for `lwork` in its first element
 * @param dT [unused] may be NULL
 * @param nb [unused] a block size
 * @param info [out] the return value: 0 or a negative error */
MAGMA_EXTERN magma_int_t magma_zunmqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m,
                                          magma_int_t n, magma_int_t k,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dC,
                                          magma_int_t lddc, magmaDoubleComplex *work,
                                          magma_int_t lwork, magmaDoubleComplex_ptr dT,
                                          magma_int_t nb, magma_int_t *info);

/* The X that minimizes the norm of A X - B, from the QR factorization of an A with m >= n and full
 * rank. A zero on R's diagonal gives Inf or NaN.
 * @param dA R and the reflectors, from geqrf
 * @param tau the n factors of the reflectors
 * @param dT [unused] may be NULL
 * @param dB [in, out] the m x nrhs right-hand sides; then X in the first n rows */
MAGMA_EXTERN magma_int_t magma_zgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                                          magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                          const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                                          magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                          magmaDoubleComplex *work, magma_int_t lwork,
                                          magma_int_t *info);
