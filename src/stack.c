#include "stack.h"

#include "cuda/pointers.h"

void *mb_stack_narrow(mb_stack *stack, void *data, size_t size, mb_chunk chunk)
{
    int64_t skipped = chunk.first * stack->stride;
    stack->count = chunk.count;
    if (stack->pointers)
        stack->pointers += chunk.first;
    if (stack->pointers && chunk.on_host) {
        data = *stack->pointers;
        skipped = stack->offset;
        *stack = mb_single();
    }
    return data ? (char *)data + skipped * (int64_t)size : NULL;
}

static void host_pointers(mb_call *call, void *data, mb_stack stack, size_t size, void **pointers)
{
    (void)call;
    for (int64_t k = 0; k < stack.count; k++)
        pointers[k] = mb_stack_member(stack, data, size, k);
}

void mb_stack_pointers(mb_call *call, void *data, mb_stack stack, size_t size, void **pointers)
{
    if (stack.count > 0)
        MB_RUN(call, mb_cuda_pointers, host_pointers, data, stack, size, pointers);
}

bool mb_are_apart(int64_t m, int64_t n, int64_t ld, mb_stack stack)
{
    if (m <= 0 || n <= 0 || ld < m || stack.count <= 1)
        return true;
    const int64_t farthest = INT64_MAX / 32 / stack.count;
    if (stack.stride > farthest || stack.stride < -farthest)
        return false;
    /* Members that are k places apart overlap if that distance leads from an element to another. */
    const int64_t step = mb_abs(stack.stride);
    for (int64_t k = 1; k < stack.count && k * step / ld < n; k++) {
        const int64_t down = k * step % ld, across = k * step / ld;
        if (down < m || (ld - down < m && across + 1 < n))
            return false;
    }
    return true;
}
