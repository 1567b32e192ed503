// Symmetric and Hermitian products, for either triangle.
// @precisions normal z -> s d c dz sc
#include "matvec/zmatvec.h"

#include "cuda/sweep.cuh"

namespace
{

using A = magma_zmatrix_t;
using T = magmaDoubleComplex;

__device__ inline T diagonal_term(const Matrix<A> &a, bool hermitian, Input<T> x, int64_t i)
{
    return multiply_add(real_if(hermitian, a.data[i + i * a.ld]), x[i], T{});
}

constexpr int DIRECT_ROWS = 8, DIRECT_THREADS = 512, DIRECT_SPAN = DIRECT_THREADS / DIRECT_ROWS;
constexpr int DIRECT_BLOCKS_PER_SM = 2;

// The sum of line[j * stride] x[j] over every DIRECT_SPAN-th j from `j` up to `end`.
__device__ inline T direct_dot(const A *line, int64_t stride, bool conjugate, Input<T> x, int j,
                               int end)
{
    constexpr int BATCH = 64 / sizeof(T) > 8 ? 8 : 64 / sizeof(T);
    T sum = {};
    const A *a_j = line + j * stride;
    const T *x_j = x.data + j * x.inc;
    for (; j < end; j += BATCH * DIRECT_SPAN) {
        A as[BATCH];
        T xs[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++, a_j += DIRECT_SPAN * stride, x_j += DIRECT_SPAN * x.inc) {
            as[b] = j + b * DIRECT_SPAN < end ? *a_j : A{};
            xs[b] = j + b * DIRECT_SPAN < end ? *x_j : T{};
        }
#pragma unroll
        for (int b = 0; b < BATCH; b++)
            sum = multiply_add(conj_if(conjugate, as[b]), xs[b], sum);
    }
    return sum;
}

// For small matrices, where a second launch costs more than reading A twice from L2. A block
// computes DIRECT_ROWS elements of y whole. The stored part of their rows is read with neighbouring
// threads on neighbouring rows, and the mirrored part with neighbouring threads down a column.
__global__ __launch_bounds__(DIRECT_THREADS, DIRECT_BLOCKS_PER_SM) void zsymv_direct_kernel(
    Matrix<A> a, bool hermitian, Input<T> x, Update<T> update)
{
    constexpr int WARPS = DIRECT_THREADS / WARP;
    __shared__ T along_rows[WARPS][DIRECT_ROWS], down_columns[WARPS];
    const int n = int(a.n), first = int(blockIdx.x) * DIRECT_ROWS, thread = int(threadIdx.x);
    const int row = first + thread % DIRECT_ROWS, column = first + thread / DIRECT_SPAN;
    // One side of the diagonal of line i, of which the thread takes every DIRECT_SPAN-th element.
    const auto side = [&](bool before, int i, int offset, int64_t line_step, int64_t stride,
                          bool conjugate) {
        const int after = first + offset + (first + offset <= i ? DIRECT_SPAN : 0);
        const int end = i >= n ? 0 : before ? i : n;
        return direct_dot(a.data + i * line_step, stride, conjugate, x, before ? offset : after,
                          end);
    };
    await_inputs();

    T row_sum = {};
    if (thread < DIRECT_ROWS && row < n)
        row_sum = diagonal_term(a, hermitian, x, row);
    row_sum = row_sum + side(a.uplo == MagmaLower, row, thread / DIRECT_ROWS, 1, a.ld, false);
    T column_sum = side(a.uplo == MagmaUpper, column, thread % DIRECT_SPAN, a.ld, 1, hermitian);
    row_sum = sum_lanes<DIRECT_ROWS>(row_sum);
    column_sum = sum_lanes(column_sum);
    if (thread % WARP < DIRECT_ROWS)
        along_rows[thread / WARP][thread % WARP] = row_sum;
    if (thread % WARP == 0)
        down_columns[thread / WARP] = column_sum;
    __syncthreads();

    if (thread < DIRECT_ROWS && row < n) {
        T sum = {};
        for (const auto &warp_sums : along_rows)
            sum = sum + warp_sums[thread];
        for (int w = 0; w < DIRECT_SPAN / WARP; w++)
            sum = sum + down_columns[thread * (DIRECT_SPAN / WARP) + w];
        update(row, sum);
    }
}

constexpr int FINISH_SLICES = 8;

// Element i of A x is the sums along row i and down column i of the triangle, plus the diagonal's
// term. Each of the three has warps of its own, so that they wait for memory together.
__global__ __launch_bounds__(WARP *FINISH_SLICES) void zsymv_finish_kernel(const Sweep<A, T> s,
                                                                           Update<T> update)
{
    constexpr int COL_SLICES = FINISH_SLICES / 2, ROW_SLICES = FINISH_SLICES - COL_SLICES - 1;
    const int64_t i = int64_t(blockIdx.x) * WARP + threadIdx.x;
    const int slice = int(threadIdx.y);
    if (i < s.a.n && slice == 0)
        prefetch_to_l2(s.a.data + i + i * s.a.ld);
    await_inputs();
    T sum = {};
    if (i < s.a.n && slice == 0)
        sum = diagonal_term(s.a, s.u.conjugate, s.x, i);
    else if (i < s.a.n && slice <= ROW_SLICES)
        sum = add_row_parts(s.bands, s.row_parts, i, slice - 1, ROW_SLICES);
    else if (i < s.a.n)
        sum = conj_if(s.u.conjugate,
                      add_col_parts(s.bands, s.col_parts, i, slice - 1 - ROW_SLICES, COL_SLICES));
    sum = add_slices(sum);
    if (i < s.a.n && slice == 0)
        update(i, sum);
}

void run_direct(mb_call *call, const Sweep<A, T> &s, const Update<T> &update)
{
    const Grid grid = {unsigned(mb_ceildiv(s.a.n, DIRECT_ROWS)), DIRECT_THREADS};
    launch(zsymv_direct_kernel, grid, call, s.a, s.u.conjugate, s.x, update);
}

template <class Tile>
void run_sweep(mb_call *call, Sweep<A, T> s, const Update<T> &update, T *work)
{
    plan_sweep<Tile>(s, device_of(call));
    // The workspace bound limits the blocks of a small matrix.
    const int64_t room = mb_zsymv_lwork(s.a.n, s.a.n) - s.bands.col_parts();
    const int64_t most_blocks = room / s.bands.height - s.bands.count + 1;
    if (most_blocks < 1)
        return run_direct(call, s, update);
    if (most_blocks < s.bands.blocks)
        s.bands.deal(most_blocks);

    MB_SCOPE(call);
    launch_sweep<Tile>(s, work ? work : scratch<T>(call, s.bands.parts()), call);
    launch(zsymv_finish_kernel, finish_grid(s.a.n, FINISH_SLICES), call, s, update);
}

} // namespace

// The direct kernel wins while all its blocks run at once and the triangle is small beside L2.
int64_t mb_zsymv_direct_limit(int device)
{
    const mb_device *card = mb_cuda_device(device);
    const double elements = 1024.0 * mb_tuned(MB_SYMV_DIRECT_KB, card->arch) / sizeof(A);
    return mb_min(int64_t(sqrt(2 * elements)),
                  int64_t(card->multiprocessors) * DIRECT_BLOCKS_PER_SM * DIRECT_ROWS);
}

void mb_zsymv_cuda(mb_call *call, const mb_zsymv_args *args)
{
    Sweep<A, T> s = {};
    s.a = matrix_of(args->A, args->uplo);
    s.x = input_of(args->x, false);
    s.u = input_of(args->x, args->hermitian);
    const Update<T> update = update_of(args->alpha, args->beta, args->y, args->y, false);
    if (s.a.n <= mb_zsymv_direct_limit(call->queue->device))
        run_direct(call, s, update);
    else if (packets_fit(s.a))
        run_sweep<SweepTile<A, T, true>>(call, s, update, args->work);
    else
        run_sweep<SweepTile<A, T, false>>(call, s, update, args->work);
}
