// Queues, and one that lives as long as its Python object.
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

// What the routines take.
struct Queue {
    magma_queue_t queue = nullptr;

    operator magma_queue_t() const
    {
        return queue;
    }

    void open_on_gpu(int device, cudaStream_t stream, const mb_lender *lender)
    {
        // Otherwise this would be a host queue, and the CPU would be given device pointers.
        if (const char *obstacle = gpu_obstacle())
            throw std::runtime_error(std::string("magmablas cannot use the GPU: ") + obstacle);
        checked([&] { magma_queue_create_from_cuda(device, stream, nullptr, nullptr, &queue); });
        queue->lender = lender;
    }
};

class QueueOwner : public Queue
{
  public:
    QueueOwner()
    {
        checked([&] { magma_queue_create_host(&queue); });
    }

    QueueOwner(int device, uintptr_t stream, nanobind::object borrow) : lender(std::move(borrow))
    {
        const nanobind::gil_scoped_release unlocked;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): array libraries give streams as integers
        open_on_gpu(device, reinterpret_cast<cudaStream_t>(stream), &*lender);
    }

    QueueOwner(const QueueOwner &) = delete;
    QueueOwner &operator=(const QueueOwner &) = delete;

    ~QueueOwner()
    {
        // A forked child must not call CUDA.
        if (getpid() != creator)
            return;
        // A GPU queue waits for its device.
        const nanobind::gil_scoped_release unlocked;
        magma_queue_destroy(queue);
    }

  private:
    std::optional<Lender> lender;
    pid_t creator = getpid();
};
