// The driver's contexts.
#pragma once

#include <cuda.h>

struct CUgreenCtx_st {
    int multiprocessors;
};

namespace emulator
{

// Null in the primary context.
inline thread_local CUgreenCtx current_green_context;

} // namespace emulator
