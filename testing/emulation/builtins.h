// What nvcc declares by itself. With this header first, a CUDA file is plain C++, for the emulator
// and for clang-tidy.
//
// A new intrinsic goes here, and a new wrapper of PTX into the twin of its header in cuda/. cuBLAS
// is in cublas.cpp, CUDA's driver in contexts.cpp, and its runtime in device.cpp, launch.cpp,
// memory.cpp and streams.cpp. A thread that waits for another must read through load_relaxed or an
// atomic, because only those let the others run. A loop on a volatile variable is stopped after 30
// s.
#pragma once

#include <math.h>
#include <string.h>
#include <type_traits>

// cuBLAS would include the half-precision headers, which take longer to compile than most kernels.
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
struct __half;
struct __nv_bfloat16;

#include <cuda_runtime.h>

#include "emulation/kernel.h"

// Only now, so that CUDA's own headers have taken this for host code.
#ifdef MB_EMULATED
#define __CUDA_ARCH__ 900
#endif
#define __CUDA_ARCH_LIST__ 900

// The tags go into the symbols' names. By them shared.ld finds the shared variables, and
// test_coverage.py the kernels.
#undef __global__
#undef __shared__
#ifdef MB_EMULATED
#define __global__ __attribute__((abi_tag("kernel")))
#define __shared__ static __attribute__((abi_tag("shared")))
#else
#define __global__
// Other threads write shared memory, so the analyzer must not take it for an unset local.
#define __shared__ thread_local
#endif
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__
#undef __noinline__
#define __noinline__

extern const uint3 threadIdx asm("emulated_thread"), blockIdx asm("emulated_block");
extern const dim3 blockDim asm("emulated_threads"), gridDim asm("emulated_blocks");

#define cudaLaunchKernelEx emulated_launch
template <class... Parameters, class... Arguments>
cudaError_t emulated_launch(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                            Arguments &&...arguments)
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer's own size is meant
    static_assert((sizeof(Parameters) + ... + 0) <= 4096, "a kernel takes 4 KB of arguments");
    return [&](Parameters... copies) {
        const auto call = [=] { kernel(copies...); };
        const auto run = [](const void *copy) { (*static_cast<decltype(call) *>(copy))(); };
        return emulator::launch(*config, reinterpret_cast<const void *>(kernel), run, &call,
                                sizeof call);
    }(arguments...);
}

namespace emulator
{

template <class To, class From>
To same_bits(From from)
{
    static_assert(std::is_arithmetic_v<From> && std::is_arithmetic_v<To>);
    using Small = std::conditional_t<sizeof(From) == 8, uint64_t, uint32_t>;
    using Large = std::conditional_t<sizeof(To) == 8, uint64_t, uint32_t>;
    if constexpr (sizeof(From) < 4 || sizeof(To) < 4)
        return To(from);
    else
        return __builtin_bit_cast(To, Large(__builtin_bit_cast(Small, from)));
}

// From lane `place` of the caller's group of `width`, or if there is none, from the caller.
template <class T>
T shuffle_in_group(unsigned mask, T value, int place, int width)
{
    const int source = place >= 0 && place < width ? (lane & -width) + place : lane;
    return same_bits<T>(shuffle(mask, same_bits<uint64_t>(value), source));
}

inline int64_t sum_of(int64_t a, int64_t b)
{
    return a + b;
}

inline int64_t least_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

inline int64_t most_of(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

template <class T, class Change>
T change_atomically(T *address, Change change)
{
    poll();
    const T old = *address;
    *address = change(old);
    if (*address != old)
        publish();
    return old;
}

} // namespace emulator

// Barriers

#define __syncthreads() ((void)emulator::meet_in_block(false, __FILE__, __LINE__))
#define __syncthreads_count(...) (emulator::meet_in_block(__VA_ARGS__, __FILE__, __LINE__).yes)
#define __syncthreads_or(...) int(__syncthreads_count(__VA_ARGS__) > 0)
#define __syncthreads_and(...) int(!__syncthreads_or(!(__VA_ARGS__)))

inline void __syncwarp(unsigned mask = ~0U)
{
    emulator::reduce(mask, 0, emulator::sum_of);
}

// Warps

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = 32)
{
    return emulator::shuffle_in_group(mask, value, source & (width - 1), width);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    return emulator::shuffle_in_group(mask, value, emulator::lane % width - int(delta), width);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    return emulator::shuffle_in_group(mask, value, emulator::lane % width + int(delta), width);
}

