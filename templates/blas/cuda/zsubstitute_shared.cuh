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

// A thread has a run of one column in registers. If there are several threads for each column,
// they have neighbouring runs, and finish them in turn. The bits do not depend on their number.
// factors(top, k) is a Run, and divide(y, k) divides by the diagonal. It ends with a barrier.
template <bool FORWARD, class Factors, class Divide>
__device__ void substitute_in_shared(const ThreadGroup &group, SharedColumns X, Factors factors,
                                     Divide divide)
{
    using T = magmaDoubleComplex;
    const int runs = (X.n + RUN - 1) / RUN, turns = group.size / X.width,
              own_turn = group.thread / X.width, j = group.thread - own_turn * X.width;
    // Where the unknowns before that run end, or in the other direction those after it start.
    const auto border = [&](int run) { return FORWARD ? run * RUN : min((runs - run) * RUN, X.n); };
    for (int first = 0; first < runs; first += turns) {
        const int run = first + own_turn, top = (FORWARD ? run : runs - 1 - run) * RUN;
        const bool has_run = own_turn < turns && run < runs;
        T y[RUN];
#pragma unroll
        for (int i = 0; i < RUN; i++)
            y[i] = has_run ? X(top + i, j) : T{};
        int done = border(0);
        for (int turn = 0; turn < min(turns, runs - first); turn++) {
            const int end = has_run && turn <= own_turn ? border(first + turn) : done;
#pragma unroll 4
            for (; done != end; done += FORWARD ? 1 : -1) {
                const int k = FORWARD ? done : done - 1;
                const T found = X(k, j);
                const Run column = factors(top, k);
#pragma unroll
                for (int i = 0; i < RUN; i++)
                    y[i] = multiply_add(-found, column.element[i], y[i]);
            }
            if (turn == own_turn) {
#pragma unroll
                for (int step = 0; step < RUN; step++) {
                    const int k = FORWARD ? step : RUN - 1 - step;
                    if (top + k >= X.n)
                        continue;
                    const Run column = factors(top, top + k);
                    y[k] = divide(y[k], top + k);
#pragma unroll
                    for (int i = 0; i < RUN; i++)
                        if (FORWARD ? i > k : i < k)
                            y[i] = multiply_add(-y[k], column.element[i], y[i]);
                }
#pragma unroll
                for (int i = 0; i < RUN; i++)
                    X(top + i, j) = y[i];
            }
            group.sync();
        }
    }
}

} // namespace
