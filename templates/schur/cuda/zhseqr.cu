// A team takes a member through all its windows in one launch. Its first block transforms each
// window, in which a warp takes a bulge. Then all share the products with U. While a chain goes on,
// the first takes only those that its next window needs, and does not wait for the others.
// @precisions normal z -> s d c
#include "schur/cuda/zhseqr_window.h"

#include "cuda/product.cuh"
#include "cuda/team.cuh"
#include "cuda/wide.cuh"

namespace
{

using T = magmaDoubleComplex;

// A tile has so many *lines*, which are rows that U multiplies, or columns that U^H does.
constexpr int LINES = 2 * WARP, TILE_LD = LINES + WarpProduct<T, 16>::PAD;
// No card has room for a larger one in z, whose threads can use the registers.
constexpr int MOST_WINDOW = sizeof(T) == 16 ? 83 : MB_MOST_WINDOW,
              MOST_THREADS = MOST_WINDOW / MB_ROWS_PER_BULGE * WARP;

constexpr int LONG_SWEEP = 1800;

// What a team's blocks tell each other. Each then stores how many windows it is past.
struct Notes {
    mb_zhseqr_window *window;
    mb_zmatrix U;
    int *announced, *applied; // for each team, and for each block
};

struct Lines {
    T *data;
    int64_t between, within;
    int count;
    bool are_columns;
};

__host__ __device__ int window_elements(int most)
{
    return ((most | 1) > TILE_LD ? most | 1 : TILE_LD) * most;
}

template <class Sum>
__device__ void multiply_tile(Lines lines, int first, mb_zmatrix U, T *tile)
{
    const int size = int(U.n), count = min(LINES, lines.count - first),
              warp = int(threadIdx.x) / WARP, top = warp % 2 * WARP, left = warp / 2 * 16,
              ldu = int(U.ld);
    T *const corner = lines.data + first * lines.between;
    __syncthreads();
    // Lanes go down the columns.
    for (int j = warp; j < (lines.are_columns ? LINES : size); j += int(blockDim.x) / WARP)
        for (int i = int(threadIdx.x) % WARP; i < (lines.are_columns ? size : LINES); i += WARP) {
            const int l = lines.are_columns ? j : i, k = lines.are_columns ? i : j;
            copy_async(tile + l + k * TILE_LD, corner + l * lines.between + k * lines.within,
                       l < count);
        }
    commit_copies();
    await_copies<0>();
    __syncthreads();
    if (top >= count || left >= size)
        return;
    using Product = WarpProduct<Sum, 16>;
    Product product = {};
#pragma unroll 2
    for (int k = 0; k < size; k += 4)
        product.add_four(
            [&](int i, int l) {
                return converted<Sum>(
                    k + l < size ? conj_if(lines.are_columns, tile[top + i + (k + l) * TILE_LD])
                                 : MAGMA_Z_ZERO);
            },
            [&](int j, int l) {
                return converted<Sum>(k + l < size && left + j < size
                                          ? U.data[k + l + (left + j) * ldu]
                                          : MAGMA_Z_ZERO);
            });
#pragma unroll
    for (int c = 0; c < Product::LANE_COLS; c++)
#pragma unroll
        for (int r = 0; r < Product::LANE_ROWS; r++)
            if (const int l = top + Product::row(r), k = left + Product::col(c);
                l < count && k < size)
                corner[l * lines.between + k * lines.within] =
                    conj_if(lines.are_columns, converted<T>(product.sum(c, r)));
}

// To the columns beside the window, the rows above it, and Z. Eigenvalues alone need less of H.
__device__ void apply(const mb_zschur &s, mb_zhseqr_window w, mb_zmatrix U, T *tile, bool widens)
{
    const bool is_whole = s.Z.m > 0 || s.args.wants_form;
    const int lo = is_whole ? 0 : w.lo, hi = is_whole ? int(s.H.n) : w.hi, end = w.top + w.size;
    const int beside = int(mb_ceildiv(hi - end, LINES)),
              of_h = beside + int(mb_ceildiv(w.top - lo, LINES));
    const int all = of_h + int(mb_ceildiv(s.Z.m, LINES)), block = int(blockIdx.x),
              blocks = int(gridDim.x);
    const bool leads_on = w.next_end > 0 && blocks > 1, is_ahead = leads_on && block == 0;
    const int needed = leads_on ? int(mb_ceildiv(w.next_end - end, LINES)) : 0;
    for (int t = is_ahead ? 0 : needed + block - leads_on; t < (is_ahead ? needed : all);
         t += is_ahead ? 1 : blocks - leads_on) {
        const Lines lines = t < beside ? Lines{&MB_AT(s.H, w.top, end), s.H.ld, 1, hi - end, true}
                            : t < of_h ? Lines{&MB_AT(s.H, lo, w.top), 1, s.H.ld, w.top - lo, false}
                                       : Lines{&MB_AT(s.Z, 0, w.top), 1, s.Z.ld, int(s.Z.m), false};
        const int first = (t < beside ? t : t < of_h ? t - beside : t - of_h) * LINES;
        if (widens || std::is_same_v<T, Widened<T>>)
            multiply_tile<Widened<T>>(lines, first, U, tile);
        else
            multiply_tile<T>(lines, first, U, tile);
    }
}

// Until each of `count` blocks has stored this number.
__device__ void await_blocks(const int *numbers, int count, int number)
{
    for (int first = 0; first < count; first += int(blockDim.x))
        if (const int block = first + int(threadIdx.x); block - int(threadIdx.x) % WARP < count)
            while (!warp_is_done(block >= count || load_acquire(numbers + block) >= number)) {
            }
    __syncthreads();
}

__device__ void report(int *place, int number)
{
    __syncthreads();
    if (threadIdx.x == 0)
        store_release(place, number);
}

// blockIdx.y is the member.
__global__ __launch_bounds__(MOST_THREADS) void zhseqr_kernel(const mb_zschur all,
                                                              const Notes notes, int most,
                                                              int deflation, bool widens)
{
    __shared__ mb_zschur_block shifts[MB_MOST_BULGES];
    await_inputs();
    const mb_zschur s = mb_zschur_member(all, blockIdx.y);
    const bool leads = blockIdx.x == 0, is_alone = gridDim.x == 1;
    T *const shared = dynamic_shared<T>();
    int *const applied = notes.applied + blockIdx.y * gridDim.x;
    mb_zhseqr_state state = {.H = s.H,
                             .W = shared,
                             .U = shared + window_elements(most),
                             .shifts = shifts,
                             .most = most,
                             .deflation = deflation,
                             .ulp = s.summary->ulp,
                             .all = {int(threadIdx.x), max(int(blockDim.x), 2 * WARP)},
                             .own = {int(threadIdx.x) % WARP, WARP},
                             .lo = 0,
                             .hi = int(s.H.n),
                             .sweeps = 0,
                             .bulges = 0,
                             .time = 0,
                             .has_failed = false};
    for (int number = 1;; number++) {
        if (!leads)
            await_blocks(notes.announced + blockIdx.y, 1, number);
        const mb_zhseqr_window window = leads ? mb_zhseqr_next(&state) : notes.window[blockIdx.y];
        const mb_zmatrix U = mb_zhseqr_square(&state, state.U, window.size);
        if (leads && !is_alone)
            await_blocks(applied, int(gridDim.x), number - 1);
        if (!is_alone) {
            const mb_zmatrix copy = mb_zmatrix_block(mb_zmatrix_alone(notes.U, blockIdx.y), 0, 0,
                                                     window.size, window.size);
            mb_zhseqr_copy(&state, leads ? U : copy, leads ? copy : U, !leads);
        }
        if (leads && threadIdx.x == 0)
            notes.window[blockIdx.y] = window;
        if (leads)
            report(notes.announced + blockIdx.y, number);
        if (window.size == 0)
            break;
        apply(s, window, U, shared, widens);
        report(applied + blockIdx.x, number);
        if (leads && !is_alone && window.next_end == 0)
            await_blocks(applied, int(gridDim.x), number);
    }
    if (leads)
        mb_zlahqr_report(&s, !state.has_failed, state.all);
}

} // namespace

