// One warp's tile of a matrix, read once for two products: A x along its rows, and A^T u along its
// columns.
#pragma once

#include "cuda/load.cuh"
#include "cuda/operands.cuh"

// Each lane holds ROWS x COLS elements. Its rows come in packets of PACK neighbours, and the lanes'
// packets are side by side, so every load instruction reads one contiguous piece of a column. All
// loads are issued before the first use: bytes in flight are what reaches the memory limit.
template <class A_, class T_, int ROWS_, int COLS_, int PACK_>
struct Tile {
    using A = A_;
    using T = T_;
    static constexpr int ROWS = ROWS_, COLS = COLS_, PACK = PACK_, HEIGHT = ROWS * WARP;

    T u[ROWS];        // the lane's rows of u
    T row_sums[ROWS]; // of A x, over all the tiles so far

    // The position within the tile of the lane's row r.
    __device__ static int row(int r)
    {
        return (r / PACK * WARP + int(threadIdx.x) % WARP) * PACK + r % PACK;
    }

    __device__ static bool is_whole(const Matrix<A> &a, int64_t top, int64_t left)
    {
        const bool inside = top >= 0 && top + HEIGHT <= a.m && left >= 0 && left + COLS <= a.n;
        return inside && (a.uplo != MagmaLower || top >= left + COLS) &&
               (a.uplo != MagmaUpper || top + HEIGHT <= left);
    }

    __device__ static void prefetch(const Matrix<A> &a, int64_t top, int64_t left)
    {
        constexpr int LINE = 128 / sizeof(A), LINES = HEIGHT / LINE;
        if (is_whole(a, top, left))
            for (int i = int(threadIdx.x) % WARP; i < LINES * COLS; i += WARP)
                prefetch_to_l2(a.data + top + i % LINES * LINE + (left + i / LINES) * a.ld);
    }

    // Adds the tile at (top, left) to the row sums. Returns, in lane l, the sum of its column
    // l / (WARP / COLS).
    __device__ T add(const Matrix<A> &a, const Input<T> &x, int64_t top, int64_t left,
                     CachePolicy policy)
    {
        // Lane c looks after column c: its element of x, and which of the tile's rows it has.
        const int64_t j = left + threadIdx.x % COLS;
        const A *corner = a.data + top + left * a.ld;
        Packet<A, PACK> packets[COLS][ROWS / PACK];
        T x_lane = {}, col_sums[COLS] = {};
        Span span = {0, HEIGHT};
        bool zeros_are_safe = true;
        if (is_whole(a, top, left)) {
            x_lane = x[j];
            load_whole(packets, corner, a.ld, policy);
        } else {
            span = span_of(a, top, j);
            if (!__any_sync(ALL_LANES, span.begin < span.end))
                return T{};
            if (span.begin < span.end)
                x_lane = x[j];
            load_masked(packets, corner, a.ld, span);
            // In place of the other triangle, zero times an infinite x would make a false NaN.
            bool finite = is_finite(x_lane);
#pragma unroll
            for (const T &u_r : u)
                finite &= is_finite(u_r);
            zeros_are_safe = a.uplo == MagmaFull || __all_sync(ALL_LANES, finite);
        }
        if (zeros_are_safe)
            multiply<false>(packets, x_lane, span, col_sums);
        else
            multiply<true>(packets, x_lane, span, col_sums);
        return sum_lanes_transposed(col_sums);
    }

  private:
    using Packets = Packet<A, PACK>[COLS][ROWS / PACK];

    struct Span {
        int begin, end;

        __device__ Span of_lane(int lane) const
        {
            return {shuffle(begin, lane), shuffle(end, lane)};
        }
        __device__ bool has(int row) const
        {
            return row >= begin && row < end;
        }
    };

    __device__ static Span span_of(const Matrix<A> &a, int64_t top, int64_t j)
    {
        const int64_t begin = a.uplo == MagmaLower ? j + 1 : 0,
                      end = a.uplo == MagmaUpper ? j : a.m;
        const auto within = [top](int64_t i) { return int(mb_max(0, mb_min(i - top, HEIGHT))); };
        return {within(begin), j >= 0 && j < a.n ? within(end) : 0};
    }

    __device__ static void load_whole(Packets &packets, const A *corner, int64_t ld,
                                      CachePolicy policy)
    {
#pragma unroll
        for (int c = 0; c < COLS; c++)
#pragma unroll
            for (int p = 0; p < ROWS / PACK; p++)
                packets[c][p] =
                    load_packet<PACK>(corner + row(0) + c * ld + p * WARP * PACK, policy);
    }

    __device__ static void load_masked(Packets &packets, const A *corner, int64_t ld, Span span)
    {
#pragma unroll
        for (int c = 0; c < COLS; c++) {
            const Span rows = span.of_lane(c);
            const A *column = corner + row(0) + c * ld;
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                packets[c][r / PACK].element[r % PACK] =
                    rows.has(row(r)) ? column[r / PACK * WARP * PACK + r % PACK] : A{};
        }
    }

    template <bool SKIPS>
    __device__ void multiply(const Packets &packets, T x_lane, Span span, T (&col_sums)[COLS])
    {
#pragma unroll
        for (int c = 0; c < COLS; c++) {
            const T x_c = shuffle(x_lane, c);
            const Span rows = SKIPS ? span.of_lane(c) : span;
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                const A element = packets[c][r / PACK].element[r % PACK];
                if (SKIPS && !rows.has(row(r)))
                    continue;
                row_sums[r] = multiply_add(element, x_c, row_sums[r]);
                col_sums[c] = multiply_add(element, u[r], col_sums[c]);
            }
        }
    }
};
