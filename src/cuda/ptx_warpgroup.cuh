// As ptx.cuh, for a warpgroup, which is four neighbouring warps, and its products of half-precision
// numbers. Only the conversions work outside code for sm_90a, which files named *_sm90a.cu get.
#pragma once

#include <stdint.h>

#include <cuda_runtime.h>

// Both rounded to nearest, with the first in the low bits.
__device__ inline uint32_t to_halves([[maybe_unused]] float2 a)
{
    uint32_t halves = 0;
#ifdef __CUDA_ARCH__
    asm("{ .reg .f16 x, y; cvt.rn.f16.f32 x, %1; cvt.rn.f16.f32 y, %2; mov.b32 %0, {x, y}; }"
        : "=r"(halves)
        : "f"(a.x), "f"(a.y));
#endif
    return halves;
}

__device__ inline float2 from_halves([[maybe_unused]] uint32_t halves)
{
    float2 a = {};
#ifdef __CUDA_ARCH__
    asm("{ .reg .f16 x, y; mov.b32 {x, y}, %2; cvt.f32.f16 %0, x; cvt.f32.f16 %1, y; }"
        : "=f"(a.x), "=f"(a.y)
        : "r"(halves));
#endif
    return a;
}

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define MB_HAS_WARPGROUPS

// Change the registers of each thread of a warpgroup to so many. A block's total must not grow.
template <int COUNT>
__device__ inline void take_registers()
{
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(COUNT));
}

template <int COUNT>
__device__ inline void give_up_registers()
{
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COUNT));
}

#define MB_WGMMA(p, q, offset, adds)                                                               \
    "add.s64 a, %" #p ", " #offset "; add.s64 b, %" #q ", " #offset ";"                            \
    "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"                                        \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, "   \
    "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, "   \
    "%38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "   \
    "%56, %57, %58, %59, %60, %61, %62, %63}, a, b, " #adds ", 1, 1, 0, 0;"
#define MB_WGMMAS(p, q, adds)                                                                      \
    MB_WGMMA(p, q, 0, adds) MB_WGMMA(p, q, 2, 1) MB_WGMMA(p, q, 4, 1) MB_WGMMA(p, q, 6, 1)
#define MB_FOUR(i) "=f"(sums[i]), "=f"(sums[(i) + 1]), "=f"(sums[(i) + 2]), "=f"(sums[(i) + 3])
#define MB_SIXTEEN(i) MB_FOUR(i), MB_FOUR((i) + 4), MB_FOUR((i) + 8), MB_FOUR((i) + 12)

// The sum of P Q^T over three pairs in turn, for P of 64 x 64 and Q of 128 x 64. Each starts at a
// multiple of 1024 bytes of shared memory, with its rows one after the other. Row i has its c-th
// 16 bytes at place c ^ i % 8. The tensor cores round the sums toward zero.
//
// With g = lane / 4 and t = lane % 4, sums[4 c + 2 h + e] of warp w is in row 16 w + 8 h + g and in
// column 8 c + 2 t + e.
__device__ inline void multiply_in_warpgroup(float (&sums)[64], const void *const (&P)[3],
                                             const void *const (&Q)[3])
{
    const auto described = [](const void *shared) {
        return uint64_t(1) << 62 | uint64_t(1024 / 16) << 32 | 1 << 16 |
               unsigned(__cvta_generic_to_shared(shared)) % (1 << 18) / 16;
    };
    asm volatile(
        "{ .reg .b64 a, b; wgmma.fence.sync.aligned;" MB_WGMMAS(64, 65, 0) MB_WGMMAS(66, 67, 1)
            MB_WGMMAS(68, 69,
                      1) "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; }"
        : MB_SIXTEEN(0), MB_SIXTEEN(16), MB_SIXTEEN(32), MB_SIXTEEN(48)
        : "l"(described(P[0])), "l"(described(Q[0])), "l"(described(P[1])), "l"(described(Q[1])),
          "l"(described(P[2])), "l"(described(Q[2]))
        : "memory");
}
#endif
