/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* An element of a caller's array. On the host, a complex one may be aligned only as its parts are,
 * like C's and Fortran's. So C code reaches such arrays through pointers to this type alone: with
 * magmaDoubleComplex, the compiler could choose instructions that fault. Kernels get aligned
 * arrays. A struct must not hold one by value, since its layout would differ between the two. */
#ifdef __cplusplus
typedef magmaDoubleComplex mb_zelement;
#else
typedef magmaDoubleComplex mb_zelement __attribute__((aligned(sizeof(magma_zreal_t))));
#endif
