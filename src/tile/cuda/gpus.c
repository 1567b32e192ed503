#include "tile/gpus.h"

#if MB_TILE_CUDA

#include <starpu.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "cuda/capture.h"
#include "cuda/device.h"

static magma_queue_t queues[STARPU_NMAXWORKERS];
static double float_rates[MB_MAX_DEVICES], double_rates[MB_MAX_DEVICES];

/* A multiprocessor does 128 multiply-adds of floats per cycle, at about 1.5 GHz. A card that does
 * half as many of doubles also has tensor cores for them, which make up the difference. */
static void estimate_rates(int device)
{
    const int ratio = mb_cuda_device(device)->fp64_ratio;
    float_rates[device] = mb_cuda_device(device)->multiprocessors * 128 * 2 * 1.5e9;
    double_rates[device] = float_rates[device] / (ratio > 2 ? ratio : 1);
}

static void open_queue(void *failure)
{
    const int worker = starpu_worker_get_id();
    struct magma_queue queue = {.backend = &mb_cuda_backend,
                                .device = starpu_worker_get_devid(worker),
                                .stream = starpu_cuda_get_local_stream()};
    queues[worker] = malloc(sizeof queue);
    const magma_int_t status =
        queues[worker] ? mb_cuda_backend.queue_open(&queue) : MAGMA_ERR_HOST_ALLOC;
    if (status) {
        free(queues[worker]);
        queues[worker] = NULL;
        atomic_store((_Atomic magma_int_t *)failure, status);
    } else {
        *queues[worker] = queue;
    }
}

static void close_queue(void *unused)
{
    (void)unused;
    magma_queue_t *queue = &queues[starpu_worker_get_id()];
    if (*queue)
        mb_cuda_backend.queue_close(*queue);
    free(*queue);
    *queue = NULL;
}

magma_int_t mb_gpus_open(void)
{
    for (int device = 0; device < mb_cuda_device_count(); device++)
        estimate_rates(device);
    _Atomic magma_int_t failure = MAGMA_SUCCESS;
    starpu_execute_on_each_worker(open_queue, (void *)&failure, STARPU_CUDA);
    return failure;
}

void mb_gpus_close(void)
{
    starpu_execute_on_each_worker(close_queue, NULL, STARPU_CUDA);
    mb_cuda_backend.trim();
}

typedef struct {
    void (*function)(magma_queue_t queue, int value);
    int value;
} errand;

static void run_errand(void *data)
{
    const errand *e = data;
    e->function(mb_gpus_queue(), e->value);
}

void mb_gpus_each(void (*function)(magma_queue_t queue, int value), int value)
{
    starpu_execute_on_each_worker(run_errand, &(errand){function, value}, STARPU_CUDA);
}

magma_queue_t mb_gpus_queue(void)
{
    return queues[starpu_worker_get_id()];
}

double mb_gpus_rate(int device, bool is_double)
{
    return is_double ? double_rates[device] : float_rates[device];
}

/* It fails for memory that is pinned already, which is just as good. */
bool mb_gpus_pin(void *memory, size_t bytes)
{
    MB_RELAX_CAPTURE;
    return !mb_cuda_status(cudaHostRegister(memory, bytes, cudaHostRegisterPortable));
}

void mb_gpus_unpin(void *memory)
{
    MB_RELAX_CAPTURE;
    mb_cuda_status(cudaHostUnregister(memory));
}

#endif
