/* The CUDA back end's queues. */
#pragma once

#include "backend.h"

magma_int_t mb_cuda_queue_open(magma_queue_t queue);
magma_int_t mb_cuda_queue_close(magma_queue_t queue);
magma_int_t mb_cuda_queue_sync(magma_queue_t queue);
