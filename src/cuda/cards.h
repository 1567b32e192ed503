/* The setting MAGMA_CARD, under which a GPU chooses its methods as another card would. */
#pragma once

#include "cuda/device.h"

/* `card` is a name, or four numbers. The device never gets more than it has, apart from the
 * architecture by which knobs are looked up. Returns NULL, or why nothing has changed. */
MAGMA_EXTERN const char *mb_cuda_imitate(const char *card, mb_device *device);
