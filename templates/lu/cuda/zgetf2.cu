// @precisions normal z -> s d c
#include "lu/cuda/zgetf2_panel.cuh"

#include "blas/zblas.h"
#include "blas/zheadroom.h"
#include "tuning.h"

namespace
{

constexpr int THREADS = MOST_WARPS * WARP, NARROW_PANEL = 16;
// The most elements that a thread keeps in registers.
constexpr int HELD = 512 / sizeof(T);

// The first rows of the column with the thread's number.
__device__ mb_zvector own_column(mb_zmatrix A, int64_t rows)
{
    return {A.data + threadIdx.x * A.ld, rows, 1, A.stack};
}

// One block makes room in A's first columns, and returns the scale of the thread's. Large elements
// are rare, so a quick sum looks for them first.
__device__ magma_zreal_t make_room(mb_zmatrix A, int columns)
{
    constexpr int BATCH = 16;
    const magma_zreal_t shrink = mb_zheadroom_shrink(int64_t(THREADS) * HELD / WIDE_PANEL);
    const int last = columns - 1;
    magma_zreal_t sum = 0, scale = 1;
    for (unsigned i = threadIdx.x; i < A.m; i += blockDim.x)
#pragma unroll 1
        for (int j = 0; j <= last; j += BATCH)
#pragma unroll
            for (int c = 0; c < BATCH; c++)
                sum += abs1(A.data[i + min(j + c, last) * A.ld]);
    if (__builtin_expect(!__syncthreads_or(!(sum <= DBL_MAX * shrink)), true))
        return scale;
    if (int(threadIdx.x) < columns) {
        scale = mb_zheadroom_exact_scale(mb_zheadroom_measure(own_column(A, A.m), 0, 1), shrink);
        mb_zheadroom_multiply(own_column(A, A.m), scale, 0, 1);
    }
    __syncthreads();
    return scale;
}

// A row of the grid takes a member, from `first` on.
template <class P>
__global__ __launch_bounds__(THREADS, 1) void zgetf2_kernel(const mb_zlu all, int64_t first,
                                                            Team team, bool is_cluster)
{
    team.messages += blockIdx.y * P::message_count(team.size);
    P panel(team);
    if (is_cluster)
        sync_cluster();
    __shared__ magma_zreal_t scales[THREADS];
    const bool has_scales = all.first < all.scaled;
    await_inputs_for_both();
    if (has_scales)
        scales[threadIdx.x] =
            make_room(mb_zmatrix_alone(all.A, first + blockIdx.y), int(all.count));
    const mb_zlu lu = member_of(all, first + blockIdx.y);
    panel.factor(lu);
    if (has_scales && __syncthreads_or(scales[threadIdx.x] != 1) && threadIdx.x < lu.count)
        mb_zheadroom_multiply(own_column(lu.A, threadIdx.x + 1), 1 / scales[threadIdx.x], 0, 1);
}

// The rows of a thread, and of a block.
constexpr int WIDE_ROWS = HELD / WIDE_PANEL, SHORT_ROWS = is_complex<T> ? 1 : 2,
              NARROW_ROWS = HELD / NARROW_PANEL;
constexpr int64_t WIDE_HEIGHT = int64_t(WIDE_ROWS) * THREADS,
                  SHORT_HEIGHT = int64_t(SHORT_ROWS) * THREADS,
                  NARROW_HEIGHT = int64_t(NARROW_ROWS) * THREADS;

using Tall = Panel<WIDE_PANEL, WIDE_ROWS, ANY_TEAM>;

int64_t largest_team(const mb_call *call)
{
    return mb_min(mb_min(device_of(call)->multiprocessors, MOST_BLOCKS),
                  mb_tuned(MB_LU_TEAM, mb_call_arch(call)));
}

// Fewer rows for each thread make a shorter step, unless they need several blocks where more would
// fit in one, or a large cluster in c.
bool is_short(const mb_zlu *lu)
{
    const int64_t rows = lu->A.m - lu->first;
    return rows <= SHORT_HEIGHT || (lu->A.stack.count == 1 && rows > WIDE_HEIGHT &&
                                    (!is_complex<T> || rows <= 2 * WIDE_HEIGHT));
}

// Half the columns make room for twice the rows, which pays if one block then suffices.
int panel_width(const mb_call *call, const mb_zlu *lu)
{
    const int64_t rows = lu->A.m - lu->first, most = largest_team(call);
    if (rows > most * NARROW_HEIGHT)
        return 1;
    const int64_t blocks =
        lu->A.stack.count > 1 ? 1 : mb_min(1, mb_tuned(MB_LU_NARROW_BLOCKS, mb_call_arch(call)));
    const bool prefers_narrow = rows > WIDE_HEIGHT && rows <= blocks * NARROW_HEIGHT;
    return prefers_narrow || rows > most * WIDE_HEIGHT ? NARROW_PANEL : WIDE_PANEL;
}

template <class P>
void run(mb_call *call, mb_zlu *lu, int64_t threads, int64_t in_block, bool is_cluster)
{
    const int blocks = int(mb_ceildiv(threads, in_block)),
              most = int(mb_min(mb_cuda_device(call->queue->device)->multiprocessors, MOST_BLOCKS));
    launch_panels(zgetf2_kernel<P>, call, *lu,
                  {.blocks = unsigned(blocks),
                   .threads = unsigned(mb_min(in_block, mb_roundup(threads, WARP))),
                   .shared_bytes = P::dynamic_bytes(blocks),
                   .most_shared_bytes = P::dynamic_bytes(most),
                   .in_clusters = is_cluster},
                  &lu->sync, int(lu->count));
}

// Returns false if the panel needs more blocks than a cluster has.
template <int ROWS>
bool run_within_cluster(mb_call *call, mb_zlu *lu)
{
    const int64_t threads = mb_ceildiv(lu->A.m - lu->first, ROWS),
                  most = largest_cluster(call, LARGEST_CLUSTER),
                  halved = lu->A.stack.count > 1
                               ? 0
                               : mb_min(most, mb_tuned(MB_LU_SHORT_BLOCKS, mb_call_arch(call)));
    if (threads <= THREADS)
        run<Panel<WIDE_PANEL, ROWS, ONE_BLOCK>>(call, lu, threads, THREADS, false);
    else if (threads <= most * THREADS)
        run<Panel<WIDE_PANEL, ROWS, A_CLUSTER>>(
            call, lu, threads, threads <= halved * CLUSTER_THREADS ? CLUSTER_THREADS : THREADS,
            true);
    else
        return false;
    return true;
}

} // namespace

