// Up to a warp keeps a small member in shared memory, and updates all of it after each pivot. A
// lane has whole rows. Groups that share a warp take a step for every column, even the second of a
// block, so that all reach the same shuffles.
// @precisions normal z -> s d c
#include "ldl/zldl_pivot.h"

#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int LARGEST_ORDER = 64;

struct Member {
    const mb_zldl &f;
    const int n, lane, lanes;
    T *const elements;

    __device__ T &operator()(int i, int j) const
    {
        return elements[i + j * (n | 1)];
    }
    __device__ T at(int i, int j) const
    {
        return conj_if(f.hermitian && i < j, (*this)(max(i, j), min(i, j)));
    }
    __device__ T diagonal(int i) const
    {
        return mb_zldl_diagonal(f.hermitian, (*this)(i, i));
    }

    // The row from k on of column j's largest element beside the diagonal, or j for none.
    __device__ int search(int k, int j) const
    {
        const auto larger = [](uint64_t a, uint64_t b) { return a > b ? a : b; };
        uint64_t key = 0;
        for (int i = k + lane; i < n; i += lanes)
            key = larger(key, i == j ? 0 : mb_zldl_key(f.uplo, at(i, j), i));
        key = combine_lanes<true>(lanes, key, larger);
        return key ? mb_zldl_row_of(f.uplo, key) : j;
    }

    // Rows and columns p < q, from k on.
    __device__ void swap(int k, int p, int q) const
    {
        for (int i = k + lane; i < n; i += lanes) {
            if (i == q) {
                (*this)(q, p) = at(p, q);
                continue;
            }
            T &a = (*this)(max(i, p), min(i, p)),
              &b = i == p ? (*this)(q, q) : (*this)(max(i, q), min(i, q));
            const bool conjugate = f.hermitian && i > p && i < q;
            const T kept = conj_if(conjugate, a);
            a = conj_if(conjugate, b);
            b = kept;
        }
    }

    // Calls use(i, l) with the elements of L in each of the lane's rows below the block at k.
    template <class Use>
    __device__ void each_row(int k, int order, Use use) const
    {
        if (order == 1) {
            const mb_zdivisor d = mb_zdivisor_of_pivot(diagonal(k));
            for (int i = k + 1 + lane; i < n; i += lanes) {
                const T l[2] = {mb_zdivisor_apply((*this)(i, k), d), T{}};
                use(i, l);
            }
        } else if (order == 2) {
            const mb_zldl_block d =
                mb_zldl_block_of(diagonal(k), at(k + 1, k), at(k, k + 1), diagonal(k + 1));
            for (int i = k + 2 + lane; i < n; i += lanes) {
                T l[2] = {(*this)(i, k), (*this)(i, k + 1)};
                mb_zldl_divide(&d, l);
                use(i, l);
            }
        }
    }

    __device__ void eliminate(int k, int order) const
    {
        each_row(k, order, [&](int i, const T *l) {
            for (int j = k + order; j <= i; j++) {
                const T sum = multiply_add(-l[0], at(k, j), (*this)(i, j));
                (*this)(i, j) = order == 2 ? multiply_add(-l[1], at(k + 1, j), sum) : sum;
            }
        });
        __syncwarp();
        each_row(k, order, [&](int i, const T *l) {
            (*this)(i, k) = l[0];
            if (order == 2)
                (*this)(i, k + 1) = l[1];
        });
    }
};

__global__ void zhetrf_small_kernel(const __grid_constant__ mb_zldl f, magma_int_t *info,
                                    ThreadGroups groups)
{
    const ThreadGroup group(groups);
    const int n = int(f.A.n);
    const Member a = {f, n, group.thread, group.size,
                      dynamic_shared<T>() + group.place * (n | 1) * n};
    await_inputs();
    const mb_zmatrix A = mb_zmatrix_alone(f.A, group.index);
    for (int j = 0; j < n; j++)
        for (int i = j + a.lane; i < n; i += a.lanes)
            copy_async(&a(i, j), mb_zldl_at(f.uplo, &A, i, j), group.exists);
    commit_copies();
    await_copies<0>();
    for (int k = 0, order = 0; k < n; k++) {
        __syncwarp();
        const int p = a.search(k, k), q = a.search(k, p);
        const T d = a.diagonal(k), b = a.at(p, k);
        const mb_zldl_choice choice = p == k || mb_zldl_is_large(d, b)
                                          ? MB_LDL_FIRST
                                          : mb_zldl_choose(d, b, a.diagonal(p), a.at(q, p));
        const int to = choice == MB_LDL_FIRST ? k : p;
        order = order == 2 ? 0 : choice == MB_LDL_BOTH ? 2 : 1;
        __syncwarp();
        if (order > 0 && to > k + order - 1)
            a.swap(k, k + order - 1, to);
        __syncwarp();
        if (order > 0 && a.lane == 0 && group.exists)
            mb_zldl_record(&f, group.index, k, order, to, a.diagonal(k), info);
        a.eliminate(k, order);
    }
    __syncwarp();
    for (int j = 0; j < n && group.exists; j++)
        for (int i = j + a.lane; i < n; i += a.lanes)
            *mb_zldl_at(f.uplo, &A, i, j) = i == j ? a.diagonal(j) : a(i, j);
}

} // namespace

bool mb_zhetrf_small_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    const int64_t n = f->A.n;
    const ThreadGroups groups(mb_min(n, WARP), f->A.stack.count);
    Grid grid = groups.grid(sizeof(T) * (n | 1) * n * groups.in_block());
    grid.most_shared_bytes = device_of(call)->shared_bytes;
    if (n > LARGEST_ORDER || grid.shared_bytes > grid.most_shared_bytes)
        return false;
    launch(zhetrf_small_kernel, grid, call, *f, info, groups);
    return true;
}
