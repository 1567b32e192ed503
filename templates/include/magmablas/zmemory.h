/* Allocations and copies that count elements instead of bytes.
 * @precisions normal z -> s d c */
#pragma once

#include <stdint.h>

#include "magma_auxiliary.h"

/* A count whose size overflows asks for more than any allocator has. */
static inline size_t magma_zmemory_bytes(size_t count)
{
    const size_t size = sizeof(magmaDoubleComplex);
    return count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

static inline magma_int_t magma_zmalloc(magmaDoubleComplex_ptr *ptr, size_t count)
{
    return magma_malloc((void **)ptr, magma_zmemory_bytes(count));
}

static inline magma_int_t magma_zmalloc_cpu(magmaDoubleComplex **ptr, size_t count)
{
    return magma_malloc_cpu((void **)ptr, magma_zmemory_bytes(count));
}

static inline magma_int_t magma_zmalloc_pinned(magmaDoubleComplex **ptr, size_t count)
{
    return magma_malloc_pinned((void **)ptr, magma_zmemory_bytes(count));
}

static inline void magma_zsetvector(magma_int_t n, const magmaDoubleComplex *src, magma_int_t incx,
                                    magmaDoubleComplex *dst, magma_int_t incy, magma_queue_t queue)
{
    magma_setvector(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zsetvector_async(magma_int_t n, const magmaDoubleComplex *src,
                                          magma_int_t incx, magmaDoubleComplex *dst,
                                          magma_int_t incy, magma_queue_t queue)
{
    magma_setvector_async(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zgetvector(magma_int_t n, const magmaDoubleComplex *src, magma_int_t incx,
                                    magmaDoubleComplex *dst, magma_int_t incy, magma_queue_t queue)
{
    magma_getvector(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zgetvector_async(magma_int_t n, const magmaDoubleComplex *src,
                                          magma_int_t incx, magmaDoubleComplex *dst,
                                          magma_int_t incy, magma_queue_t queue)
{
    magma_getvector_async(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zcopyvector(magma_int_t n, const magmaDoubleComplex *src, magma_int_t incx,
                                     magmaDoubleComplex *dst, magma_int_t incy, magma_queue_t queue)
{
    magma_copyvector(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zcopyvector_async(magma_int_t n, const magmaDoubleComplex *src,
                                           magma_int_t incx, magmaDoubleComplex *dst,
                                           magma_int_t incy, magma_queue_t queue)
{
    magma_copyvector_async(n, sizeof *src, src, incx, dst, incy, queue);
}

static inline void magma_zsetmatrix(magma_int_t m, magma_int_t n, const magmaDoubleComplex *src,
                                    magma_int_t ldsrc, magmaDoubleComplex *dst, magma_int_t lddst,
                                    magma_queue_t queue)
{
    magma_setmatrix(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}

static inline void magma_zsetmatrix_async(magma_int_t m, magma_int_t n,
                                          const magmaDoubleComplex *src, magma_int_t ldsrc,
                                          magmaDoubleComplex *dst, magma_int_t lddst,
                                          magma_queue_t queue)
{
    magma_setmatrix_async(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}

static inline void magma_zgetmatrix(magma_int_t m, magma_int_t n, const magmaDoubleComplex *src,
                                    magma_int_t ldsrc, magmaDoubleComplex *dst, magma_int_t lddst,
                                    magma_queue_t queue)
{
    magma_getmatrix(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}

static inline void magma_zgetmatrix_async(magma_int_t m, magma_int_t n,
                                          const magmaDoubleComplex *src, magma_int_t ldsrc,
                                          magmaDoubleComplex *dst, magma_int_t lddst,
                                          magma_queue_t queue)
{
    magma_getmatrix_async(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}

static inline void magma_zcopymatrix(magma_int_t m, magma_int_t n, const magmaDoubleComplex *src,
                                     magma_int_t ldsrc, magmaDoubleComplex *dst, magma_int_t lddst,
                                     magma_queue_t queue)
{
    magma_copymatrix(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}

static inline void magma_zcopymatrix_async(magma_int_t m, magma_int_t n,
                                           const magmaDoubleComplex *src, magma_int_t ldsrc,
                                           magmaDoubleComplex *dst, magma_int_t lddst,
                                           magma_queue_t queue)
{
    magma_copymatrix_async(m, n, sizeof *src, src, ldsrc, dst, lddst, queue);
}
