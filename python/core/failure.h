// The library's errors as Python exceptions.
#pragma once

#include <nanobind/nanobind.h>

#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

#include "magma_v2.h"

// What magma_xerbla was last told on this thread.
inline thread_local std::string failed_routine;
inline thread_local magma_int_t failed_status = MAGMA_SUCCESS;
// What Python has raised while the library called it, which cannot pass through C.
inline thread_local std::exception_ptr interruption;

struct OutOfMemory : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Runs a call of the library, and throws if it reports a failure.
template <class Call>
void checked(Call call)
{
    failed_status = MAGMA_SUCCESS;
    call();
    if (interruption)
        std::rethrow_exception(std::exchange(interruption, nullptr));
    if (failed_status == MAGMA_SUCCESS)
        return;
    const std::string message = failed_routine + ": " + magma_strerror(failed_status) + " (" +
                                std::to_string(failed_status) + ")";
    if (failed_status == MAGMA_ERR_HOST_ALLOC || failed_status == MAGMA_ERR_DEVICE_ALLOC)
        throw OutOfMemory(message);
    throw std::runtime_error(message);
}

// The extension has a hidden copy of the library, so this handler takes no one else's errors.
inline void catch_failures(nanobind::module_ &module)
{
    magma_set_xerbla([](const char *name, magma_int_t neg_info) {
        failed_routine = name;
        failed_status = -neg_info;
    });
    const nanobind::exception<OutOfMemory> type(module, "OutOfMemory", PyExc_MemoryError);
}
