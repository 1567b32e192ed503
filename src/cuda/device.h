/* What the launchers need to know about each GPU. Asking creates no CUDA context. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "magma_types.h"

enum { MB_MAX_DEVICES = 64 };

typedef struct {
    int arch;      /* compute capability times 100 */
    int code_arch; /* the architecture that the kernels it runs were compiled for, or 0 for none */
    int multiprocessors;
    int fp64_ratio; /* how many times faster its plain arithmetic is in float */
    int l2_bytes;
    int shared_bytes; /* the most that one block can ask for */
    bool has_pools;   /* of stream-ordered memory, which some virtual GPUs lack */
} mb_device;

MAGMA_EXTERN int mb_cuda_device_count(void);
MAGMA_EXTERN const mb_device *mb_cuda_device(int device);
/* Why no GPU can be used, or NULL if one can. If the count is not 0, it is that the library has no
 * code for them, or that MAGMA_CARD has a bad value. */
MAGMA_EXTERN const char *mb_cuda_obstacle(void);
