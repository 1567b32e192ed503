// A warp's share of a matrix product, from operands in shared memory: on the FP64 tensor cores
// where the type and the card allow, else by plain multiply-adds with the same layout.
#pragma once

#include "cuda/scalar.cuh"

// Sums of P(i, l) Q(j, l) over l, for 32 rows i and COLS columns j. With g = lane / 4 and t = lane
// % 4, a lane has the rows g + 8 r, and in each eight columns the columns 2 t and 2 t + 1.
template <class T, int COLS>
struct WarpProduct {
    static constexpr int LANE_ROWS = 4, LANE_COLS = COLS / 4;
    // Padding for the operands' leading dimensions that keeps their loads free of bank conflicts.
    static constexpr int PAD = 32 / sizeof(T);

    T sums[LANE_COLS][LANE_ROWS];

    __device__ static int row(int r)
    {
        return int(threadIdx.x) % WARP / 4 + 8 * r;
    }
    __device__ static int col(int c)
    {
        return c / 2 * 8 + int(threadIdx.x) % 4 * 2 + c % 2;
    }

    __device__ T sum(int c, int r) const
    {
        return sums[c][r];
    }

    __device__ void scale(T factor)
    {
#pragma unroll
        for (auto &column : sums)
#pragma unroll
            for (T &sum : column)
                sum = factor * sum;
    }

    // Adds four values of l, for which p(i, l) and q(j, l) give the elements.
    template <class P, class Q>
    __device__ void add_four(P p, Q q)
    {
#if __CUDA_ARCH__ >= 800
        if constexpr (sizeof(real(T{})) == sizeof(double)) {
            const int l = int(threadIdx.x) % 4;
            T ps[LANE_ROWS];
#pragma unroll
            for (int r = 0; r < LANE_ROWS; r++)
                ps[r] = p(row(r), l);
#pragma unroll
            for (int first = 0; first < LANE_COLS; first += 2 * BATCH) {
                T qs[BATCH];
#pragma unroll
                for (int c = 0; c < BATCH; c++)
                    qs[c] = q(row(first / 2 + c), l);
                add_part<false>(first, ps, qs);
                if constexpr (is_complex<T>)
                    add_part<true>(first, ps, qs);
            }
        } else
#endif
        {
#pragma unroll
            for (int l = 0; l < 4; l++)
#pragma unroll
                for (int c = 0; c < LANE_COLS; c++)
#pragma unroll
                    for (int r = 0; r < LANE_ROWS; r++)
                        sums[c][r] = multiply_add(p(row(r), l), q(col(c), l), sums[c][r]);
        }
    }

#if __CUDA_ARCH__ >= 800
  private:
    // How many times eight columns are taken together. For 16, nvcc would otherwise spill.
    static constexpr int BATCH = COLS == 16 ? 2 : 1;

    // The products with P's real or imaginary parts.
    template <bool IMAGINARY>
    __device__ void add_part(int first, const T (&ps)[LANE_ROWS], const T (&qs)[BATCH])
    {
#pragma unroll
        for (int r = 0; r < LANE_ROWS; r += 2)
#pragma unroll
            for (int c = first; c < first + 2 * BATCH; c += 2) {
                T &a = sums[c][r], &b = sums[c + 1][r], &d = sums[c][r + 1],
                  &e = sums[c + 1][r + 1];
                const T upper = ps[r], lower = ps[r + 1], q = qs[(c - first) / 2];
                if constexpr (IMAGINARY) {
                    mma(a.y, b.y, d.y, e.y, upper.y, lower.y, q.x);
                    mma(a.x, b.x, d.x, e.x, upper.y, lower.y, -q.y);
                } else if constexpr (is_complex<T>) {
                    mma(a.y, b.y, d.y, e.y, upper.x, lower.x, q.y);
                    mma(a.x, b.x, d.x, e.x, upper.x, lower.x, q.x);
                } else {
                    mma(a, b, d, e, upper, lower, q);
                }
            }
    }
#endif
};

// A complex one from three real ones instead of four. An element's two parts share their error.
template <int COLS>
struct ThreeProducts {
    WarpProduct<double, COLS> of_reals, of_imaginaries, of_both;

    template <class P, class Q>
    __device__ void add_four(P p, Q q)
    {
        const auto add = [&](WarpProduct<double, COLS> &product, auto part) {
            product.add_four([&](int i, int l) { return part(p(i, l)); },
                             [&](int j, int l) { return part(q(j, l)); });
        };
        add(of_reals, [](double2 x) { return x.x; });
        add(of_imaginaries, [](double2 x) { return x.y; });
        add(of_both, [](double2 x) { return x.x + x.y; });
    }

    __device__ double2 sum(int c, int r) const
    {
        const double reals = of_reals.sum(c, r), imaginaries = of_imaginaries.sum(c, r);
        return {reals - imaginaries, of_both.sum(c, r) - reals - imaginaries};
    }
};
