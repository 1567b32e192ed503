/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* C = H C (MagmaLeft) or C H (MagmaRight) for the m x n matrix C and H = I - tau v v^H, as in
 * LAPACK. With tau = 0, C is left alone. */
MAGMA_EXTERN magma_int_t magmablas_zlarf(magma_side_t side, magma_int_t m, magma_int_t n,
                                         magmaDoubleComplex_const_ptr dv, magma_int_t incv,
                                         magmaDoubleComplex_const_ptr dtau,
                                         magmaDoubleComplex_ptr dC, magma_int_t lddc,
                                         magma_queue_t queue);

/* C = H^H C = (I - conj(tau) v v^H) C, where v[0] is not read and counts as 1: a step of QR. */
MAGMA_EXTERN magma_int_t magma_zlarf_gpu(magma_int_t m, magma_int_t n,
                                         magmaDoubleComplex_const_ptr dv,
                                         magmaDoubleComplex_const_ptr dtau,
                                         magmaDoubleComplex_ptr dC, magma_int_t lddc,
                                         magma_queue_t queue);

/* The same in one thread block, which leaves the rest of the GPU to other work. Any size works.
 * v and tau are only read. */
MAGMA_EXTERN magma_int_t magma_zlarf_sm(magma_int_t m, magma_int_t n, magmaDoubleComplex *dv,
                                        magmaDoubleComplex *dtau, magmaDoubleComplex *dC,
                                        magma_int_t lddc, magma_queue_t queue);
