// Stacks that one host thread takes turns on. A fiber that is not running is its stack pointer.
#pragma once

namespace emulator
{

// Leaves the running fiber in *from, and goes on with `to`.
extern "C" void switch_fiber(void **from, void *to);

// A fiber that will call entry(stack), which must not return.
void *new_fiber(void (*entry)(void *stack));
// The stack may be used until the next new_fiber().
void release_stack(void *stack);

} // namespace emulator
