/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* MAGMA's driver for magmablas_zgeev. It takes no queue, waits, and returns *info. Every array is
 * on the host. The workspaces are not used: any lwork from 1 up will do. A call with lwork = -1
 * only puts a size that suits LAPACK into work[0], and needs no other array. */
MAGMA_EXTERN magma_int_t magma_zgeev(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n,
                                     magmaDoubleComplex *A, magma_int_t lda,
#if MAGMA_Z_IS_COMPLEX
                                     magmaDoubleComplex *w,
#else
                                     magmaDoubleComplex *wr, magmaDoubleComplex *wi,
#endif
                                     magmaDoubleComplex *VL, magma_int_t ldvl,
                                     magmaDoubleComplex *VR, magma_int_t ldvr,
                                     magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                                     magma_zreal_t *rwork,
#endif
                                     magma_int_t *info);

/* A block size, for programs that size `work` by it. */
MAGMA_EXTERN magma_int_t magma_get_zgehrd_nb(magma_int_t n);
