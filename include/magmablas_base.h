/* CUDA's types, or the same layouts without it. Nothing here has a name that MAGMA's own headers
 * have, so that kblas.h works beside them. */
#pragma once

#include "magmablas_config.h"

#ifdef MAGMABLAS_HAVE_CUDA
#include <cuComplex.h>
#include <cuda_runtime.h>
/* cuBLAS's two headers exclude each other, and either has the types. They double the time that a
 * small file takes to compile, so the build leaves them out of files that call no cuBLAS. */
#if !defined(CUBLAS_H_) && !defined(MB_WITHOUT_CUBLAS)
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
#endif

#if !defined(MAGMABLAS_HAVE_CUDA) || defined(MB_WITHOUT_CUBLAS)
typedef struct cublasContext *cublasHandle_t;
#endif

#ifdef __cplusplus
#define MAGMABLAS_EXTERN extern "C"
#else
#define MAGMABLAS_EXTERN extern
#endif
