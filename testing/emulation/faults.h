// Ending the program where a GPU would hang, fault or do something undefined.
#pragma once

namespace emulator
{

// Prints the message and, in a kernel, where its threads are.
[[noreturn]] __attribute__((format(printf, 1, 2))) void fault(const char *format, ...);

// From now on, a crash or a sanitizer's report also names the block and thread, and a kernel that
// computes for long without progress is a fault.
void watch_kernels();

} // namespace emulator
