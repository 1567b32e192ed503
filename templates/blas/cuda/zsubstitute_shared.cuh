// Substitution for columns that a group has in shared memory, along with the triangle.
// @precisions normal z -> s d c
#pragma once

#include "common/zdivisor.h"
#include "cuda/thread_group.cuh"

namespace
{

// The unknowns that are found at a time, whose columns of a triangle are loaded together.
constexpr int RUN = 8;

// The rows of a column of the triangle that go with a run of unknowns.
struct alignas(16) Run {
    magmaDoubleComplex element[RUN];
};

// Unknown i of column j is x[i * ld + j], and there is room for whole runs.
struct SharedColumns {
    magmaDoubleComplex *x;
    int n, width, ld;

    __device__ magmaDoubleComplex &operator()(int i, int j) const
    {
        return x[i * ld + j];
    }
};

// Of a block, so that two have enough registers.
constexpr int MOST_THREADS = sizeof(magmaDoubleComplex) == 4   ? 512
                             : sizeof(magmaDoubleComplex) == 8 ? 384
                                                               : 256;

// Calls visit(k) for the first `count` places of a run, in the order of the substitution. A whole
// run has no branches, so that its loads can go first.
template <bool FORWARD, class Visit>
__device__ inline void each_in_run(int count, Visit visit)
{
    const auto steps = [&](auto exists) {
#pragma unroll
        for (int step = 0; step < RUN; step++)
            if (const int k = FORWARD ? step : RUN - 1 - step; exists(k))
                visit(k);
    };
    if (count >= RUN)
        steps([](int) { return true; });
    else
        steps([&](int k) { return k < count; });
}

// A thread has a run of one column in registers. If there are several threads for each column,
// they have neighbouring runs, and finish them in turn. The bits do not depend on their number.
// factors(top, k) is a Run, and divisor(k) is that of the diagonal. It ends with a barrier.
template <bool FORWARD, class Factors, class Divisor>
__device__ void substitute_in_shared(const ThreadGroup &group, SharedColumns X, bool unit,
                                     Factors factors, Divisor divisor)
{
    using T = magmaDoubleComplex;
    const int runs = (X.n + RUN - 1) / RUN, turns = group.size / X.width,
              own_turn = group.thread / X.width, j = group.thread - own_turn * X.width;
    const auto top_of = [&](int run) { return (FORWARD ? run : runs - 1 - run) * RUN; };
    for (int first = 0; first < runs; first += turns) {
        const int top = top_of(first + own_turn);
        const bool has_run = own_turn < turns && first + own_turn < runs;
        T y[RUN];
#pragma unroll
        for (int i = 0; i < RUN; i++)
            y[i] = has_run ? X(top + i, j) : T{};
        const auto subtract = [&](int k, T found, auto meets) {
            const Run column = factors(top, k);
#pragma unroll
            for (int i = 0; i < RUN; i++)
                if (meets(i))
                    y[i] = multiply_add(-found, column.element[i], y[i]);
        };
        const auto finish = [&](auto divided) {
            each_in_run<FORWARD>(X.n - top, [&](int k) {
                y[k] = divided(k);
                subtract(top + k, y[k], [&](int i) { return FORWARD ? i > k : i < k; });
            });
#pragma unroll
            for (int i = 0; i < RUN; i++)
                X(top + i, j) = y[i];
        };
        for (int turn = 0, done = 0; turn < min(turns, runs - first); turn++) {
#pragma unroll 1
            for (; has_run && turn <= own_turn && done < first + turn; done++) {
                const int left = top_of(done);
                each_in_run<FORWARD>(FORWARD ? RUN : X.n - left, [&](int k) {
                    subtract(left + k, X(left + k, j), [](int) { return true; });
                });
            }
            if (turn == own_turn && unit)
                finish([&](int k) { return y[k]; });
            else if (turn == own_turn)
                finish([&](int k) { return mb_zdivisor_apply(y[k], divisor(top + k)); });
            group.sync();
        }
    }
}

} // namespace
