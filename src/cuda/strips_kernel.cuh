// A x or A^T x, for one vector or a few, in one read of a full matrix of any shape.
//
// A block owns a strip of rows, or of columns for the transpose, and walks along it. Its threads
// form a rectangle whose sides are set at run time, so that 32 rows fill it as well as a million.
// If there are too few strips to fill the card, each is split, and a second kernel adds the parts.
// A few parts can be a cluster instead, which adds them itself.
#pragma once

#include "cuda/finish.cuh"
#include "cuda/load.cuh"
#include "cuda/operands.cuh"
#include "cuda/reduce.cuh"

constexpr int STRIP_THREADS = 256;

// A thread loads DOWN x ACROSS packets at a time, spread over the block's rectangle.
template <class A_, class T_, bool TRANSPOSED_, int VECTORS_, int PACK_, int DOWN_, int ACROSS_,
          int BLOCKS_PER_SM_>
struct StripShape {
    using A = A_;
    using T = T_;
    static constexpr bool TRANSPOSED = TRANSPOSED_;
    static constexpr int VECTORS = VECTORS_, PACK = PACK_, DOWN = DOWN_, ACROSS = ACROSS_;
    static constexpr int BLOCKS_PER_SM = BLOCKS_PER_SM_, ROWS = DOWN * PACK;
    static constexpr int RESULTS = TRANSPOSED ? ACROSS : ROWS, TERMS = TRANSPOSED ? ROWS : ACROSS;
};

template <class A, class T>
struct Strips {
    Matrix<A> a;
    Input<T> x;
    Update<T> update;
    int vectors;
    int threads_down; // a power of two
    int64_t span;     // the length of a strip's part
    T *parts;         // NULL if strips are whole
    uint32_t keep_fraction;
    unsigned prefetching_blocks;
    bool in_clusters; // then x counts the parts and y the strips, else the reverse
};

