// LU in shared memory. A block of one warp takes a matrix, and its lanes only the rows or columns
// that are left, so the time grows smoothly with the order.
// @precisions normal z -> s d c
#pragma once

#include "lu/cuda/zgetf2.cuh"

#include "blas/zheadroom.h"

namespace
{

constexpr int RUN = 4; // columns of L, and then rows of U, that are found at a time

// Its leading dimension is odd, so that rows and columns both spread over the banks. Both sides
// have room for whole runs.
struct SharedMatrix {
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
__device__ void update(const SharedMatrix &A, int line, int top, T (&x)[RUN])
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
__device__ inline Candidate<int> eliminate(const SharedMatrix &A, int j, int end, bool has_tiny_row)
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
template <class RecordPivot>
__device__ int factor_runs(const SharedMatrix &A, bool has_tiny_row, RecordPivot record_pivot)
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
                record_pivot(top + c, pivot.row + 1);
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

__host__ __device__ inline int64_t shared_lu_ld(int64_t m)
{
    return mb_roundup(m, RUN) + 1;
}

inline int64_t shared_lu_bytes(int64_t m, int64_t n)
{
    return shared_lu_ld(m) * mb_roundup(n, RUN) * int64_t(sizeof(T)) +
           n * int64_t(sizeof(magma_zreal_t));
}

// If an element is near overflow, the columns are scaled as zheadroom.h does for a larger matrix.
template <class RecordPivot, class RecordInfo>
__device__ void lu_in_shared(const mb_zmatrix &stored, magma_zreal_t shrink,
                             RecordPivot record_pivot, RecordInfo record_info)
{
    const int lane = int(threadIdx.x), ld = int(shared_lu_ld(stored.m));
    const SharedMatrix A = {dynamic_shared<T>(), int(stored.m), int(stored.n), ld};
    auto *const scales = reinterpret_cast<magma_zreal_t *>(A.data + ld * mb_roundup(A.n, RUN));
    for (int i = lane; i < ld; i += WARP)
#pragma unroll 4
        for (int j = 0; j < mb_roundup(A.n, RUN); j++)
            copy_async(&A(i, j), stored.data + i + j * stored.ld, i < A.m && j < A.n);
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
    const int first_zero = factor_runs(A, __any_sync(ALL_LANES, has_tiny_row), record_pivot);
    for (int j = lane; j < A.n && is_scaled; j += WARP)
        mb_zheadroom_multiply(A.column(j, min(j + 1, A.m)), 1 / scales[j], 0, 1);
    __syncwarp();
    for (int i = lane; i < A.m; i += WARP)
#pragma unroll 4
        for (int j = 0; j < A.n; j++)
            stored.data[i + j * stored.ld] = A(i, j);
    if (lane == 0)
        record_info(first_zero);
}

} // namespace
