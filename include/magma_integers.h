/* Allocations and copies that count in magma_int_t, as for pivots. */
#pragma once

#include "magma_auxiliary.h"

/* A count whose size overflows asks for more than any allocator has. */
static inline size_t magma_imemory_bytes(size_t count)
{
    return count > SIZE_MAX / sizeof(magma_int_t) ? SIZE_MAX : count * sizeof(magma_int_t);
}

static inline magma_int_t magma_imalloc(magmaInt_ptr *ptr, size_t count)
{
    return magma_malloc((void **)ptr, magma_imemory_bytes(count));
}

static inline magma_int_t magma_imalloc_cpu(magma_int_t **ptr, size_t count)
{
    return magma_malloc_cpu((void **)ptr, magma_imemory_bytes(count));
}

static inline magma_int_t magma_imalloc_pinned(magma_int_t **ptr, size_t count)
{
    return magma_malloc_pinned((void **)ptr, magma_imemory_bytes(count));
}

#define magma_isetvector(n, ...) magma_setvector(n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_isetvector_async(n, ...) magma_setvector_async(n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_igetvector(n, ...) magma_getvector(n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_igetvector_async(n, ...) magma_getvector_async(n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_icopyvector(n, ...) magma_copyvector(n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_icopyvector_async(n, ...) magma_copyvector_async(n, sizeof(magma_int_t), __VA_ARGS__)

#define magma_isetmatrix(m, n, ...) magma_setmatrix(m, n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_isetmatrix_async(m, n, ...)                                                          \
    magma_setmatrix_async(m, n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_igetmatrix(m, n, ...) magma_getmatrix(m, n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_igetmatrix_async(m, n, ...)                                                          \
    magma_getmatrix_async(m, n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_icopymatrix(m, n, ...) magma_copymatrix(m, n, sizeof(magma_int_t), __VA_ARGS__)
#define magma_icopymatrix_async(m, n, ...)                                                         \
    magma_copymatrix_async(m, n, sizeof(magma_int_t), __VA_ARGS__)
