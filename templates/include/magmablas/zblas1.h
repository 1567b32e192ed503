/* Vector operations from cuBLAS or OpenBLAS, so that a solver runs on either back end.
 * With n <= 0 they do nothing. Those that return a value wait for the queue, and give NaN on
 * failure. Only a vector that is read beside another may have an increment of 0.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* y = alpha x + y */
MAGMA_EXTERN void magma_zaxpy(magma_int_t n, magmaDoubleComplex alpha,
                              magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                              magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue);

/* x = alpha x, for an increment of either sign. */
MAGMA_EXTERN void magma_zscal(magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex_ptr dx,
                              magma_int_t incx, magma_queue_t queue);

/* y = x */
MAGMA_EXTERN void magma_zcopy(magma_int_t n, magmaDoubleComplex_const_ptr dx, magma_int_t incx,
                              magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue);

/* Exchanges x and y. */
MAGMA_EXTERN void magma_zswap(magma_int_t n, magmaDoubleComplex_ptr dx, magma_int_t incx,
                              magmaDoubleComplex_ptr dy, magma_int_t incy, magma_queue_t queue);

/* x^H y */
MAGMA_EXTERN magmaDoubleComplex magma_zdotc(magma_int_t n, magmaDoubleComplex_const_ptr dx,
                                            magma_int_t incx, magmaDoubleComplex_const_ptr dy,
                                            magma_int_t incy, magma_queue_t queue);

#if MAGMA_Z_IS_COMPLEX
/* x^T y */
MAGMA_EXTERN magmaDoubleComplex magma_zdotu(magma_int_t n, magmaDoubleComplex_const_ptr dx,
                                            magma_int_t incx, magmaDoubleComplex_const_ptr dy,
                                            magma_int_t incy, magma_queue_t queue);
#endif

/* The 2-norm of x. */
MAGMA_EXTERN magma_zreal_t magma_dznrm2(magma_int_t n, magmaDoubleComplex_const_ptr dx,
                                        magma_int_t incx, magma_queue_t queue);

/* The place, from 1, of the first element with the largest |re| + |im|. It is 0 if n or incx is not
 * positive, and on failure.
 * @param n the number of elements */
MAGMA_EXTERN magma_int_t magma_izamax(magma_int_t n, magmaDoubleComplex_const_ptr dx,
                                      magma_int_t incx, magma_queue_t queue);
