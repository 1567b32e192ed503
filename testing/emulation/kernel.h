// What a kernel and its launcher ask of the emulator. builtins.h and cuda/ptx.cuh give these their
// CUDA names.
#pragma once

#include <cstdint>

#include <cuda_runtime_api.h>

namespace emulator
{

// Checks the launch as a GPU would. Each of its threads calls run() on a copy of `call`.
cudaError_t launch(const cudaLaunchConfig_t &config, const void *kernel,
                   void (*run)(const void *call), const void *call, size_t bytes);

struct Votes {
    int yes, all;
};

// The block's barrier. Its threads must all come from the same line.
Votes meet_in_block(bool vote, const char *file, int line);

// These wait for those lanes of `mask` that are still running. Reading any other gives all ones.
uint64_t shuffle(unsigned mask, uint64_t value, int source);
using Fold = int64_t (*)(int64_t, int64_t);
int64_t reduce(unsigned mask, int64_t value, Fold fold);

// A lane's share of the operands of mma(), and of its result.
struct Fragments {
    double sums[2][2], p[2], q;
};
void multiply(Fragments &fragments);

// For each look at memory that other threads may write meanwhile. Now and then, it lets them run.
void poll();
// For each such write, which shows that the kernel is not stuck.
void publish();

// `to` is poisoned now, and gets the value when the thread has awaited the copy's group.
void start_copy(void *to, const void *value, size_t bytes);
void commit_copies();
void await_copies(int pending_groups);

void await_inputs();
void *dynamic_shared();
void *in_cluster_block(void *shared, int rank);
void sync_cluster();

// The scheduler changes this, and the builtins like it, under other names. To one thread they are
// constant.
extern const int lane asm("emulated_lane");

} // namespace emulator
