// For an ordinary matrix, all but the scan only read a flag. So what counts is that there are few
// launches, and not how fast an extreme matrix is scaled.
// @precisions normal z -> s d c
#include "lu/zgeequ.h"

#include "cuda/elements.cuh"

namespace
{

constexpr int THREADS = 512;

__global__ void zgeequ_scan_kernel(mb_zgeequ e, mb_zmatrix source, bool is_row_major)
{
    await_inputs();
    each_element(e.uplo, e.A, [&](int64_t i, int64_t j, int64_t k) {
        const magmaDoubleComplex *from = mb_zmatrix_member(source, k),
                                 a = from[is_row_major ? j + i * source.ld : i + j * source.ld];
        magmaDoubleComplex *to = mb_zmatrix_member(e.A, k);
        if (to != from)
            to[i + j * e.A.ld] = a;
        if (mb_zgeequ_may_be_extreme(e.uplo, a, i, j, from, source.ld + 1))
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
    launch(zgeequ_scan_kernel, element_grid(e->A), call, *e, *source, is_row_major);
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
