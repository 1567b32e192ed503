// @precisions only z -> dz sc
#include "matvec/zgemm.h"

#include "cuda/strips.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;

template <bool TRANSPOSED, int DOWN, int ACROSS>
using Few = StripShape<magma_zmatrix_t, T, TRANSPOSED, MB_FEW_COLUMNS, 1, DOWN, ACROSS, 1>;

Input<T> columns_of_b(const mb_zgemm_args *a)
{
    return {a->B.data, mb_zgemm_inc(a), mb_zgemm_step(a), mb_conjugates(a->transb)};
}

Update<T> columns_of_c(const mb_zgemm_args *a)
{
    return {a->alpha, a->beta, a->C.data, a->C.data, 1, 1, a->C.ld, false};
}

// In both kernels, neighbouring threads take neighbouring rows of the real form.
__global__ void zgemm_split_kernel(int64_t k, int64_t n, Input<T> b, magma_zreal_t *form,
                                   int64_t ld)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < k; i += grid_threads()) {
            const T element = b.at(i, j);
            form[i + 2 * j * ld] = element.x;
            form[i + (2 * j + 1) * ld] = element.y;
        }
}

__global__ void zgemm_merge_kernel(int64_t m, int64_t n, const magma_zreal_t *form, int64_t ld,
                                   Update<T> update)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < m; i += grid_threads())
            update(i, form ? T{form[i + 2 * j * ld], form[i + (2 * j + 1) * ld]} : T{}, j);
}

constexpr int SMALL_THREADS = 256, LANE_ROWS = 2, COLUMNS = 4;

// A block takes a tile of C. Its warps take turns at the terms.
__global__ __launch_bounds__(SMALL_THREADS) void zgemm_small_kernel(int m, int n, int k,
                                                                    Input<magma_zreal_t> a,
                                                                    Input<T> b, Update<T> update)
{
    const int top = int(blockIdx.x) * LANE_ROWS * WARP + int(threadIdx.x) % WARP,
              left = int(blockIdx.y) * COLUMNS;
    T sums[LANE_ROWS * COLUMNS] = {};
    await_inputs();
#pragma unroll 8
    for (int l = int(threadIdx.x) / WARP; l < k; l += SMALL_THREADS / WARP)
#pragma unroll
        for (int s = 0; s < LANE_ROWS * COLUMNS; s++)
            sums[s] = multiply_add(a.at(min(top + s % LANE_ROWS * WARP, m - 1), l),
                                   b.at(l, min(left + s / LANE_ROWS, n - 1)), sums[s]);
    sum_threads<SMALL_THREADS>(sums, WARP, SMALL_THREADS);
#pragma unroll
    for (int s = 0; s < LANE_ROWS * COLUMNS; s++)
        if (const int i = top + s % LANE_ROWS * WARP, j = left + s / LANE_ROWS;
            threadIdx.x < WARP && i < m && j < n)
            update(i, sums[s], j);
}

} // namespace

void mb_zgemm_split_cuda(mb_call *call, const mb_zgemm_args *a, mb_dmatrix form)
{
    launch(zgemm_split_kernel, matrix_grid(form.m, a->C.n), call, form.m, a->C.n, columns_of_b(a),
           form.data, form.ld);
}

void mb_zgemm_merge_cuda(mb_call *call, const mb_zgemm_args *a, mb_dmatrix form)
{
    launch(zgemm_merge_kernel, matrix_grid(a->C.m, a->C.n), call, a->C.m, a->C.n, form.data,
           form.ld, columns_of_c(a));
}

// For few columns, the real product is also one read of A, and on the tensor cores. It only loses
// where its three launches count.
bool mb_zgemm_few_cuda(mb_call *call, const mb_zgemm_args *a)
{
    const int arch = mb_call_arch(call);
    const bool transposed = mb_transposes(a->transa),
               is_small = mb_strips_are_small(a->A.m, a->A.n, transposed, arch);
    if (a->C.n > MB_FEW_COLUMNS ||
        (!is_small && a->A.m * a->A.n > int64_t(1024) * mb_tuned(MB_GEMM_FEW_K, arch)))
        return false;
    Strips<magma_zmatrix_t, T> s = {};
    s.a = matrix_of(a->A);
    s.x = columns_of_b(a);
    s.update = columns_of_c(a);
    s.vectors = int(a->C.n);
    // More rows for each thread take fewer steps, but longer to add up.
    if (is_small)
        (transposed ? run_strips<Few<true, 2, 4>> : run_strips<Few<false, 2, 4>>)(call, s);
    else
        (transposed ? run_strips<Few<true, 4, 4>> : run_strips<Few<false, 4, 2>>)(call, s);
    return true;
}

bool mb_zgemm_small_cuda(mb_call *call, const mb_zgemm_args *a)
{
    constexpr int MOST_TERMS = 512, TILE_ROWS = LANE_ROWS * WARP;
    const bool transposed = mb_transposes(a->transa);
    const int64_t k = transposed ? a->A.m : a->A.n, down = mb_ceildiv(a->C.m, TILE_ROWS),
                  across = mb_ceildiv(a->C.n, COLUMNS);
    // Adding up a tile's sums takes as long as many terms.
    const double work = double(down) * double(across) * double(k + 128);
    if (k > MOST_TERMS || work > 32.0 * mb_tuned(MB_GEMM_FEW_K, mb_call_arch(call)))
        return false;
    const Input<magma_zreal_t> rows = {a->A.data, transposed ? a->A.ld : 1,
                                       transposed ? 1 : a->A.ld, false};
    launch(zgemm_small_kernel, {dim3(unsigned(down), unsigned(across)), SMALL_THREADS}, call,
           int(a->C.m), int(a->C.n), int(k), rows, columns_of_b(a), columns_of_c(a));
    return true;
}
