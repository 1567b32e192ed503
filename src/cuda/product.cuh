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
            for (int c = 0; c < LANE_COLS; c += 2)
                add_eight_columns(c, ps, q(row(c / 2), l));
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
    __device__ void add_eight_columns(int c, const T (&ps)[LANE_ROWS], T q)
    {
#pragma unroll
        for (int r = 0; r < LANE_ROWS; r += 2) {
            T &a = sums[c][r], &b = sums[c + 1][r], &d = sums[c][r + 1], &e = sums[c + 1][r + 1];
            if constexpr (is_complex<T>) {
                mma(a.x, b.x, d.x, e.x, ps[r].x, ps[r + 1].x, q.x);
                mma(a.y, b.y, d.y, e.y, ps[r].x, ps[r + 1].x, q.y);
                mma(a.x, b.x, d.x, e.x, ps[r].y, ps[r + 1].y, -q.y);
                mma(a.y, b.y, d.y, e.y, ps[r].y, ps[r + 1].y, q.x);
            } else {
                mma(a, b, d, e, ps[r], ps[r + 1], q);
            }
        }
    }
#endif
};
