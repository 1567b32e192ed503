// Substitution by neighbouring lanes, each of which has a row of a triangle and of some columns x.
// @precisions normal z -> s d c
#pragma once

#include "common/zdivisor.h"
#include "cuda/scalar.cuh"

// In step k, lane source(k) hands its unknowns on by shuffles, and each lane that waits(k)
// subtracts them times factor(k). Factors are loaded BATCH at a time, so there may be a few more
// steps.
//
// A lane keeps its numerators until the end, and hands on estimate() of their quotients.
template <int BATCH, int WIDTH, class Estimate, class Source, class Waits, class Factor>
__device__ inline void substitute_by_lanes(magmaDoubleComplex (&x)[WIDTH], int steps, bool unit,
                                           mb_zdivisor divisor, Estimate estimate, Source source,
                                           Waits waits, Factor factor)
{
    using T = magmaDoubleComplex;
    const auto eliminate = [&](auto divided) {
#pragma unroll 1
        for (int done = 0; done < steps; done += BATCH) {
            T factors[BATCH];
#pragma unroll
            for (int e = 0; e < BATCH; e++)
                factors[e] = factor(done + e);
#pragma unroll
            for (int e = 0; e < BATCH; e++)
#pragma unroll
                for (T &unknown : x) {
                    const T found = shuffle(divided(unknown), source(done + e)),
                            next = multiply_add(-found, factors[e], unknown);
                    unknown = waits(done + e) ? next : unknown;
                }
        }
    };
    if (unit)
        return eliminate([](T y) { return y; });
    eliminate(estimate);
#pragma unroll
    for (T &unknown : x)
        unknown = mb_zdivisor_apply(unknown, divisor);
}
