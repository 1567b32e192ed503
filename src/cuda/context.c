#include "cuda/context.h"

#include <cudaTypedefs.h>
#include <pthread.h>

#include "cuda/status.h"

#define HAS_GREEN_CONTEXTS (CUDA_VERSION >= 12040)

static struct {
    PFN_cuCtxGetCurrent_v4000 current;
    PFN_cuCtxGetId_v12000 id;
#if HAS_GREEN_CONTEXTS
    PFN_cuStreamGetGreenCtx_v12040 green;
    PFN_cuGreenCtxGetDevResource_v12040 resource;
    PFN_cuCtxGetDevResource_v12040 context_resource;
#endif
} driver;

void *mb_cuda_driver_function(const char *name, int version)
{
    void *function = NULL;
    enum cudaDriverEntryPointQueryResult found = cudaDriverEntryPointSuccess;
#if CUDART_VERSION >= 12050
    mb_cuda_status(cudaGetDriverEntryPointByVersion(name, &function, (unsigned)version,
                                                    cudaEnableLegacyStream, &found));
#else
    (void)version;
    mb_cuda_status(cudaGetDriverEntryPoint(name, &function, cudaEnableLegacyStream, &found));
#endif
    return function;
}

static void look_up(void)
{
    driver.current = mb_cuda_driver_function("cuCtxGetCurrent", 12000);
    driver.id = mb_cuda_driver_function("cuCtxGetId", 12000);
#if HAS_GREEN_CONTEXTS
    driver.green = mb_cuda_driver_function("cuStreamGetGreenCtx", 12040);
    driver.resource = mb_cuda_driver_function("cuGreenCtxGetDevResource", 12040);
    driver.context_resource = mb_cuda_driver_function("cuCtxGetDevResource", 12040);
#endif
}

static CUcontext current_context(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_up);
    CUcontext context = NULL;
    if (driver.current)
        driver.current(&context);
    return context;
}

mb_context mb_cuda_context(void)
{
    mb_context context = {.handle = current_context()};
    if (driver.id)
        driver.id(context.handle, &context.id);
    return context;
}

/* A default stream is that of whichever context is current. Any other keeps its own. */
static bool is_default(cudaStream_t stream)
{
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

void mb_cuda_survey_stream(magma_queue_t queue)
{
    queue->context = current_context();
    queue->card = *mb_cuda_device(queue->device);
#if HAS_GREEN_CONTEXTS
    CUgreenCtx green = NULL;
    CUdevResource share = {0};
    /* Asking of the legacy stream itself would invalidate the capture of a blocking one. */
    const bool is_known =
        is_default(queue->stream)
            ? driver.context_resource &&
                  !driver.context_resource(queue->context, &share, CU_DEV_RESOURCE_TYPE_SM)
            : driver.green && driver.resource && !driver.green(queue->stream, &green) && green &&
                  !driver.resource(green, &share, CU_DEV_RESOURCE_TYPE_SM);
    if (is_known && share.sm.smCount > 0)
        queue->card.multiprocessors = (int)mb_min(share.sm.smCount, queue->card.multiprocessors);
#endif
}

const mb_device *mb_cuda_queue_device(magma_queue_t queue)
{
    if (!queue->card.multiprocessors)
        return mb_cuda_device(queue->device);
    if (is_default(queue->stream) && queue->context != current_context())
        mb_cuda_survey_stream(queue);
    return &queue->card;
}

bool mb_cuda_has_launched(const void *kernel, int device)
{
    enum { PLACES = 127 };
    static _Thread_local uintptr_t launched[PLACES];
    const uintptr_t key = (uintptr_t)kernel * MB_MAX_DEVICES + (uintptr_t)device;
    const bool is_known = launched[key % PLACES] == key;
    launched[key % PLACES] = key;
    return is_known;
}
