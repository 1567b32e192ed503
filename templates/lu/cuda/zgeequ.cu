// For an ordinary matrix, all kernels but the scan read a flag and return. So what counts is that
// there are few launches, and not how fast an extreme matrix is scaled.
// @precisions normal z -> s d c
#include "lu/zgeequ.h"

#include "cuda/elements.cuh"

namespace
{

constexpr int THREADS = 512, SMALL_THREADS = 256, SMALL_ORDER = 64;
// A thread scans this many neighbours in a row, which fill a sector of a row-major source.
constexpr int RUN = sizeof(magmaDoubleComplex) == 4 ? 8 : 4;

struct Scan {
    mb_zgeequ e;
    mb_zmatrix source;
    bool is_row_major;

    // A run in row i of member k. Returns whether it has set the flag.
    __device__ bool operator()(int64_t i, int64_t run, int64_t k) const
    {
        const int64_t n = e.A.n, left = run * RUN, down = is_row_major ? source.ld : 1,
                      across = is_row_major ? 1 : source.ld;
        const magmaDoubleComplex *from = mb_zmatrix_member(source, k);
        magmaDoubleComplex *to = mb_zmatrix_member(e.A, k), a[RUN];
#pragma unroll
        for (int c = 0; c < RUN; c++)
            a[c] = left + c < n ? from[i * down + (left + c) * across] : MAGMA_Z_ZERO;
        bool found = false;
#pragma unroll
        for (int c = 0; c < RUN; c++) {
            if (left + c < n && to != from)
                to[i + (left + c) * e.A.ld] = a[c];
            found |= mb_zgeequ_may_be_extreme(e.uplo, a[c], i, left + c, from, source.ld + 1);
        }
        if (found)
            mb_integers_member(e.integers, k)[MB_GEEQU_MAY_BE_EXTREME] = 1;
        return found;
    }
};

// The whole members that a block takes, of which the last block may have fewer.
struct Members {
    const int64_t first;
    const int count;

    __device__ Members(const mb_zgeequ &e, int most)
        : first(int64_t(blockIdx.x) * most), count(int(mb_min(most, e.A.stack.count - first)))
    {
    }

    // Calls visit(item, k) for this thread's share of so many items in each member k.
    template <class Visit>
    __device__ void each(int items, Visit visit) const
    {
        for (int item = int(threadIdx.x); item < count * items; item += int(blockDim.x))
            visit(item % items, first + item / items);
    }

    __device__ void equilibrate(const mb_zgeequ &e, int64_t *gains) const
    {
        for (int step = 0; step < MB_GEEQU_STEPS; step++) {
            each(int(e.A.n), [&](int i, int64_t k) {
                mb_zgeequ_step(step, mb_zgeequ_member_of(&e, k), i, gains + k * e.A.n);
            });
            __syncthreads();
        }
    }
};

// `runs` has the shape of A, with a column for each run.
__global__ void zgeequ_scan_kernel(const Scan scan, mb_zmatrix runs)
{
    await_inputs();
    each_element(MagmaFull, runs, scan);
}

__global__ __launch_bounds__(THREADS) void zgeequ_matrix_kernel(const mb_zgeequ e, int64_t *gains)
{
    await_inputs();
    if (mb_integers_member(e.integers, blockIdx.x)[MB_GEEQU_MAY_BE_EXTREME])
        Members(e, 1).equilibrate(e, gains);
}

__global__ __launch_bounds__(SMALL_THREADS) void zgeequ_small_kernel(const Scan scan, int most,
                                                                     int64_t *gains)
{
    const Members members(scan.e, most);
    const int n = int(scan.e.A.n);
    await_inputs();
    members.each(MB_GEEQU_EXPONENTS + 2 * n,
                 [&](int i, int64_t k) { mb_integers_member(scan.e.integers, k)[i] = 0; });
    __syncthreads();
    bool found = false;
    members.each(n * int(mb_ceildiv(n, RUN)),
                 [&](int item, int64_t k) { found |= scan(item % n, item / n, k); });
    if (__syncthreads_or(found))
        members.equilibrate(scan.e, gains);
}

// A thread takes a column.
__global__ void zgeequ_sides_kernel(mb_zgeequ e, mb_zgeequ_sides sides, bool is_solved)
{
    const int64_t columns = sides.B.n;
    await_inputs();
    for (int64_t item = grid_thread(); item < columns * e.A.stack.count; item += grid_threads())
        mb_zgeequ_side(&e, &sides, is_solved, item % columns, item / columns);
}

// A small member takes a warp, and any other a block. A thread takes a column, and then a row.
__global__ __launch_bounds__(THREADS) void zgeequ_factors_kernel(mb_zgeequ e, mb_zgeequ_sides sides,
                                                                 mb_integers pivots)
{
    const int64_t k = int64_t(blockIdx.x) * blockDim.y + threadIdx.y;
    await_inputs();
    if (k >= e.A.stack.count || !mb_integers_member(e.integers, k)[MB_GEEQU_IS_SCALED])
        return;
    const mb_zgeequ_member m = mb_zgeequ_member_of(&e, k);
    const auto wait = [] { blockDim.x == WARP ? __syncwarp() : __syncthreads(); };
    for (int64_t j = threadIdx.x; j < sides.B.n; j += blockDim.x)
        mb_zgeequ_side(&e, &sides, true, j, k);
    wait();
    if (threadIdx.x == 0)
        mb_zgeequ_swap_rows(m, mb_integers_member(pivots, k));
    wait();
    for (int64_t i = threadIdx.x; i < e.A.n; i += blockDim.x)
        mb_zgeequ_restore_row(m, i);
}

} // namespace

void mb_zgeequ_scan_cuda(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                         bool is_row_major)
{
    const mb_zmatrix runs = mb_zmatrix_columns(e->A, 0, mb_ceildiv(e->A.n, RUN));
    launch(zgeequ_scan_kernel, element_grid(runs), call, Scan{*e, *source, is_row_major}, runs);
}

void mb_zgeequ_matrix_cuda(mb_call *call, const mb_zgeequ *e)
{
    MB_SCOPE(call);
    const int64_t count = e->A.stack.count;
    launch(zgeequ_matrix_kernel, {unsigned(count), THREADS}, call, *e,
           scratch<int64_t>(call, count * e->A.n));
}

bool mb_zgeequ_small_cuda(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                          bool is_row_major)
{
    const int64_t n = e->A.n, count = e->A.stack.count;
    if (n > SMALL_ORDER)
        return false;
    MB_SCOPE(call);
    const int64_t most = mb_max(1, SMALL_THREADS / (n * mb_ceildiv(n, RUN)));
    launch(zgeequ_small_kernel, {unsigned(mb_ceildiv(count, most)), SMALL_THREADS}, call,
           Scan{*e, *source, is_row_major}, int(most), scratch<int64_t>(call, count * n));
    return true;
}

void mb_zgeequ_sides_cuda(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                          bool is_solved)
{
    launch(zgeequ_sides_kernel, flat_grid(sides->B.n * e->A.stack.count), call, *e, *sides,
           is_solved);
}

void mb_zgeequ_factors_cuda(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                            mb_integers pivots)
{
    const unsigned threads = mb_max(e->A.n, sides->B.n) <= SMALL_ORDER ? WARP : THREADS,
                   members = THREADS / threads;
    launch(zgeequ_factors_kernel,
           {unsigned(mb_ceildiv(e->A.stack.count, members)), dim3(threads, members)}, call, *e,
           *sides, pivots);
}
