/* The memory of descriptors. Copies to a GPU are five times slower unless it is pinned. */
#include <stdlib.h>
#include <sys/mman.h>

#include "tile/context.h"
#include "tile/desc.h"
#include "tile/gpus.h"

enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64 };

static int allocate(mb_desc *desc, size_t bytes)
{
    if (posix_memalign(&desc->shown.mat, bytes < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, bytes))
        return MORSE_ERR_OUT_OF_RESOURCES;
    if (bytes >= HUGE_PAGE)
        madvise(desc->shown.mat, bytes, MADV_HUGEPAGE);
    desc->memory = MB_ALLOCATED;
    return MORSE_SUCCESS;
}

int mb_desc_acquire_memory(mb_desc *desc)
{
    size_t bytes = 0;
    const int64_t elements = desc->part == MagmaFull ? desc->local_m * desc->local_n
                                                     : desc->column_starts[desc->shown.nt];
    if (__builtin_mul_overflow(elements, desc->element_bytes, &bytes))
        return MORSE_ERR_OUT_OF_RESOURCES;
    desc->memory = MB_BORROWED;
#if MB_TILE_CUDA
    /* For a small matrix, pinning takes longer than it saves. */
    if (mb_tile.gpus > 0 && bytes >= HUGE_PAGE / 2) {
        if (desc->shown.mat && mb_gpus_pin(desc->shown.mat, bytes))
            desc->memory = MB_BORROWED_AND_PINNED;
        else if (!desc->shown.mat && !mb_cuda_backend.allocate(&desc->shown.mat, bytes, true))
            desc->memory = MB_ALLOCATED_PINNED;
    }
#endif
    return desc->shown.mat || bytes == 0 ? MORSE_SUCCESS : allocate(desc, bytes);
}

void mb_desc_release_memory(mb_desc *desc)
{
    if (desc->memory == MB_ALLOCATED)
        free(desc->shown.mat);
#if MB_TILE_CUDA
    else if (desc->memory == MB_ALLOCATED_PINNED)
        mb_cuda_backend.release(desc->shown.mat, true);
    else if (desc->memory == MB_BORROWED_AND_PINNED)
        mb_gpus_unpin(desc->shown.mat);
#endif
}
