/* Code that is written once for both back ends, as the work of a *group* on one item: on the host
 * one thread, and in a kernel some neighbouring lanes of a warp. A group shares out a loop with
 * MB_SHARED_LOOP and adds up the results. In a kernel, all lanes of a warp must reach those sums,
 * unless a group is one lane. */
#pragma once

#include <stdbool.h>

typedef struct {
    int lane, size; /* a power of two */
} mb_group;

#define MB_PRAGMA(text) _Pragma(#text)

/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared, and an operator */
#ifdef __cplusplus

#include "cuda/scalar.cuh"

#define MB_GROUP_CODE __device__ static inline
#define MB_SHARED_LOOP(i, begin, end, group, clauses)                                              \
    MB_PRAGMA(unroll 2) for (int i = (begin) + (group).lane; (i) < (end); (i) += (group).size)
#define MB_GROUP_COMBINE(group, value, op)                                                         \
    (value) = combine_lanes<true>((group).size, value, [](auto a, auto b) { return a op b; })

/* Whether the condition holds for any group that must keep in step with this one. */
MB_GROUP_CODE bool mb_any_group(bool condition)
{
    return __any_sync(ALL_LANES, condition);
}

MB_GROUP_CODE int mb_group_largest(mb_group group, int value)
{
    return combine_lanes<true>(group.size, value, [](int a, int b) { return max(a, b); });
}

template <class Real>
MB_GROUP_CODE Real mb_larger(Real a, Real b)
{
    return a > b ? a : b;
}

/* Orders the lanes' reads and writes of memory. */
MB_GROUP_CODE void mb_group_wait(mb_group group)
{
    if (group.size > 1)
        __syncwarp();
}

#else

#define MB_GROUP_CODE static inline __attribute__((always_inline))
#define MB_SHARED_LOOP(i, begin, end, group, clauses)                                              \
    MB_PRAGMA(omp simd clauses) for (int i = begin; i < (end); i++)
#define MB_GROUP_COMBINE(group, value, op) (void)(group)

MB_GROUP_CODE bool mb_any_group(bool condition)
{
    return condition;
}

MB_GROUP_CODE int mb_group_largest(mb_group group, int value)
{
    (void)group;
    return value;
}

/* For numbers that are not NaN. fmax would be a call. */
#define mb_larger(a, b) _Generic((a), float : mb_larger_float, double : mb_larger_double)(a, b)

MB_GROUP_CODE float mb_larger_float(float a, float b)
{
    return a > b ? a : b;
}

MB_GROUP_CODE double mb_larger_double(double a, double b)
{
    return a > b ? a : b;
}

MB_GROUP_CODE void mb_group_wait(mb_group group)
{
    (void)group;
}

#endif
/* NOLINTEND(bugprone-macro-parentheses) */

MB_GROUP_CODE int mb_larger_int(int a, int b)
{
    return a > b ? a : b;
}
