#pragma once

#include "stack.h"

/* magma_Xset_pointer for elements of any size, with its checks. `offset` is that of (row, column).
 */
magma_int_t mb_set_pointers(void **pointers, void *array, size_t size, int64_t offset,
                            mb_stack stack, magma_queue_t queue);
