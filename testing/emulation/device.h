// The one GPU that the emulator poses as: an sm_90 card with few multiprocessors.
#pragma once

#include <cstdint>

#include <cuda_runtime_api.h>

namespace emulator
{

constexpr int MOST_SHARED_BYTES = 227 << 10;
constexpr size_t MEMORY_BYTES = 512 << 20;
// Memory that nobody has written holds this byte, which makes a NaN or -1.
constexpr int POISON = 0xff;

int multiprocessors();
bool has_pools();

// An environment variable's value, or `usual` without one.
int setting(const char *name, int usual, int least, int most);

// Returns the error, and keeps it for cudaGetLastError().
cudaError_t fail(cudaError_t error);

inline uint64_t volume(dim3 size)
{
    return uint64_t(size.x) * size.y * size.z;
}

} // namespace emulator