template <class S>
static __global__
__launch_bounds__(STRIP_THREADS,
                  S::BLOCKS_PER_SM) void strips_kernel(const Strips<typename S::A, typename S::T> s)
{
    using A = typename S::A;
    using T = typename S::T;
    constexpr bool TRANSPOSED = S::TRANSPOSED;
    const int shift = __ffs(s.threads_down) - 1, threads_across = STRIP_THREADS >> shift;
    const int row_step = s.threads_down * S::PACK, height = row_step * S::DOWN,
              width = threads_across * S::ACROSS;
    const int down = int(threadIdx.x) & (s.threads_down - 1), across = int(threadIdx.x) >> shift;

    const bool in_clusters = !TRANSPOSED && S::VECTORS == 1 && s.in_clusters;
    const unsigned strip = in_clusters ? blockIdx.y : blockIdx.x,
                   split = in_clusters ? blockIdx.x : blockIdx.y;
    const int64_t part = split * s.span;
    const int64_t top = (TRANSPOSED ? part : int64_t(strip) * height) + down * S::PACK;
    const int64_t left = (TRANSPOSED ? int64_t(strip) * width : part) + across;
    // What is left of the strip's part, from the thread's own corner on.
    int64_t rows = (TRANSPOSED ? mb_min(s.a.m, part + s.span) : s.a.m) - top;
    int64_t cols = (TRANSPOSED ? s.a.n : mb_min(s.a.n, part + s.span)) - left;
    const A *corner = s.a.data + top + left * s.a.ld;
    const int64_t col_step = threads_across * s.a.ld;
    const auto row = [&](int r) { return r / S::PACK * row_step + r % S::PACK; };
    const auto col = [&](int c) { return c * threads_across; };

    const unsigned block = blockIdx.x + blockIdx.y * gridDim.x;
    if (block < s.prefetching_blocks && down * S::PACK * sizeof(A) % 128 == 0)
        for (int c = 0; c < S::ACROSS && col(c) < cols; c++)
            for (int p = 0; p < S::DOWN && p * row_step < rows; p++)
                prefetch_to_l2(corner + p * row_step + c * col_step);
    if (!TRANSPOSED && split == 0 && across == 0 && rows > 0)
        s.update.prefetch(top);
    await_inputs();

    T sums[S::VECTORS][S::RESULTS] = {};
    int64_t first_term = TRANSPOSED ? top : left;
    const int64_t part_length = mb_min(s.span, (TRANSPOSED ? s.a.m : s.a.n) - part);
    uint32_t piece = block * 61;
    for (int64_t done = 0; done < part_length; done += TRANSPOSED ? height : width, piece++) {
        __syncthreads(); // warps that drift apart fetch the lines between them twice
        const CachePolicy policy(piece, s.keep_fraction);
        const T *x_first = s.x.data + first_term * s.x.inc;
        const auto term = [&](int t) { return TRANSPOSED ? row(t) : col(t); };
        Packet<A, S::PACK> packets[S::ACROSS][S::DOWN];
        T x[S::VECTORS][S::TERMS];
        // Besides sparing most loads a test, the branch keeps the compiler from sinking loads in
        // among the arithmetic, where each would wait for the one before.
        if (row(S::ROWS - 1) < rows && col(S::ACROSS - 1) < cols) {
#pragma unroll
            for (int c = 0; c < S::ACROSS; c++)
#pragma unroll
                for (int p = 0; p < S::DOWN; p++)
                    packets[c][p] =
                        load_packet<S::PACK>(corner + c * col_step + p * row_step, policy);
#pragma unroll
            for (int v = 0; v < S::VECTORS; v++)
#pragma unroll
                for (int t = 0; t < S::TERMS; t++)
                    x[v][t] = x_first[term(t) * s.x.inc + min(v, s.vectors - 1) * (v ? s.x.ld : 0)];
        } else {
            const int near_rows = int(mb_max(0, mb_min(rows, height))),
                      near_cols = int(mb_max(0, mb_min(cols, width)));
#pragma unroll
            for (int c = 0; c < S::ACROSS; c++)
#pragma unroll
                for (int p = 0; p < S::DOWN; p++) {
                    const auto *packet = reinterpret_cast<const Packet<A, S::PACK> *>(
                        corner + c * col_step + p * row_step);
                    packets[c][p] = p * row_step < near_rows && col(c) < near_cols
                                        ? *packet
                                        : Packet<A, S::PACK>{};
                }
#pragma unroll
            for (int v = 0; v < S::VECTORS; v++)
#pragma unroll
                for (int t = 0; t < S::TERMS; t++)
                    x[v][t] = term(t) < (TRANSPOSED ? near_rows : near_cols) && v < s.vectors
                                  ? x_first[term(t) * s.x.inc + v * s.x.ld]
                                  : T{};
        }
#pragma unroll
        for (int v = 0; v < S::VECTORS; v++)
#pragma unroll
            for (int t = 0; t < S::TERMS; t++)
#pragma unroll
                for (int k = 0; k < S::RESULTS; k++) {
                    const int r = TRANSPOSED ? t : k, c = TRANSPOSED ? k : t;
                    sums[v][k] = multiply_add(packets[c][r / S::PACK].element[r % S::PACK],
                                              conj_if(s.x.conjugate, x[v][t]), sums[v][k]);
                }
        first_term += TRANSPOSED ? height : width;
        (TRANSPOSED ? rows : cols) -= TRANSPOSED ? height : width;
        corner += TRANSPOSED ? height : S::ACROSS * col_step;
    }

    const int64_t length = TRANSPOSED ? s.a.n : s.a.m;
#pragma unroll
    for (int v = 0; v < S::VECTORS; v++) {
        if (v >= s.vectors)
            break;
        sum_threads<STRIP_THREADS>(sums[v], TRANSPOSED ? 1 : s.threads_down,
                                   TRANSPOSED ? s.threads_down : STRIP_THREADS);
#pragma unroll
        for (int k = 0; k < S::RESULTS; k++) {
            const int64_t i = TRANSPOSED ? left + col(k) : top + row(k);
            if ((TRANSPOSED ? down : across) != 0 || i >= length)
                continue;
            if (s.parts)
                s.parts[(int64_t(v) * gridDim.y + split) * length + i] = sums[v][k];
            else
                s.update(i, sums[v][k], v);
        }
    }
    if (in_clusters) {
        sync_cluster();
        const int64_t i = int64_t(strip) * height + threadIdx.x;
        if (split == 0 && int(threadIdx.x) < height && i < length)
            s.update(i, add_terms(0, int(gridDim.x) - 1, 0, 1,
                                  [&](int k) { return __ldcg(s.parts + k * length + i); }));
    }
}

template <class T>
static __global__
__launch_bounds__(WARP *WARP) void strips_finish_kernel(int64_t length, int splits, const T *parts,
                                                        Update<T> update)
{
    const int64_t i = int64_t(blockIdx.x) * WARP + threadIdx.x;
    const T *first = parts + blockIdx.y * (splits * length) + i;
    await_inputs();
    const T sum = add_slices(add_terms(0, i < length ? splits - 1 : -1, int(threadIdx.y),
                                       int(blockDim.y), [&](int k) { return first[k * length]; }));
    if (threadIdx.y == 0 && i < length)
        update(i, sum, blockIdx.y);
}
