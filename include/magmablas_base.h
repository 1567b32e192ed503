/* CUDA's types, or the same layouts without it. Nothing here has a name that MAGMA's own headers
 * have, so that kblas.h works beside them. */
#pragma once

#include "magmablas_config.h"

#ifdef MAGMABLAS_HAVE_CUDA
#include <cuComplex.h>
#include <cuda_runtime.h>
/* cuBLAS's two headers exclude each other, and either has the types. */
#ifndef CUBLAS_H_
#include <cublas_v2.h>
#endif
#else
typedef struct __attribute__((aligned(8))) {
    float x, y;
} cuFloatComplex;
typedef struct __attribute__((aligned(16))) {
    double x, y;
} cuDoubleComplex;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct cublasContext *cublasHandle_t;
#endif

#ifdef __cplusplus
#define MAGMABLAS_EXTERN extern "C"
#else
#define MAGMABLAS_EXTERN extern
#endif
