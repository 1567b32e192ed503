/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* AT = A^T, or A^H with _conj, for the m x n matrix A. The two must not overlap. */
typedef magma_int_t magma_ztranspose_t(magma_int_t m, magma_int_t n,
                                       magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                       magmaDoubleComplex_ptr dAT, magma_int_t lddat,
                                       magma_queue_t queue);
MAGMA_EXTERN magma_ztranspose_t magmablas_ztranspose;
MAGMA_EXTERN magma_ztranspose_t magmablas_ztranspose_conj;

/* The same in place, for an n x n matrix. */
typedef magma_int_t magma_ztranspose_inplace_t(magma_int_t n, magmaDoubleComplex_ptr dA,
                                               magma_int_t ldda, magma_queue_t queue);
MAGMA_EXTERN magma_ztranspose_inplace_t magmablas_ztranspose_inplace;
MAGMA_EXTERN magma_ztranspose_inplace_t magmablas_ztranspose_conj_inplace;
