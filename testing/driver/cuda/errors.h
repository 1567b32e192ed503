/* CUDA's errors in the tests' own calls. */
#pragma once

#include "driver/report.h"

static inline void require_cuda(cudaError_t error, const char *file, int line, const char *call)
{
    if (error == cudaSuccess)
        return;
    report(false, "CUDA says: %s", cudaGetErrorString(error));
    report_fatal(file, line, call);
}

#define REQUIRE_CUDA(call) require_cuda((call), __FILE__, __LINE__, #call)

/* False for a lack of device memory. Any other error is fatal. */
static inline bool cuda_had_room(cudaError_t error)
{
    if (error == cudaErrorMemoryAllocation)
        cudaGetLastError();
    else
        REQUIRE_CUDA(error);
    return error == cudaSuccess;
}
