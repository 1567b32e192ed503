// The driver's functions that the library and its tests look up: contexts, green ones included.
#include "emulation/contexts.h"

#include <cstring>
#include <utility>

#include "emulation/device.h"
#include "emulation/streams.h"

using namespace emulator;

struct CUctx_st {
};

namespace
{

CUctx_st primary;

// A green context, and the description of its resources, are their own handles in every role.
CUresult context_of_green(CUcontext *context, CUgreenCtx green)
{
    *context = green ? reinterpret_cast<CUcontext>(green) : &primary;
    return CUDA_SUCCESS;
}

CUresult get_current(CUcontext *context)
{
    return context_of_green(context, current_green_context);
}

CUresult set_current(CUcontext context)
{
    current_green_context = context == &primary ? nullptr : reinterpret_cast<CUgreenCtx>(context);
    return CUDA_SUCCESS;
}

CUresult get_id(CUcontext context, unsigned long long *id)
{
    *id = uintptr_t(context);
    return CUDA_SUCCESS;
}

CUresult green_of_stream(CUstream stream, CUgreenCtx *green)
{
    *green = green_context_of(stream);
    return CUDA_SUCCESS;
}

CUresult resource_of_device(CUdevice, CUdevResource *resource, CUdevResourceType)
{
    resource->sm.smCount = multiprocessors();
    return CUDA_SUCCESS;
}

CUresult resource_of_green(CUgreenCtx green, CUdevResource *resource, CUdevResourceType)
{
    resource->sm.smCount = green->multiprocessors;
    return CUDA_SUCCESS;
}

CUresult resource_of_context(CUcontext context, CUdevResource *resource, CUdevResourceType type)
{
    return context == &primary
               ? resource_of_device(0, resource, type)
               : resource_of_green(reinterpret_cast<CUgreenCtx>(context), resource, type);
}

// Even a small card leaves a rest.
CUresult split(CUdevResource *part, unsigned *, const CUdevResource *all, CUdevResource *rest,
               unsigned, unsigned least)
{
    if (rest)
        rest->sm.smCount = all->sm.smCount > least ? all->sm.smCount - least : 1;
    part->sm.smCount = least;
    return CUDA_SUCCESS;
}

CUresult describe(CUdevResourceDesc *description, CUdevResource *resource, unsigned)
{
    *description =
        reinterpret_cast<CUdevResourceDesc>(new CUgreenCtx_st{int(resource->sm.smCount)});
    return CUDA_SUCCESS;
}

CUresult create_green(CUgreenCtx *green, CUdevResourceDesc description, CUdevice, unsigned)
{
    *green = reinterpret_cast<CUgreenCtx>(description);
    return CUDA_SUCCESS;
}

CUresult destroy_green(CUgreenCtx green)
{
    delete green;
    return CUDA_SUCCESS;
}

CUresult create_stream(CUstream *stream, CUgreenCtx green, unsigned flags, int)
{
    std::swap(green, current_green_context);
    cudaStreamCreateWithFlags(stream, flags);
    current_green_context = green;
    return CUDA_SUCCESS;
}

} // namespace

cudaError_t cudaGetDriverEntryPointByVersion(const char *symbol, void **funcPtr, unsigned,
                                             unsigned long long, cudaDriverEntryPointQueryResult *)
{
    const auto offer = [=](const char *name, auto *function) {
        if (strcmp(name, symbol) == 0)
            *funcPtr = reinterpret_cast<void *>(function);
    };
    *funcPtr = nullptr;
    offer("cuCtxFromGreenCtx", context_of_green);
    offer("cuCtxGetCurrent", get_current);
    offer("cuCtxGetDevResource", resource_of_context);
    offer("cuCtxGetId", get_id);
    offer("cuCtxSetCurrent", set_current);
    offer("cuDevResourceGenerateDesc", describe);
    offer("cuDevSmResourceSplitByCount", split);
    offer("cuDeviceGetDevResource", resource_of_device);
    offer("cuGreenCtxCreate", create_green);
    offer("cuGreenCtxDestroy", destroy_green);
    offer("cuGreenCtxGetDevResource", resource_of_green);
    offer("cuGreenCtxStreamCreate", create_stream);
    offer("cuStreamGetGreenCtx", green_of_stream);
    return cudaSuccess;
}
