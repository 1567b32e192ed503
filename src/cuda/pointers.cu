#include "cuda/pointers.h"

#include "cuda/launch.cuh"

// A thread for each member.
static __global__ void pointers_kernel(void *data, mb_stack stack, size_t size, void **pointers)
{
    await_inputs();
    for (int64_t k = grid_thread(); k < stack.count; k += grid_threads())
        pointers[k] = mb_stack_member(stack, data, size, k);
}

void mb_cuda_pointers(mb_call *call, void *data, mb_stack stack, size_t size, void **pointers)
{
    launch(pointers_kernel, flat_grid(stack.count), call, data, stack, size, pointers);
}
