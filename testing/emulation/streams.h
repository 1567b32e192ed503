// Work is done when the call that enqueues it returns, unless its stream is being captured.
#pragma once

#include <functional>
#include <memory>

#include <cuda_runtime_api.h>

namespace emulator
{

// A graph keeps `work`, so that must own what it needs.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);

} // namespace emulator
