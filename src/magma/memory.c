#include "magma/report.h"
#include "queue.h"

#ifdef MAGMA_HAVE_CUDA
#include "cuda/capture.h"
#endif

static magma_int_t allocate(const char *routine, const mb_choice *where, void **ptr, size_t bytes,
                            bool on_host)
{
    if (!ptr)
        return mb_report(routine, -1);
    *ptr = NULL;
    return where->status ? where->status
                         : where->backend->allocate(ptr, bytes ? bytes : 1, on_host);
}

magma_int_t magma_malloc(magma_ptr *ptr, size_t bytes)
{
    return allocate(__func__, mb_default(), ptr, bytes, false);
}

magma_int_t magma_malloc_pinned(void **ptr, size_t bytes)
{
    return allocate(__func__, mb_default(), ptr, bytes, true);
}

magma_int_t magma_malloc_cpu(void **ptr, size_t bytes)
{
    const mb_choice host = {.backend = &mb_host_backend};
    return allocate(__func__, &host, ptr, bytes, true);
}

magma_int_t magma_free_internal(magma_ptr ptr, const char *func, const char *file, int line)
{
    const magma_int_t status = ptr ? mb_default()->backend->release(ptr, false) : MAGMA_SUCCESS;
    return mb_report_at("magma_free", status, func, file, line);
}

magma_int_t magma_free_pinned_internal(void *ptr, const char *func, const char *file, int line)
{
    const magma_int_t status = ptr ? mb_default()->backend->release(ptr, true) : MAGMA_SUCCESS;
    return mb_report_at("magma_free_pinned", status, func, file, line);
}

magma_int_t magma_free_cpu(void *ptr)
{
    return mb_host_backend.release(ptr, true);
}

static magma_int_t fill(void *ptr, int value, size_t bytes, magma_queue_t queue)
{
    if (!ptr || !bytes)
        return bytes ? -1 : MAGMA_SUCCESS;
    struct magma_queue fallback;
    const magma_int_t status = mb_queue_or_default(&queue, &fallback);
    return status ? status : queue->backend->fill(ptr, value, bytes, queue);
}

magma_int_t magma_memset(magma_ptr ptr, int value, size_t bytes)
{
    return mb_report(__func__, fill(ptr, value, bytes, NULL));
}

magma_int_t magma_memset_async(magma_ptr ptr, int value, size_t bytes, magma_queue_t queue)
{
    return mb_report(__func__, fill(ptr, value, bytes, queue));
}

size_t magma_mem_size(magma_queue_t queue)
{
    size_t bytes = 0;
    mb_report(__func__, (queue ? queue->backend : mb_default()->backend)->free_bytes(&bytes));
    return bytes;
}

magma_int_t magma_is_devptr(const void *ptr)
{
    (void)ptr;
#ifdef MAGMA_HAVE_CUDA
    if (!mb_default()->status && mb_default()->backend == &mb_cuda_backend) {
        MB_RELAX_CAPTURE;
        struct cudaPointerAttributes attributes;
        if (!mb_cuda_status(cudaPointerGetAttributes(&attributes, ptr)))
            return attributes.type == cudaMemoryTypeDevice;
    }
#endif
    return -1;
}
