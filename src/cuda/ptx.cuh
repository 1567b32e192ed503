// Every instruction that CUDA C++ has no intrinsic for, and the block's dynamic shared memory. Only
// the headers named ptx may hold inline PTX: the emulator (docs/emulation.md) replaces them with
// its own, so a new wrapper needs a twin there. Each works on every card, unless it says otherwise.
#pragma once

#include <stdint.h>
#include <string.h>

#include <cuda_runtime.h>

// Every kernel that goes through launch() must call this before it reads or writes global memory.
// It waits until all earlier work in the stream is complete, and lets the next kernel start up.
// The exception is a kernel that works beside the one before it, as described below.
__device__ inline void await_inputs()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The same, but the next kernel starts only after the wait. So that one may work beside this one
// without a wait of its own, as long as one of its blocks waits before it ends.
__device__ inline void await_inputs_for_both()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

// 1 / a within an ulp, for an `a` that is far from the ends of the range. It has no branch.
__device__ inline float quick_reciprocal(float a)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(a));
    return a;
}

__device__ inline double quick_reciprocal(double a)
{
    double near;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(near) : "d"(a));
    const double error = fma(-a, near, 1.0);
    return fma(near, fma(error, error, error), near);
}

// The block's Grid::shared_bytes.
template <class T>
__device__ inline T *dynamic_shared()
{
    extern __shared__ uint4 dynamic_memory[]; // NOLINT(bugprone-dynamic-static-initializers)
    return reinterpret_cast<T *>(dynamic_memory);
}

// Policies for load_once(): the line stays in L2 as usual, or is the first to leave.
__device__ inline uint64_t evict_normal_policy()
{
    uint64_t policy = 0;
#if __CUDA_ARCH__ >= 800
    asm("createpolicy.fractional.L2::evict_normal.b64 %0, 1.0;" : "=l"(policy));
#endif
    return policy;
}

__device__ inline uint64_t evict_first_policy()
{
    uint64_t policy = 0;
#if __CUDA_ARCH__ >= 800
    asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
#endif
    return policy;
}

// One load of 4, 8 or 16 aligned bytes. Not the read-only path (ld.global.nc): the compiler may
// move that above await_inputs().
template <class T>
__device__ inline T load_once(const T *address, [[maybe_unused]] uint64_t policy)
{
#if __CUDA_ARCH__ >= 800
    T value;
    uint32_t w[4];
    if constexpr (sizeof value == 16)
        asm volatile("ld.global.L1::no_allocate.L2::cache_hint.v4.b32 {%0, %1, %2, %3}, [%4], %5;"
                     : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])
                     : "l"(address), "l"(policy));
    else if constexpr (sizeof value == 8)
        asm volatile("ld.global.L2::cache_hint.v2.b32 {%0, %1}, [%2], %3;"
                     : "=r"(w[0]), "=r"(w[1])
                     : "l"(address), "l"(policy));
    else
        asm volatile("ld.global.L2::cache_hint.b32 %0, [%1], %2;"
                     : "=r"(w[0])
                     : "l"(address), "l"(policy));
    memcpy(&value, w, sizeof value);
    return value;
#else
    return *address;
#endif
}

// Safe before await_inputs(): L2 is where a kernel that is still running would write, too.
__device__ inline void prefetch_to_l2([[maybe_unused]] const void *address)
{
#if __CUDA_ARCH__ >= 900
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// A barrier for all threads of the cluster. Another block's shared memory can be used only between
// two of them.
__device__ inline void sync_cluster()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory");
#endif
}

// Two words at a 16-byte boundary of global or a cluster's shared memory, which other blocks see
// while the kernel runs. Each word arrives whole; nothing else is ordered by it.
__device__ inline void store_relaxed(void *address, uint64_t low, uint64_t high)
{
    asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %2};" ::"l"(address), "l"(low), "l"(high));
}

__device__ inline void load_relaxed(const void *address, uint64_t &low, uint64_t &high)
{
    asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(address));
}

// A count that tells other blocks how far the results have come. Whoever loads it also sees what
// the storing block wrote before its last barrier.
__device__ inline void store_release(int *address, int value)
{
    asm volatile("st.release.gpu.global.s32 [%0], %1;" ::"l"(address), "r"(value) : "memory");
}

__device__ inline int load_acquire(const int *address)
{
    int value;
    asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(address) : "memory");
    return value;
}

// Starts copying one element to shared memory, or a zero if it does not exist. Before sm_80 the
// copy is done at once.
template <class T>
__device__ inline void copy_async(T *to, const T *from, bool exists)
{
#if __CUDA_ARCH__ >= 800
    const auto place = unsigned(__cvta_generic_to_shared(to));
    const int bytes = exists ? sizeof(T) : 0;
    if constexpr (sizeof(T) == 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(place), "l"(from),
                     "r"(bytes)
                     : "memory");
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(place), "l"(from),
                     "r"(bytes), "n"(sizeof(T))
                     : "memory");
#else
    *to = exists ? *from : T{};
#endif
}

// Closes a group of the thread's copies.
__device__ inline void commit_copies()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for all the thread's groups but the last PENDING.
template <int PENDING>
__device__ inline void await_copies()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
#endif
}

#if __CUDA_ARCH__ >= 800
// Adds P Q^T, for P of 16 x 4 and Q of 8 x 4, on the FP64 tensor cores. With g = lane / 4 and t =
// lane % 4, a lane gives P(g, t), P(g + 8, t) and Q(g, t). Its sums are in the rows g (upper) and
// g + 8 (lower), and in the columns 2 t (left) and 2 t + 1 (right).
__device__ inline void mma(double &upper_left, double &upper_right, double &lower_left,
                           double &lower_right, double upper, double lower, double q)
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
        "{%0, %1, %2, %3};"
        : "+d"(upper_left), "+d"(upper_right), "+d"(lower_left), "+d"(lower_right)
        : "d"(upper), "d"(lower), "d"(q));
#else
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(upper_left), "+d"(upper_right)
        : "d"(upper), "d"(q));
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(lower_left), "+d"(lower_right)
        : "d"(lower), "d"(q));
#endif
}

// Two of those products as one instruction, for the sums `upper` and `lower`.
__device__ inline void mma_twice(double (&upper)[2], double (&lower)[2], const double (&p_upper)[2],
                                 const double (&p_lower)[2], double2 q)
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
        : "d"(p_upper[0]), "d"(p_lower[0]), "d"(p_upper[1]), "d"(p_lower[1]), "d"(q.x), "d"(q.y));
#else
    mma(upper[0], upper[1], lower[0], lower[1], p_upper[0], p_lower[0], q.x);
    mma(upper[0], upper[1], lower[0], lower[1], p_upper[1], p_lower[1], q.y);
#endif
}
#endif
