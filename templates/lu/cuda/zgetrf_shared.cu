// LU for stacks whose members fit in shared memory. A warp takes a member, and its lanes only the
// rows or columns that are left, so the time grows smoothly with the order.
// @precisions normal z -> s d c
#include "lu/cuda/zgetf2.cuh"

#include "blas/zheadroom.h"
#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"

namespace
{

constexpr int RUN = 4; // columns of L, and then rows of U, that are found at a time

// Its leading dimension is odd, so that rows and columns both spread over the banks. Both sides
// have room for whole runs.
struct Matrix {
    T *data;
    int m, n, ld;

    __device__ T &operator()(int i, int j) const
    {
        return data[i + j * ld];
    }
    __device__ mb_zvector column(int j, int length) const
    {
        return {&(*this)(0, j), length, 1, {1, 0, nullptr, 0}};
    }
};

// The run at `top` in row `line` of A, or of its transpose, after the updates by all earlier runs.
// Both round alike, so that equal rows leave a zero pivot.
template <bool TRANSPOSED>
__device__ void update(const Matrix &A, int line, int top, T (&x)[RUN])
{
    const int down = TRANSPOSED ? A.ld : 1, across = TRANSPOSED ? 1 : A.ld;
    const T *own = A.data + line * down, *shared = A.data + top * across;
#pragma unroll
    for (int c = 0; c < RUN; c++)
        x[c] = own[(top + c) * across];
#pragma unroll 1
    for (int done = 0; done < top; done += RUN)
#pragma unroll
        for (int k = 0; k < RUN; k++, own += across, shared += down)
#pragma unroll
            for (int c = 0; c < RUN; c++)
                x[c] = TRANSPOSED ? multiply_add(-shared[c * across], *own, x[c])
                                  : multiply_add(-*own, shared[c * across], x[c]);
}

// One step within the run of columns that ends before `end`. Returns the pivot.
__device__ Candidate<int> eliminate(const Matrix &A, int j, int end, bool has_tiny_row)
{
    const int lane = int(threadIdx.x);
    Candidate<int> best = {};
    for (int i = j + lane; i < A.m; i += WARP)
        if (const auto own = Candidate<int>::of(A(i, j), i); own.key > best.key)
            best = own;
    const int p = shuffle(best.row, best_lane(best, lane));
    __syncwarp();
    for (int c = lane; c < A.n; c += WARP) {
        const T upper = A(j, c), lower = A(p, c);
        A(p, c) = upper;
        A(j, c) = lower;
    }
    __syncwarp();
    T u[RUN];
#pragma unroll
    for (int c = 0; c < RUN; c++)
        u[c] = j + c < end ? A(j, j + c) : T{};
    for (int i = j + 1 + lane; i < A.m; i += WARP) {
        T factor[1];
        find_multipliers({A(i, j)}, u[0], has_tiny_row | mb_zdivisor_is_extreme(u[0]), factor);
        A(i, j) = factor[0];
#pragma unroll
        for (int c = 1; c < RUN; c++)
            if (j + c < end)
                A(i, j + c) = multiply_add(-factor[0], u[c], A(i, j + c));
    }
    __syncwarp();
    return Candidate<int>::of(u[0], p);
}

// Crout's order. Returns the info.
__device__ int factor(const Matrix &A, bool has_tiny_row, magma_int_t *pivots)
{
    const int lane = int(threadIdx.x), steps = min(A.m, A.n);
    int first_zero = 0;
    for (int top = 0; top < steps; top += RUN) {
        T x[RUN];
        for (int i = top + lane; i < A.m && top > 0; i += WARP) {
            update<false>(A, i, top, x);
#pragma unroll
            for (int c = 0; c < RUN; c++)
                A(i, top + c) = x[c];
        }
        __syncwarp();
#pragma unroll
        for (int c = 0; c < RUN; c++) {
            if (top + c >= steps)
                break;
            const Candidate<int> pivot = eliminate(A, top + c, top + RUN, has_tiny_row);
            first_zero = first_zero || pivot.key << 1 ? first_zero : top + c + 1;
            if (lane == 0)
                pivots[top + c] = pivot.row + 1;
        }
        for (int j = top + RUN + lane; j < A.n; j += WARP) {
            update<true>(A, j, top, x);
#pragma unroll
            for (int r = 0; r < RUN; r++) {
#pragma unroll
                for (int k = 0; k < r; k++)
                    x[r] = multiply_add(-A(top + r, top + k), x[k], x[r]);
                A(top + r, j) = x[r];
            }
        }
        __syncwarp();
    }
    return first_zero;
}

// If an element is near overflow, the columns are scaled as zheadroom.h does for a larger matrix.
__global__ __launch_bounds__(WARP) void zgetrf_shared_kernel(mb_zmatrix all, int ld, int elements,
                                                             magma_zreal_t shrink,
                                                             mb_integers pivots, magma_int_t *info)
{
    const int lane = int(threadIdx.x);
    const Matrix A = {dynamic_shared<T>(), int(all.m), int(all.n), ld};
    auto *const scales = reinterpret_cast<magma_zreal_t *>(A.data + elements);
    await_inputs();
    T *const stored = mb_zmatrix_member(all, blockIdx.x);
    for (int i = lane; i < ld; i += WARP)
#pragma unroll 4
        for (int j = 0; j < mb_roundup(A.n, RUN); j++)
            copy_async(&A(i, j), stored + i + j * all.ld, i < A.m && j < A.n);
    commit_copies();
    await_copies<0>();
    bool has_tiny_row = false, has_large_row = false;
    for (int i = lane; i < A.m; i += WARP) {
        magma_zreal_t size = 0;
#pragma unroll 4
        for (int j = 0; j < A.n; j++)
            size += abs1(A(i, j));
        has_tiny_row |= is_tiny_row(size);
        has_large_row |= !(size <= DBL_MAX * shrink);
    }
    __syncwarp();
    const bool is_scaled = __any_sync(ALL_LANES, has_large_row);
    for (int j = lane; j < A.n && is_scaled; j += WARP) {
        scales[j] = mb_zheadroom_exact_scale(mb_zheadroom_measure(A.column(j, A.m), 0, 1), shrink);
        mb_zheadroom_multiply(A.column(j, A.m), scales[j], 0, 1);
    }
    __syncwarp();
    const int first_zero =
        factor(A, __any_sync(ALL_LANES, has_tiny_row), mb_integers_member(pivots, blockIdx.x));
    for (int j = lane; j < A.n && is_scaled; j += WARP)
        mb_zheadroom_multiply(A.column(j, min(j + 1, A.m)), 1 / scales[j], 0, 1);
    __syncwarp();
    for (int i = lane; i < A.m; i += WARP)
#pragma unroll 4
        for (int j = 0; j < A.n; j++)
            stored[i + j * all.ld] = A(i, j);
    if (lane == 0)
        info[blockIdx.x] = first_zero;
}

} // namespace

bool mb_zgetrf_shared_cuda(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    const int64_t ld = mb_roundup(A.m, RUN) + 1, elements = ld * mb_roundup(A.n, RUN),
                  bytes = elements * int64_t(sizeof(T)) + A.n * int64_t(sizeof(magma_zreal_t)),
                  most = device_of(call)->shared_bytes;
    // Panels take as long as for the next whole tile, and are faster near that.
    const int64_t order = mb_max(A.m, A.n), padding = mb_roundup(order, TILE_SIDE) - order;
    const bool saves_launches = A.n > TILE_SIDE && order <= TILE_SIDE + RUN;
    if (order > 3 * int64_t(TILE_SIDE) || padding < (sizeof(T) == 16 ? 20 : 16) || bytes > most ||
        !(saves_launches || has_many_members(call, A.stack)))
        return false;
    launch(zgetrf_shared_kernel,
           {.blocks = unsigned(A.stack.count),
            .threads = WARP,
            .shared_bytes = size_t(bytes),
            .most_shared_bytes = size_t(most)},
           call, A, int(ld), int(elements), mb_zheadroom_shrink(A.m), pivots, info);
    return true;
}
