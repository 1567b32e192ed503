/* MAGMA's drivers for the SVD and least squares. They take no queue, wait, and return *info. Every
 * array is on the host, except dA and dB.
 *
 * The workspaces are not used: any lwork from 1 up will do. A call with lwork = -1 only puts the
 * size that LAPACK needs into work[0], and needs no other array.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magmablas_zgesvd, with a job for each side. With MagmaOverwriteVec, the first min(m, n)
 * vectors of that side replace A's first columns or rows, and its own array is not used. Only one
 * side can have that job. */
MAGMA_EXTERN magma_int_t magma_zgesvd(magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m,
                                      magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                                      magma_zreal_t *s, magmaDoubleComplex *U, magma_int_t ldu,
                                      magmaDoubleComplex *VT, magma_int_t ldvt,
                                      magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                      magma_zreal_t *rwork,
#endif
                                      magma_int_t *info);

/* The same with one job. MagmaOverwriteVec is that of U if m >= n, and else of VT. The other side
 * then gets all its vectors. */
MAGMA_EXTERN magma_int_t magma_zgesdd(magma_vec_t jobz, magma_int_t m, magma_int_t n,
                                      magmaDoubleComplex *A, magma_int_t lda, magma_zreal_t *s,
                                      magmaDoubleComplex *U, magma_int_t ldu,
                                      magmaDoubleComplex *VT, magma_int_t ldvt,
                                      magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                      magma_zreal_t *rwork,
#endif
                                      magma_int_t *iwork, magma_int_t *info);

/* A block size, for programs that size `work` by it. */
MAGMA_EXTERN magma_int_t magma_get_zgesvd_nb(magma_int_t m, magma_int_t n);

/* As magmablas_zgels. */
MAGMA_EXTERN magma_int_t magma_zgels(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                     magma_int_t nrhs, magmaDoubleComplex *A, magma_int_t lda,
                                     magmaDoubleComplex *B, magma_int_t ldb,
                                     magmaDoubleComplex *work, magma_int_t lwork,
                                     magma_int_t *info);
MAGMA_EXTERN magma_int_t magma_zgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                         magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                         magma_int_t ldda, magmaDoubleComplex_ptr dB,
                                         magma_int_t lddb, magmaDoubleComplex *work,
                                         magma_int_t lwork, magma_int_t *info);
