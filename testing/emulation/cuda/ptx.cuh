// The emulator's twin of src/cuda/ptx.cuh, which says what each function does.
#pragma once

#include "emulation/builtins.h"

using emulator::await_inputs;
using emulator::commit_copies;
using emulator::sync_cluster;

// The GPU faults on an access that is not aligned to its whole size. So does UBSan on this type.
template <size_t BYTES>
struct alignas(BYTES) AlignedBytes {
    char bytes[BYTES];
};

inline void await_inputs_for_both()
{
    await_inputs();
}

template <class Real, class = std::enable_if_t<std::is_floating_point_v<Real>>, int = 0>
Real quick_reciprocal(Real a)
{
    return 1 / a;
}

template <class T>
T *dynamic_shared()
{
    return static_cast<T *>(emulator::dynamic_shared());
}

inline uint64_t evict_normal_policy()
{
    return 0;
}

inline uint64_t evict_first_policy()
{
    return 1;
}

template <class T>
T load_once(const T *address, uint64_t)
{
    static_assert(sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16);
    return __builtin_bit_cast(T, *reinterpret_cast<const AlignedBytes<sizeof(T)> *>(address));
}

inline void prefetch_to_l2(const void *) {}

inline void store_relaxed(void *address, uint64_t low, uint64_t high)
{
    *static_cast<ulonglong2 *>(address) = {low, high};
    emulator::publish();
}

inline void load_relaxed(const void *address, uint64_t &low, uint64_t &high)
{
    emulator::poll();
    low = static_cast<const ulonglong2 *>(address)->x;
    high = static_cast<const ulonglong2 *>(address)->y;
}

inline void store_release(int *address, int value)
{
    *address = value;
    emulator::publish();
}

inline int load_acquire(const int *address)
{
    emulator::poll();
    return *address;
}

template <class T>
void copy_async(T *to, const T *from, bool exists)
{
    // The sanitizers see the addresses only here.
    const T value = *to = exists ? load_once(from, 0) : T{};
    emulator::start_copy(to, &value, sizeof value);
}

template <int PENDING>
void await_copies()
{
    emulator::await_copies(PENDING);
}

inline void mma(double &upper_left, double &upper_right, double &lower_left, double &lower_right,
                double upper, double lower, double q)
{
    emulator::Fragments f = {
        {{upper_left, upper_right}, {lower_left, lower_right}}, {upper, lower}, q};
    emulator::multiply(f);
    upper_left = f.sums[0][0];
    upper_right = f.sums[0][1];
    lower_left = f.sums[1][0];
    lower_right = f.sums[1][1];
}

inline void mma_twice(double (&upper)[2], double (&lower)[2], const double (&p_upper)[2],
                      const double (&p_lower)[2], double2 q)
{
    mma(upper[0], upper[1], lower[0], lower[1], p_upper[0], p_lower[0], q.x);
    mma(upper[0], upper[1], lower[0], lower[1], p_upper[1], p_lower[1], q.y);
}
