// A queue that lives as long as its Python object.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <optional>

#include "backend.h"
#include "failure.h"
#include "lender.h"

// Why GPU arrays cannot be used, or NULL. This is what first touches the driver.
inline const char *gpu_obstacle()
{
    return mb_default()->reason;
}

class Queue
{
  public:
    Queue()
    {
        checked([&] { magma_queue_create_host(&queue); });
    }

    Queue(int device, uintptr_t stream, nanobind::object borrow) : lender(std::move(borrow))
    {
        const nanobind::gil_scoped_release unlocked;
        // Otherwise this would be a host queue, and the CPU would be given device pointers.
        if (const char *obstacle = gpu_obstacle())
            throw std::runtime_error(std::string("magmablas cannot use the GPU: ") + obstacle);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): array libraries give streams as integers
        const auto handle = reinterpret_cast<cudaStream_t>(stream);
        checked([&] { magma_queue_create_from_cuda(device, handle, nullptr, nullptr, &queue); });
        queue->lender = &*lender;
    }

    Queue(const Queue &) = delete;
    Queue &operator=(const Queue &) = delete;

    ~Queue()
    {
        // A forked child must not call CUDA.
        if (getpid() != creator)
            return;
        // A GPU queue waits for its device.
        const nanobind::gil_scoped_release unlocked;
        magma_queue_destroy(queue);
    }

    operator magma_queue_t() const
    {
        return queue;
    }

  private:
    std::optional<Lender> lender;
    magma_queue_t queue = nullptr;
    pid_t creator = getpid();
};