void mb_zgetf2_plan_cuda(mb_call *call, mb_zlu *lu)
{
    lu->narrowest = WIDE_PANEL;
    lu->block_rows = WIDE_HEIGHT;
    lu->widest = mb_roundup(mb_tuned(MB_LU_BLOCK, mb_call_arch(call)), WIDE_PANEL);
    // A stack's products fill the card at any rank, and wider blocks pass over it less often.
    const int64_t members = lu->A.stack.count,
                  blocks = mb_min(mb_ceildiv(lu->A.m, WIDE_HEIGHT) * members,
                                  device_of(call)->multiprocessors);
    lu->share = members > 1 ? 4 : mb_tuned(MB_LU_BLOCK_SHARE, mb_call_arch(call));
    lu->scaled = lu->A.m <= WIDE_HEIGHT ? mb_min(mb_min(lu->A.m, lu->A.n), WIDE_PANEL) : 0;
    // A narrow panel would leave columns that the next one needs.
    lu->lagging_elements =
        mb_is_single(lu->A.stack) && panel_width(call, lu) == WIDE_PANEL
            ? (int64_t(mb_tuned(MB_LU_LAG_MB, mb_call_arch(call))) << 20) / int64_t(sizeof(T))
            : 0;
    lu->work = scratch<Swaps>(call, members);
    // Each team has at least two blocks. Clusters need no messages.
    if (lu->A.m >
        WIDE_HEIGHT * mb_max(1, mb_min(largest_team(call), largest_cluster(call, LARGEST_CLUSTER))))
        lu->sync = sync_scratch(call, Tall::message_count(int(blocks)) +
                                          (mb_max(1, mb_min(members, blocks / 2)) - 1) *
                                              Tall::message_count(0));
}

void mb_zgetf2_fit_cuda(mb_call *call, mb_zlu *lu)
{
    lu->count = mb_min(lu->count, panel_width(call, lu));
}

void mb_zgetf2_cuda(mb_call *call, mb_zlu *lu)
{
    const int width = panel_width(call, lu);
    const int64_t rows = lu->A.m - lu->first;
    if (width == 1)
        mb_zgetf2_column_cuda(call, lu);
    else if (width == NARROW_PANEL)
        run<Panel<NARROW_PANEL, NARROW_ROWS, ANY_TEAM>>(call, lu, mb_ceildiv(rows, NARROW_ROWS),
                                                        THREADS, false);
    else if (!(is_short(lu) && run_within_cluster<SHORT_ROWS>(call, lu)) &&
             !run_within_cluster<WIDE_ROWS>(call, lu))
        run<Tall>(call, lu, mb_ceildiv(rows, WIDE_ROWS), THREADS, false);
    if (lu->lagging.C.n > 0)
        mb_zmatmul_subtract_beside_cuda(call, lu->lagging.L, lu->lagging.U, lu->lagging.C);
    lu->lagging.C.n = 0;
}

bool mb_zgetrf_put_off_cuda(mb_call *call, mb_zlu *lu, mb_zmatrix L, mb_zmatrix U, mb_zmatrix C)
{
    // Up to about so many tiles take no longer than the panel's own.
    constexpr int64_t FEW_TILES = 2048 / sizeof(T);
    const int64_t tiles = mb_ceildiv(C.m, WIDE_PANEL) * mb_ceildiv(C.n, WIDE_PANEL);
    if (C.n <= WIDE_PANEL ||
        tiles <= mb_min(FEW_TILES, mb_tuned(MB_SMALL_UPDATE, mb_call_arch(call))) ||
        C.m * C.n > lu->lagging_elements || L.n > WIDE_PANEL)
        return false;
    mb_zmatmul_subtract(call, L, mb_zmatrix_columns(U, 0, WIDE_PANEL),
                        mb_zmatrix_columns(C, 0, WIDE_PANEL));
    lu->lagging = {L, mb_zmatrix_from(U, 0, WIDE_PANEL), mb_zmatrix_from(C, 0, WIDE_PANEL)};
    return true;
}