void mb_zhseqr_cuda(mb_call *call, const mb_zschur *s)
{
    MB_SCOPE(call);
    const mb_device *device = device_of(call);
    const size_t room = device->shared_bytes - 2048;
    const auto bytes = [](int most) {
        return (window_elements(most) + (most | 1) * most) * sizeof(T);
    };
    int most = int(mb_min(mb_tuned(MB_HSEQR_WINDOW, device->arch), MOST_WINDOW));
    while (bytes(most) > room)
        most--;
    const int64_t members = s->H.stack.count,
                  tiles = s->H.n <= most ? 1 : mb_ceildiv(s->H.n + s->Z.m, LINES) + 1,
                  size = mb_max(1, mb_min(tiles, device->multiprocessors / members)),
                  warps = mb_max(most / MB_ROWS_PER_BULGE, 2 * mb_ceildiv(most, 16));
    // Longer sweeps repay a larger window that saves some.
    const int64_t deflation =
        mb_tuned(MB_HSEQR_DEFLATION, device->arch) * (s->H.n >= LONG_SWEEP ? 3 : 2) / 2;
    int *const numbers =
        static_cast<int *>(mb_scratch_zeroed(call, members * (size + 1), sizeof(int)));
    const Notes notes = {scratch<mb_zhseqr_window>(call, members),
                         size > 1 ? mb_zmatrix_scratch_stack(call, most, most, members)
                                  : mb_zmatrix{},
                         numbers, numbers + members};
    launch_team(zhseqr_kernel,
                {.blocks = dim3(unsigned(size), unsigned(members)),
                 .threads = unsigned(warps * WARP),
                 .shared_bytes = bytes(most),
                 .most_shared_bytes = room},
                int(size), call, *s, notes, most, int(mb_min(deflation, most / 2 - 1)),
                mb_has_fast_fp64(call));
}
