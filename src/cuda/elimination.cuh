// What LU and Cholesky do to one tile of 32 x 32 elements, with a block of 128 threads: subtract a
// product, and solve with a triangle. Also how blocks wait for each other's tiles.
#pragma once

#include "cuda/product.cuh"

constexpr int TILE_SIDE = 32, TILE_THREADS = 128;

// A matrix or its transpose.
template <class T>
struct Strided {
    T *data;
    int64_t m, n, down, across;

    __device__ T &operator()(int64_t i, int64_t j) const
    {
        return data[i * down + j * across];
    }
    __device__ Strided block(int64_t i, int64_t j, int64_t rows, int64_t columns) const
    {
        return {&(*this)(i, j), rows, columns, down, across};
    }
    // The tile at (i, j), or what there is of it.
    __device__ Strided tile(int64_t i, int64_t j) const
    {
        return block(i, j, mb_min(m - i, TILE_SIDE), mb_min(n - j, TILE_SIDE));
    }
};

template <class View>
__host__ __device__ auto strided(const View &A, bool transposed)
{
    using Matrix = Strided<std::remove_pointer_t<decltype(A.data)>>;
    return transposed ? Matrix{A.data, A.n, A.m, A.ld, 1} : Matrix{A.data, A.m, A.n, 1, A.ld};
}

// A tile in registers. Four neighbouring lanes share a row, of which each has every fourth element.
// So a substitution along the row needs only shuffles, and a warp's loads use whole sectors whether
// the rows or the columns are contiguous.
template <class T>
struct HeldTile {
    using Product = WarpProduct<T, TILE_SIDE / (TILE_THREADS / WARP)>;
    static constexpr int LANES = 4, SLOTS = TILE_SIDE / LANES, LD = TILE_SIDE + Product::PAD;
    using Buffer = T[TILE_SIDE * LD];
    struct Shared {
        Buffer p, q;
    };

    T a[SLOTS];

    __device__ static int row()
    {
        return int(threadIdx.x) / LANES;
    }
    __device__ static int column(int slot)
    {
        return int(threadIdx.x) % LANES + slot * LANES;
    }

    // Calls visit(element, column).
    template <class Visit>
    __device__ void each_element(Visit visit)
    {
#pragma unroll
        for (int s = 0; s < SLOTS; s++)
            visit(a[s], column(s));
    }

    // What the tile lacks becomes zero. The loads bypass L1: another block may just have written.
    __device__ void load(const Strided<T> &tile, bool lower_only = false)
    {
        const int length = row_length(tile, lower_only);
        each_element([&](T &x, int j) { x = j < length ? __ldcg(&tile(row(), j)) : T{}; });
    }

    __device__ void store(const Strided<T> &tile, bool lower_only = false)
    {
        const int length = row_length(tile, lower_only);
        each_element([&](const T &x, int j) {
            if (j < length)
                tile(row(), j) = x;
        });
    }

    __device__ void put(Buffer &buffer, bool conjugate = false)
    {
        each_element([&](const T &x, int j) { buffer[row() + j * LD] = conj_if(conjugate, x); });
    }

    // Subtracts P Q^T, or P Q^H, from factors of at most 32 rows. await(l) is called before their
    // tiles at column l are loaded, which overlaps with the product of the tiles before.
    //
    // In one long sum, small terms are lost beside large early ones that cancel in the end. With
    // IN_PARTS, the sum so far is subtracted and restarted every few tiles.
    template <bool IN_PARTS = false, class Await>
    __device__ void subtract(const Strided<T> &P, const Strided<T> &Q, bool conjugate,
                             Shared &shared, Await await)
    {
        if (P.n == 0)
            return;
        Product product = {};
        HeldTile p = {}, q = {};
#pragma unroll 1
        for (int64_t l = 0; l < P.n + TILE_SIDE; l += TILE_SIDE) {
            if (l < P.n) {
                await(l);
                p.load(P.tile(0, l));
                q.load(Q.tile(0, l));
            }
            if (l > 0)
                multiply(shared, product);
            __syncthreads();
            if (IN_PARTS && l > 0 && l < P.n && ends_part(int(l) / TILE_SIDE)) {
                subtract(product, shared);
                product = {};
                __syncthreads();
            }
            if (l < P.n) {
                p.put(shared.p);
                q.put(shared.q, conjugate);
                __syncthreads();
            }
        }
        subtract(product, shared);
    }

    // Subtracts P Q^T, or P Q^H, for two tiles that are at hand.
    __device__ void subtract(HeldTile &P, HeldTile &Q, Shared &shared, bool conjugate = false)
    {
        Product product = {};
        __syncthreads();
        P.put(shared.p);
        Q.put(shared.q, conjugate);
        __syncthreads();
        multiply(shared, product);
        __syncthreads();
        subtract(product, shared);
    }

    // Subtracts x times factor(c) from each of the row's columns c after j.
    template <class Factor>
    __device__ void eliminate(int j, T x, Factor factor)
    {
#pragma unroll
        for (int s = 0; s < SLOTS; s++)
            if (s > j / LANES || (s == j / LANES && column(s) > j))
                a[s] = multiply_add(-x, factor(column(s)), a[s]);
    }