// Unlike the others, this one can read an earlier group.
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32)
{
    const int lane = emulator::lane, source = lane ^ (bits & 31);
    return __shfl_sync(mask, value, source <= (lane | (width - 1)) ? source : lane);
}

template <class T>
T __reduce_add_sync(unsigned mask, T value)
{
    static_assert(std::is_integral_v<T> && sizeof(T) == 4);
    return T(emulator::reduce(mask, value, emulator::sum_of));
}

template <class T>
T __reduce_min_sync(unsigned mask, T value)
{
    static_assert(std::is_integral_v<T> && sizeof(T) == 4);
    return T(emulator::reduce(mask, value, emulator::least_of));
}

template <class T>
T __reduce_max_sync(unsigned mask, T value)
{
    static_assert(std::is_integral_v<T> && sizeof(T) == 4);
    return T(emulator::reduce(mask, value, emulator::most_of));
}

inline unsigned __ballot_sync(unsigned mask, int vote)
{
    return __reduce_add_sync(mask, unsigned(vote != 0) << emulator::lane);
}

inline int __any_sync(unsigned mask, int vote)
{
    return __ballot_sync(mask, vote) != 0;
}

inline int __all_sync(unsigned mask, int vote)
{
    return !__any_sync(mask, !vote);
}

// Memory

#define EMULATED_ATOMIC(name, result)                                                              \
    template <class T>                                                                             \
    T name(T *address, std::common_type_t<T> value)                                                \
    {                                                                                              \
        return emulator::change_atomically(address,                                                \
                                           [=]([[maybe_unused]] T old) { return result; });        \
    }
EMULATED_ATOMIC(atomicAdd, (old + value))
EMULATED_ATOMIC(atomicSub, (old - value))
EMULATED_ATOMIC(atomicExch, value)
EMULATED_ATOMIC(atomicMin, value < old ? value : old)
EMULATED_ATOMIC(atomicMax, value > old ? value : old)
EMULATED_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
EMULATED_ATOMIC(atomicAnd, (old & value))
EMULATED_ATOMIC(atomicOr, (old | value))
EMULATED_ATOMIC(atomicXor, (old ^ value))

template <class T>
T atomicCAS(T *address, std::common_type_t<T> expected, std::common_type_t<T> value)
{
    return emulator::change_atomically(address,
                                       [=](T old) { return old == expected ? value : old; });
}

#define __trap __builtin_trap
#define __threadfence() emulator::poll()
#define __threadfence_block() emulator::poll()
#define __nanosleep(nanoseconds) ((void)(nanoseconds), emulator::poll())
#define __ldg(...) (*(__VA_ARGS__))
#define __ldcg __ldg
#define __ldcs __ldg
#define __stcg(address, ...) ((void)(*(address) = (__VA_ARGS__)))
#define __stcs __stcg

// Arithmetic

#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll
#define __float_as_int emulator::same_bits<int, float>
#define __float_as_uint emulator::same_bits<unsigned, float>
#define __int_as_float emulator::same_bits<float, int>
#define __uint_as_float emulator::same_bits<float, unsigned>
#define __double_as_longlong emulator::same_bits<long long, double>
#define __longlong_as_double emulator::same_bits<double, long long>

inline int __clz(int bits)
{
    return bits ? __builtin_clz(bits) : 32;
}

inline int __clzll(long long bits)
{
    return bits ? __builtin_clzll(bits) : 64;
}

template <class Real>
Real rsqrt(Real a)
{
    return 1 / sqrt(a);
}

template <class A, class B, class T = std::common_type_t<A, B>>
T min(A a, B b)
{
    if constexpr (std::is_floating_point_v<T>)
        return fmin(T(a), T(b));
    else
        return T(a) < T(b) ? T(a) : T(b);
}

template <class A, class B, class T = std::common_type_t<A, B>>
T max(A a, B b)
{
    if constexpr (std::is_floating_point_v<T>)
        return fmax(T(a), T(b));
    else
        return T(a) > T(b) ? T(a) : T(b);
}
