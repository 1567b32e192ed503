// Device memory is host memory that ASan lets nobody but the device touch.
#pragma once

#include <cstddef>
#include <functional>

namespace emulator
{

// Does the work, one host thread at a time, with the device's memory open.
void on_device(const std::function<void()> &work);

// A fault, unless the bytes lie within one allocation that the device can reach.
void require_on_device(const char *name, const void *first, size_t bytes);

} // namespace emulator
