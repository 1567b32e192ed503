// For an ordinary matrix, all but the scan only read a flag. So what counts is that there are few
// launches, and not how fast an extreme matrix is scaled.
// @precisions normal z -> s d c
#include "lu/zgeequ.h"

#include "cuda/elements.cuh"

namespace
{

constexpr int THREADS = 512;

// A thread takes this many neighbours in a row, which fill a sector of a row-major source.
constexpr int RUN = sizeof(magmaDoubleComplex) == 4 ? 8 : 4;

// `runs` has the shape of A, with a column for each run.
__global__ void zgeequ_scan_kernel(mb_zgeequ e, mb_zmatrix source, bool is_row_major,
                                   mb_zmatrix runs)
{
    const int64_t n = e.A.n, down = is_row_major ? source.ld : 1,
                  across = is_row_major ? 1 : source.ld;
    await_inputs();
    each_element(MagmaFull, runs, [&](int64_t i, int64_t run, int64_t k) {
        const magmaDoubleComplex *from = mb_zmatrix_member(source, k);
        magmaDoubleComplex *to = mb_zmatrix_member(e.A, k), a[RUN];
        const int64_t left = run * RUN;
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
    });
}

// A block takes this many whole members, and a thread a row and a column of one.
__global__ __launch_bounds__(THREADS) void zgeequ_matrix_kernel(mb_zgeequ e, int members,
                                                                int64_t *gains)
{
    const int64_t first = int64_t(blockIdx.x) * members;
    const int n = int(e.A.n), items = int(mb_min(members, e.A.stack.count - first)) * n;
    await_inputs();
    const int own = int(threadIdx.x);
    if (!__syncthreads_or(own < items &&
                          mb_integers_member(e.integers, first + own / n)[MB_GEEQU_MAY_BE_EXTREME]))
        return;
    for (int step = 0; step < MB_GEEQU_STEPS; step++) {
        for (int item = own; item < items; item += THREADS) {
            const int64_t k = first + item / n;
            mb_zgeequ_step(step, mb_zgeequ_member_of(&e, k), item % n, gains + k * n);
        }
        __syncthreads();
    }
}

// A thread takes a column.
__global__ void zgeequ_sides_kernel(mb_zgeequ e, mb_zgeequ_sides sides, bool is_solved)
{
    const int64_t columns = sides.B.n;
    await_inputs();
    for (int64_t item = grid_thread(); item < columns * e.A.stack.count; item += grid_threads())
        mb_zgeequ_side(&e, &sides, is_solved, item % columns, item / columns);
}

} // namespace

void mb_zgeequ_scan_cuda(mb_call *call, const mb_zgeequ *e, const mb_zmatrix *source,
                         bool is_row_major)
{
    const mb_zmatrix runs = mb_zmatrix_columns(e->A, 0, mb_ceildiv(e->A.n, RUN));
    launch(zgeequ_scan_kernel, element_grid(runs), call, *e, *source, is_row_major, runs);
}

void mb_zgeequ_matrix_cuda(mb_call *call, const mb_zgeequ *e)
{
    MB_SCOPE(call);
    const int64_t count = e->A.stack.count, members = mb_max(1, THREADS / e->A.n);
    launch(zgeequ_matrix_kernel, {unsigned(mb_ceildiv(count, members)), THREADS}, call, *e,
           int(members), scratch<int64_t>(call, count * e->A.n));
}

void mb_zgeequ_sides_cuda(mb_call *call, const mb_zgeequ *e, const mb_zgeequ_sides *sides,
                          bool is_solved)
{
    launch(zgeequ_sides_kernel, flat_grid(sides->B.n * e->A.stack.count), call, *e, *sides,
           is_solved);
}
