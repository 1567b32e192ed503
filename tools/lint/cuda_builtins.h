// What nvcc declares by itself, so that clang-tidy can read CUDA files as plain C++.
#pragma once

#include <cmath>
#include <cuda_runtime.h>

#define __CUDA_ARCH_LIST__ 800, 900
#define __launch_bounds__(...)
// Other threads write shared memory, so the analyzer must not take it for an unset local.
#undef __shared__
#define __shared__ thread_local

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;

using std::fma;
using std::isfinite;
int min(int, int);
int max(int, int);
int __ffs(int);
void __syncthreads();
int __syncthreads_or(int);
int __any_sync(unsigned, int);
int __all_sync(unsigned, int);
template <class T>
T __shfl_sync(unsigned, T, int);
template <class T>
T __shfl_xor_sync(unsigned, T, int);
template <class T>
T __ldcg(const T *);
template <class T>
T __ldcs(const T *);
template <class T>
void __stcg(T *, T);
template <class T>
void __stcs(T *, T);
