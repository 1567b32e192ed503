// ASan is not told of the switches. It needs that only to unwind frames that do not return, and a
// kernel's always do.
#include "emulation/fibers.h"

#include <sys/mman.h>
#include <vector>

#include "emulation/faults.h"

#ifndef __x86_64__
#error "the emulator's switch_fiber is written for x86-64"
#endif

// swapcontext would make a system call for each lane of each shuffle.
asm(R"(
    .pushsection .text
    .globl switch_fiber
switch_fiber:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret
start_fiber:
    .cfi_startproc
    .cfi_undefined rip
    mov %rsp, %rdi
    call *%rbx
    .cfi_endproc
    .popsection
)");
extern "C" void start_fiber();

namespace emulator
{
namespace
{

// What switch_fiber pops.
struct Frame {
    void *r15, *r14, *r13, *r12;
    void (*rbx)(void *);
    void *rbp;
    void (*return_address)();
};

std::vector<void *> free_stacks; // their tops

void *new_stack()
{
    constexpr size_t BYTES = 256 << 10; // enough for a sanitizer's report
    void *bottom = mmap(nullptr, BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (bottom == MAP_FAILED)
        fault("there is no memory for another thread's stack");
    // Staggered, or the tops would all fall in the same sets of the caches.
    static size_t count;
    return static_cast<char *>(bottom) + BYTES - count++ * 4544 % (128 << 10);
}

} // namespace

void *new_fiber(void (*entry)(void *stack))
{
    if (free_stacks.empty())
        free_stacks.push_back(new_stack());
    Frame *frame = static_cast<Frame *>(free_stacks.back()) - 1;
    free_stacks.pop_back();
    *frame = {.rbx = entry, .return_address = start_fiber};
    return frame;
}

void release_stack(void *stack)
{
    free_stacks.push_back(stack);
}

} // namespace emulator
