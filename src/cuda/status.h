/* CUDA's results as MAGMA codes. */
#pragma once

#include "magma_types.h"

static inline magma_int_t mb_cuda_status(cudaError_t error)
{
    if (error == cudaSuccess)
        return MAGMA_SUCCESS;
    /* The code reports the error, so the caller's own next CUDA check must not find it again. */
    cudaGetLastError();
    switch (error) {
    case cudaErrorMemoryAllocation:
        return MAGMA_ERR_DEVICE_ALLOC;
    case cudaErrorInvalidValue:
        return MAGMA_ERR_ILLEGAL_VALUE;
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
        return MAGMA_ERR_INVALID_PTR;
    case cudaErrorInvalidResourceHandle:
    case cudaErrorStreamCaptureImplicit:
    case cudaErrorStreamCaptureInvalidated:
    case cudaErrorStreamCaptureUnsupported:
        return MAGMA_ERR_CUDASTREAM;
    case cudaErrorCooperativeLaunchTooLarge:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorNotSupported:
    case cudaErrorUnsupportedPtxVersion:
        return MAGMA_ERR_NOT_SUPPORTED;
    default:
        return MAGMA_ERR_UNKNOWN;
    }
}
