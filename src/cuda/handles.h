/* The library's own cuBLAS handles. Creating one is slow, and destroying one would wait for the
 * device and invalidate any capture on it, so a closed queue leaves its handle to a later one. Both
 * functions need relaxed capture mode. */
#pragma once

#include "magma_types.h"

/* A handle of the current context, in the state of a new one. */
magma_int_t mb_cublas_take(cublasHandle_t *handle);
void mb_cublas_give_back(cublasHandle_t handle);
