// In both kernels, neighbouring threads take neighbouring rows, and stride down the column.
// @precisions normal z -> s d c
#include "lu/cuda/zgetf2.cuh"

namespace
{

constexpr int THREADS = MOST_BLOCKS;
using Entry = Candidate<int64_t>;

// What passes from the first kernel to the second.
struct Work {
    Entry best[MOST_BLOCKS];
    T best_elements[MOST_BLOCKS], top;
};

// Returns the thread whose entry is best.
__device__ int best_thread(Entry own)
{
    __shared__ Entry entries[THREADS];
    __shared__ int winners[THREADS];
    const int thread = int(threadIdx.x);
    entries[thread] = own;
    winners[thread] = thread;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (thread < half && entries[winners[thread + half]].beats(entries[winners[thread]]))
            winners[thread] = winners[thread + half];
        __syncthreads();
    }
    return winners[0];
}

__global__ void zgetf2_search_kernel(const mb_zlu all, int64_t member, Work *between)
{
    await_inputs();
    const mb_zlu lu = member_of(all, member);
    const mb_zmatrix x = mb_zlu_panel(&lu);
    Work &work = *between;
    Entry best = {};
    for (int64_t i = grid_thread(); i < x.m; i += grid_threads())
        if (const Entry entry = Entry::of(x.data[i], i); entry.beats(best))
            best = entry;
    if (best_thread(best) == int(threadIdx.x)) {
        work.best[blockIdx.x] = best;
        work.best_elements[blockIdx.x] = x.data[best.row];
    }
    if (grid_thread() == 0)
        work.top = x.data[0];
}

__global__ void zgetf2_divide_kernel(const mb_zlu all, int64_t member, Work *between)
{
    await_inputs();
    const mb_zlu lu = member_of(all, member);
    const mb_zmatrix x = mb_zlu_panel(&lu);
    Work &work = *between;
    const int block = best_thread(threadIdx.x < gridDim.x ? work.best[threadIdx.x] : Entry{});
    const int64_t row = work.best[block].row;
    const T pivot = work.best_elements[block], top = work.top;
    const mb_zdivisor divisor = mb_zdivisor_of_pivot(pivot);
    for (int64_t i = grid_thread(); i < x.m; i += grid_threads()) {
        const T a = i == row ? top : x.data[i];
        x.data[i] = i == 0 ? pivot : mb_zlu_multiplier(a, pivot, divisor);
    }
    if (grid_thread() == 0)
        swaps_of(lu).source[0] = swaps_of(lu).target[0] = row;
    if (grid_thread() < WARP)
        record_pivots(lu, work.best[block]);
}

} // namespace

void mb_zgetf2_column_cuda(mb_call *call, mb_zlu *lu)
{
    const Grid grid = {unsigned(mb_min(mb_ceildiv(lu->A.m - lu->first, 4 * THREADS), MOST_BLOCKS)),
                       THREADS};
    MB_SCOPE(call);
    Work *between = scratch<Work>(call, 1);
    for (int64_t member = 0; member < lu->A.stack.count; member++) {
        launch(zgetf2_search_kernel, grid, call, *lu, member, between);
        launch(zgetf2_divide_kernel, grid, call, *lu, member, between);
    }
}
