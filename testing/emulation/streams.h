// Work is done when the call that enqueues it returns, unless its stream is being captured.
#pragma once

#include <functional>
#include <memory>

#include <cuda.h>
#include <cuda_runtime_api.h>

namespace emulator
{

// A graph keeps `work`, so that must own what it needs.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);

// For a call that allocates, frees or waits. Outside relaxed mode, it fails and spoils every
// capture in global mode, unless it is captured itself, on `stream`.
cudaError_t unsafe_call(cudaStream_t stream = nullptr);

CUgreenCtx green_context_of(cudaStream_t stream);

} // namespace emulator
