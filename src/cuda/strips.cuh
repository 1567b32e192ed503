// Planning and launching the strip kernels.
#pragma once

#include "cuda/strips_kernel.cuh"
#include "tuning.h"

constexpr int MOST_SPLITS = 65535; // the height of a grid

// How a launch covers the matrix.
template <class S>
struct StripPlan {
    int64_t m, n;
    int threads_down = 1;
    int64_t splits = 1;
    bool in_clusters = false;

    int height() const
    {
        return threads_down * S::ROWS;
    }
    int width() const
    {
        return STRIP_THREADS / threads_down * S::ACROSS;
    }
    int64_t strips() const
    {
        return S::TRANSPOSED ? mb_ceildiv(n, width()) : mb_ceildiv(m, height());
    }
    bool can_be_taller() const
    {
        return threads_down < STRIP_THREADS && height() < m;
    }

    // About this tall, but so that no thread is without rows or columns.
    void grow_to(int64_t rows)
    {
        while (can_be_taller() && (height() < rows || threads_down < WARP / 2 || width() >= 2 * n))
            threads_down *= 2;
    }
};

// Whole columns are read in the order of memory, and need no second launch. With few of them, a
// block takes many, so that x is not read again for each. The same holds if there are several
// vectors.
template <class S>
void plan_columns(StripPlan<S> &plan, const mb_device *device)
{
    const int64_t enough = device->multiprocessors * 3 / 2;
    const bool small = mb_strips_are_small(plan.m, plan.n, true, device->arch);
    const auto too_few = [&] {
        return plan.strips() < (plan.can_be_taller() ? device->multiprocessors : enough);
    };
    const bool takes_many = plan.n < enough || (S::VECTORS > 1 && !small);
    plan.grow_to(takes_many ? WARP * S::ROWS : plan.m / 4 + 1);
    while (too_few() && plan.can_be_taller() && (small || !takes_many))
        plan.threads_down *= 2;
    if (too_few() && !small)
        plan.splits = mb_max(1, device->multiprocessors * S::BLOCKS_PER_SM / plan.strips());
}

// Strips half a warp tall in three or four parts, if all those clusters run at once. They can fill
// only 80% of the card, since each stays within one GPC. Long parts are taken only if the clusters
// fill nearly that much.
template <class S>
bool plan_clusters(StripPlan<S> &plan, const mb_device *device)
{
    const int64_t resident = device->multiprocessors * S::BLOCKS_PER_SM,
                  most_bytes = int64_t(mb_tuned(MB_STRIPS_CLUSTER_MB, device->arch)) << 20;
    StripPlan<S> own = {.m = plan.m, .n = plan.n, .threads_down = WARP / 2, .in_clusters = true};
    own.splits = mb_min(4, resident * 80 / 100 / own.strips());
    const bool fits = device->code_arch >= 900 && own.splits >= 3 &&
                      plan.m * plan.n * int64_t(sizeof(typename S::A)) <= most_bytes;
    const bool pays =
        plan.n <= 3 * own.splits * own.width() || own.splits * own.strips() >= resident * 70 / 100;
    if (fits && pays)
        plan = own;
    return plan.in_clusters;
}

// A small matrix takes whole strips, a middling one clusters or tiles, and any other strips in long
// parts.
template <class S>
void plan_rows(StripPlan<S> &plan, const mb_device *device)
{
    const int64_t resident = device->multiprocessors * S::BLOCKS_PER_SM;
    plan.grow_to(plan.m / mb_tuned(MB_STRIPS_LEAST, device->arch));
    if (mb_strips_are_small(plan.m, plan.n, false, device->arch)) {
        while (plan.strips() < device->multiprocessors / 2 &&
               plan.threads_down * S::PACK * sizeof(typename S::A) > 16)
            plan.threads_down /= 2;
        return;
    }
    // A middling matrix fills only a wave or two, so a part left over would cost as much as a wave.
    // Tiles a warp tall and two steps wide are brief enough to fit any size. With several
    // vectors, their sums would take longer than their loads.
    if (S::VECTORS == 1 &&
        plan.m * plan.n <= int64_t(1024) * mb_tuned(MB_STRIPS_TILED_K, device->arch) &&
        mb_max(plan.m, plan.n) <= 4 * mb_min(plan.m, plan.n)) {
        if (plan_clusters(plan, device))
            return;
        plan.threads_down = WARP;
        plan.splits = mb_ceildiv(plan.n, 2 * plan.width());
        return;
    }
    // Several waves of blocks even out the multiprocessors' speeds, while the parts are long enough
    // that their sums are little beside them.
    const auto waves_of = [&](int64_t span) {
        return (plan.strips() * (plan.n / mb_max(span, 8 * plan.width())) + resident / 8) /
               resident;
    };
    int64_t waves = mb_min(waves_of(mb_tuned(MB_STRIPS_SPAN, device->arch)),
                           mb_tuned(MB_STRIPS_WAVES, device->arch));
    // With a real matrix and complex vectors, the partial sums cost twice as much, so the last
    // waves need longer parts.
    if (sizeof(typename S::T) > sizeof(typename S::A))
        waves = mb_min(waves, mb_max(3, waves_of(256)));
    plan.splits = mb_max(1, resident * (plan.strips() > 2 ? mb_max(1, waves) : 1) / plan.strips());
}

template <class S>
void run_strips(mb_call *call, Strips<typename S::A, typename S::T> s)
{
    using T = typename S::T;
    const mb_device *device = device_of(call);
    const int64_t length = S::TRANSPOSED ? s.a.n : s.a.m, inner = S::TRANSPOSED ? s.a.m : s.a.n;
    const int resident = device->multiprocessors * S::BLOCKS_PER_SM;
    StripPlan<S> plan = {s.a.m, s.a.n};
    (S::TRANSPOSED ? plan_columns<S> : plan_rows<S>)(plan, device);
    s.threads_down = plan.threads_down;
    s.span = mb_roundup(mb_ceildiv(inner, mb_min(plan.splits, MOST_SPLITS)),
                        S::TRANSPOSED ? plan.height() : plan.width());
    const int splits = int(mb_ceildiv(inner, s.span));
    s.keep_fraction = keep_fraction(device, double(s.a.m) * double(s.a.n) * sizeof *s.a.data);
    s.prefetching_blocks = device->code_arch >= 900 && mb_tuned(MB_SWEEP_PREFETCH, device->arch)
                               ? unsigned(resident)
                               : 0;
    s.in_clusters = plan.in_clusters && splits > 1;
    const auto strips = unsigned(plan.strips());
    const Grid grid = {.blocks = s.in_clusters ? dim3(splits, strips) : dim3(strips, splits),
                       .threads = STRIP_THREADS,
                       .in_clusters = s.in_clusters};
    MB_SCOPE(call);
    s.parts = splits > 1 ? scratch<T>(call, length * splits * s.vectors) : nullptr;
    launch(strips_kernel<S>, grid, call, s);
    Grid finish = finish_grid(length, slices_for(splits));
    finish.blocks.y = s.vectors;
    if (s.parts && !s.in_clusters)
        launch(strips_finish_kernel<T>, finish, call, length, splits, s.parts, s.update);
}

// Whether every 16-byte packet is aligned, and wholly inside or outside the matrix.
template <class A>
bool divides_into_packets(const Matrix<A> &a)
{
    return packets_fit(a) && a.m * sizeof(A) % 16 == 0 &&
           reinterpret_cast<uintptr_t>(a.data) % 16 == 0;
}
