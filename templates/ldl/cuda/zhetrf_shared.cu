// A warp keeps a member in shared memory, and updates all of it after each pivot. A lane has whole
// rows.
// @precisions normal z -> s d c
#include "ldl/cuda/zhetrf.cuh"

namespace
{

constexpr int LARGEST_ORDER = 2 * WARP;

// The triangle is packed by rows.
__host__ __device__ constexpr int row_start(int i)
{
    return i * (i + 1) / 2;
}

struct Member {
    const mb_zldl &f;
    const int n, lane;
    T *const elements;

    __device__ T &operator()(int i, int j) const
    {
        return elements[row_start(i) + j];
    }
    __device__ T at(int i, int j) const
    {
        return conj_if(f.hermitian && i < j, (*this)(max(i, j), min(i, j)));
    }
    __device__ T diagonal(int i) const
    {
        return mb_zldl_diagonal(f.hermitian, (*this)(i, i));
    }

    __device__ magma_zreal_t make_room() const
    {
        for (int i = lane; i < n; i += WARP)
            (*this)(i, i) = diagonal(i);
        __syncwarp();
        const mb_zvector all = {elements, row_start(n), 1, f.A.stack};
        const magma_zreal_t scale =
            mb_zldl_scale(joined_sizes(WARP, mb_zheadroom_measure(all, lane, WARP)), n);
        if (scale != 1)
            mb_zheadroom_multiply(all, scale, lane, WARP);
        return scale;
    }

    // The row from k on of column j's largest element beside the diagonal, or j for none.
    __device__ int search(int k, int j) const
    {
        const auto larger = [](uint64_t a, uint64_t b) { return a > b ? a : b; };
        uint64_t key = 0;
        for (int i = k + lane; i < n; i += WARP)
            key = larger(key, i == j ? 0 : mb_zldl_key(f.uplo, at(i, j), i));
        key = largest_key(key);
        return key ? mb_zldl_row_of(f.uplo, key) : j;
    }

    // Rows and columns p < q, from k on.
    __device__ void swap(int k, int p, int q) const
    {
        for (int i = k + lane; i < n; i += WARP) {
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

    // Of a block of order 1, only the determinant is set.
    __device__ mb_zldl_block block_at(int k, int order) const
    {
        if (order == 2)
            return mb_zldl_block_of(diagonal(k), at(k + 1, k), at(k, k + 1), diagonal(k + 1));
        mb_zldl_block d = {};
        d.determinant = mb_zdivisor_of_pivot(diagonal(k));
        return d;
    }

    // Row i's elements of L, for the block d at k.
    __device__ void divide(const mb_zldl_block &d, int k, int order, int i, T (&l)[2]) const
    {
        l[0] = (*this)(i, k);
        if (order == 1) {
            l[0] = mb_zdivisor_apply(l[0], d.determinant);
        } else {
            l[1] = (*this)(i, k + 1);
            mb_zldl_divide(&d, l);
        }
    }

    // A batch's loads all come before its stores, which they could not pass.
    __device__ void update(int k, int order, int i, const T (&l)[2]) const
    {
        constexpr int BATCH = 4;
        for (int first = k + order; first <= i; first += BATCH) {
            T sums[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                const int j = min(first + b, i);
                const T *const w = &(*this)(j, k);
                sums[b] = multiply_add(-l[0], conj_if(f.hermitian, w[0]), (*this)(i, j));
                if (order == 2)
                    sums[b] = multiply_add(-l[1], conj_if(f.hermitian, w[1]), sums[b]);
            }
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (first + b <= i)
                    (*this)(i, first + b) = sums[b];
        }
    }

    // The last rows are taken first, so that no later one needs their old elements.
    __device__ void eliminate(int k, int order, magma_zreal_t scale) const
    {
        const mb_zldl_block d = block_at(k, order);
        for (int end = n; end > k + 1; end -= WARP) {
            const int i = end - 1 - lane;
            const bool has_row = i >= k + order;
            T l[2] = {};
            if (has_row) {
                divide(d, k, order, i, l);
                update(k, order, i, l);
            }
            __syncwarp();
            if (has_row)
                (*this)(i, k) = l[0];
            if (has_row && order == 2)
                (*this)(i, k + 1) = l[1];
        }
        __syncwarp();
        if (scale != 1 && lane < 2 * order - 1) {
            T &d = (*this)(k + (lane + 1) / 2, k + lane / 2);
            d = mb_zldl_unscaled(d, scale);
        }
    }
};

__global__ __launch_bounds__(WARP) void zhetrf_shared_kernel(const __grid_constant__ mb_zldl f,
                                                             magma_int_t *info)
{
    const int n = int(f.A.n);
    const Member a = {f, n, int(threadIdx.x), dynamic_shared<T>()};
    await_inputs();
    const mb_zmatrix A = mb_zmatrix_alone(f.A, blockIdx.x);
    for (int j = 0; j < n; j++)
        for (int i = j + a.lane; i < n; i += WARP)
            copy_async(&a(i, j), mb_zldl_at(f.uplo, &A, i, j), true);
    commit_copies();
    await_copies<0>();
    __syncwarp();
    const magma_zreal_t scale = a.make_room();
    for (int k = 0, order = 0; k < n; k += order) {
        __syncwarp();
        const int p = a.search(k, k);
        const T d = a.diagonal(k), b = a.at(p, k);
        const mb_zldl_choice choice =
            p == k || mb_zldl_is_large(d, b)
                ? MB_LDL_FIRST
                : mb_zldl_choose(d, b, a.diagonal(p), a.at(a.search(k, p), p));
        const int to = choice == MB_LDL_FIRST ? k : p;
        order = choice == MB_LDL_BOTH ? 2 : 1;
        __syncwarp();
        if (to > k + order - 1)
            a.swap(k, k + order - 1, to);
        __syncwarp();
        if (a.lane == 0)
            mb_zldl_record(&f, blockIdx.x, k, order, to, a.diagonal(k + order - 1), info);
        a.eliminate(k, order, scale);
    }
    __syncwarp();
    for (int j = 0; j < n; j++)
        for (int i = j + a.lane; i < n; i += WARP)
            *mb_zldl_at(f.uplo, &A, i, j) = i == j ? a.diagonal(j) : a(i, j);
}

} // namespace

bool mb_zhetrf_shared_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    if (f->A.n > LARGEST_ORDER)
        return false;
    launch(zhetrf_shared_kernel,
           {unsigned(f->A.stack.count), WARP, sizeof(T) * row_start(int(f->A.n))}, call, *f, info);
    return true;
}
