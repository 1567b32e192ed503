#pragma once

#include "stack.h"

/* The GPU's mb_stack_pointers. */
MAGMA_EXTERN void mb_cuda_pointers(mb_call *call, void *data, mb_stack stack, size_t size,
                                   void **pointers);