    // Replaces the tile B by X, where X L^T = B for the lower triangle L of order n. finish(x, j)
    // divides by L(j, j). This is plain substitution: no inverse of L is formed. Without
    // FINISHES, the tile keeps the numerators.
    template <bool FINISHES = true, class Finish>
    __device__ void solve(const Buffer &L, int n, Finish finish)
    {
        const int first_lane = int(threadIdx.x) % WARP / LANES * LANES;
#pragma unroll
        for (int j = 0; j < TILE_SIDE; j++) {
            if (j == TILE_SIDE / 2 && n <= j)
                break;
            const T x = finish(shuffle(a[j / LANES], first_lane + j % LANES), j);
            if (FINISHES && column(j / LANES) == j)
                a[j / LANES] = x;
            eliminate(j, x, [&](int c) { return L[c + j * LD]; });
        }
    }

    // Factors the lower triangle, of order n, and returns potrf's info. Each column goes to all
    // threads through shared memory. The diagonal gets its exact roots at the end, where no step
    // waits for them. Where n is often small, it pays if it STOPS there, and a warp after its 8
    // rows.
    template <bool STOPS = false>
    __device__ int cholesky(int n, Buffer &columns)
    {
        int info = 0;
        decltype(real(T{})) own_pivot = 0;
#pragma unroll
        for (int j = 0; j < TILE_SIDE; j++) {
            if (STOPS && j == n)
                break;
            T &element = a[j / LANES], *current = columns + j * LD;
            const bool has_column = column(j / LANES) == j;
            if (has_column)
                current[row()] = element;
            __syncthreads();
            const auto pivot = real(current[j]);
            if (const int top = row() / 8 * 8; STOPS && (top >= n || top + 8 <= j)) {
                info = info || pivot > 0 ? info : j + 1;
                continue;
            }
            const auto scale = rsqrt(pivot);
            const T x = current[row()] * scale;
            eliminate(j, x, [&](int c) { return conj(current[c]) * scale; });
            element = has_column ? x : element;
            own_pivot = row() == j ? pivot : own_pivot;
            info = info || pivot > 0 ? info : j + 1;
        }
        const T root = from_real<T>(sqrt(own_pivot));
        each_element([&](T &x, int j) { x = j == row() ? root : x; });
        return info <= n ? info : 0;
    }

  private:
    __device__ static bool ends_part(int tiles)
    {
        return tiles == 1 || tiles == 4 || tiles % 16 == 12;
    }

    // The first of the warp's columns in a Product.
    __device__ static int warp_left()
    {
        return int(threadIdx.x) / WARP * Product::LANE_COLS * 4;
    }

    __device__ static void multiply(const Shared &shared, Product &product)
    {
#pragma unroll
        for (int k = 0; k < TILE_SIDE; k += 4)
            product.add_four(
                [&](int i, int l) { return shared.p[i + (k + l) * LD]; },
                [&](int j, int l) { return shared.q[warp_left() + j + (k + l) * LD]; });
    }

    __device__ void subtract(const Product &product, Shared &shared)
    {
#pragma unroll
        for (int c = 0; c < Product::LANE_COLS; c++)
#pragma unroll
            for (int r = 0; r < Product::LANE_ROWS; r++)
                shared.p[Product::row(r) + (warp_left() + Product::col(c)) * LD] =
                    product.sums[c][r];
        __syncthreads();
        each_element([&](T &x, int j) { x = x - shared.p[row() + j * LD]; });
    }

    __device__ static int row_length(const Strided<T> &tile, bool lower_only)
    {
        return row() >= int(tile.m) ? 0 : min(int(tile.n), lower_only ? row() + 1 : TILE_SIDE);
    }
};

// Counts of finished tiles have a cache line each, so that those who wait for one do not delay the
// rest.
constexpr int COUNT_SPACING = 32;

// Numbers the blocks in the order in which they start. One that waits only for lower numbers waits
// for blocks that are running, so the grid need not fit on the card.
__device__ inline unsigned starting_order(int *started)
{
    __shared__ unsigned order;
    if (threadIdx.x == 0)
        order = unsigned(atomicAdd(started, 1));
    __syncthreads();
    return order;
}

// Waits until both counts have passed k, and returns the lower. Two calls need a barrier between
// them.
__device__ inline int await_counts(const int *one, const int *other, int k, bool is_urgent)
{
    __shared__ int finished;
    if (threadIdx.x < WARP) {
        const int *count = threadIdx.x % 2 ? one : other;
        int seen = load_acquire(count);
        for (; !__all_sync(ALL_LANES, seen > k); seen = load_acquire(count))
            if (!is_urgent)
                __nanosleep(500);
        seen = min(seen, shuffle_xor(seen, 1));
        if (threadIdx.x == 0)
            finished = seen;
    }
    __syncthreads();
    return finished;
}
