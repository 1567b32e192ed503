// A panel of QR with column pivoting, by a team. Each block has one tile of the rest of the matrix,
// and keeps a copy of its first columns in shared memory, with its rows of the panel's reflectors.
// A step has two phases, with a barrier of the team after each:
//
// 1. By tiles: a block brings its rows of the pivot's column up to date, in x, and multiplies x by
//    its tile. That does not wait for the reflector, since v is only a multiple of x.
// 2. By columns: F, the row of R and the norms follow, and each block names its best column.
//    Meanwhile the pivot's column is swapped.
//
// Where a norm has cancelled, the team takes two more phases to measure it again.
// @precisions normal z -> s d c
#include "qr/cuda/zgeqp3.cuh"

#include "cuda/team.cuh"
#include "cuda/thread_group.cuh"

namespace
{

constexpr int THREADS = 512, WARPS = THREADS / WARP, PANEL = MB_GEQP3_PANEL;
constexpr int BLOCK_ELEMENTS = 4096; // the fewest that are worth a block
constexpr int STATIC_BYTES = 2048;   // of shared memory, at most
// A lane has this many loads in flight from each of BATCH columns, which make a run of rows.
constexpr int BATCH = 2, LOADS = 64 / sizeof(T), RUN = LOADS * WARP;
constexpr int LANES = 8, GROUPS = THREADS / LANES; // a group takes a column in phase 2
static_assert(PANEL <= WARP && PANEL * LANES <= THREADS / 2);

// The norm of a column that must be measured, and its key, which is above all others.
constexpr Real STALE = -1;
constexpr uint64_t STALE_KEY = UINT64_MAX;

struct Panel {
    mb_zgeqp3_state s;
    int64_t first;
    int count;
    int tiles_down, height;
    int64_t width;
    int shares; // a power of two: so many warps share the rows of a narrow tile
    int kept;   // columns in shared memory. They follow x, which is in global memory for -1.
    // For each member: its sums, the team's barrier, and each block's best column
    T *sums;
    int *arrivals;
    Candidate *candidates;

    // Each part of the rows has a sum for each column from `first` on. Then come x's squares, and
    // its element on the diagonal.
    __host__ __device__ int parts() const
    {
        return tiles_down * shares;
    }
    __host__ __device__ int64_t sum_count() const
    {
        return (s.of.A.n - first + 2) * parts();
    }
};

struct Shared {
    T sums[PANEL], row[PANEL]; // x^H V and row k of V, each followed by x's own
    Candidate candidates[WARPS];
    Real squares[WARPS];
};
static_assert(sizeof(Shared) <= STATIC_BYTES);

class Steps
{
  public:
    __device__ Steps(const Panel &panel, int64_t member, Shared &shared)
        : panel(panel), shared(shared), member(member)
    {
    }

    __device__ void take()
    {
        keep_columns();
        nominate(first, [&](int64_t c, bool, bool leads) {
            return own_record(c, leads, leads && first > 0 ? norms()[c] : stale_norm());
        });
        for (int64_t k = first; k < first + panel.count; k++) {
            Candidate pivot = choose();
            if (pivot.key == STALE_KEY) {
                measure(k);
                sync_team();
                renew_norms(k);
                pivot = choose();
            }
            const Real scale = update_pivot(k, pivot.column);
            multiply(k);
            sync_team();
            // The last warps have the first columns, so all these loads are in flight together.
            const Column own = load_column(k, pivot.column, first_column(k + 1));
            if (thread < THREADS / 2)
                gather_panel_sums(k);
            else if (pivot.column != k)
                swap_columns(k, pivot.column);
            __syncthreads();
            const Reflector<T> h =
                pivot_reflector(shared.row[k - first], real(shared.sums[k - first]), scale);
            store_reflector(k, pivot.column, h);
            reflect_row(k, pivot.column, h, own);
        }
    }

  private:
    const Panel &panel;
    Shared &shared;
    const int64_t member;
    const int size = int(gridDim.x), block = int(blockIdx.x), thread = int(threadIdx.x),
              warp = thread / WARP, lane = thread % WARP;
    const int64_t first = panel.first, m = panel.s.of.A.m, n = panel.s.of.A.n;
    // The tile. Its rows are counted from `top`, and the first tiles hold the panel.
    const int down = block % panel.tiles_down;
    const int64_t top = first + int64_t(down) * panel.height,
                  left = first + block / panel.tiles_down * panel.width,
                  right = mb_min(n, left + panel.width);
    const int rows = int(mb_min(panel.height, m - top));
    T *const A = mb_zmatrix_alone(panel.s.of.A, member).data;
    T *const F = mb_zmatrix_alone(panel.s.F, member).data;
    T *const x = panel.kept < 0 ? mb_zvector_member(panel.s.x, member) + top : dynamic_shared<T>();
    int expected = 0;

    struct Record {
        mb_zgeqp3_norm norm;
        Real scale;
    };

    // What a lane needs for its group's element in the row of R.
    struct Column {
        Record record;
        Real pivots_scale;
        T element, weights[PANEL / LANES], sum;
    };

    __device__ static mb_zgeqp3_norm stale_norm()
    {
        return {STALE, 0};
    }

    __device__ T &a(int64_t i, int64_t c) const
    {
        return A[i + c * panel.s.of.A.ld];
    }

    __device__ T &f(int64_t c, int l) const
    {
        return F[c + l * panel.s.F.ld];
    }

    __device__ T *sums(int64_t c) const
    {
        return panel.sums + member * panel.sum_count() + (c - first) * panel.parts();
    }

    __device__ mb_zgeqp3_norm *norms() const
    {
        return panel.s.norms + member * n;
    }

    __device__ Real *scales() const
    {
        return panel.s.scales + member * n;
    }

    __device__ Record own_record(int64_t c, bool leads, mb_zgeqp3_norm norm) const
    {
        return {norm, leads ? scales()[c] : 1};
    }

    // The slots of shared memory start with the panel's columns.
    __device__ int64_t slot_of(int64_t c) const
    {
        return c - left + (left > first ? panel.count : 0);
    }

    __device__ T *copy_in(int64_t slot) const
    {
        return dynamic_shared<T>() + int(slot + 1) * panel.height;
    }

    __device__ const T *nearest(int64_t slot, int64_t c) const
    {
        return slot < panel.kept ? copy_in(slot) : &a(top, c);
    }

    // For a column of the tile.
    __device__ void store(int i, int64_t c, T value) const
    {
        a(top + i, c) = value;
        if (slot_of(c) < panel.kept)
            copy_in(slot_of(c))[i] = value;
    }

    // The tile's first row from row k of A on.
    __device__ int row_from(int64_t k) const
    {
        return int(mb_max(0, k - top));
    }

    __device__ int share_start(int share) const
    {
        const int height = (panel.height - 1) / (panel.shares * WARP) * WARP + WARP;
        return int(mb_min(rows, int64_t(share) * height));
    }

    __device__ void keep_columns() const
    {
        for (int64_t c = left + warp; c < right && slot_of(c) < panel.kept; c += WARPS)
            for (int i = lane; i < rows; i += WARP)
                copy_async(copy_in(slot_of(c)) + i, &a(top + i, c), true);
        commit_copies();
        await_copies<0>();
    }

    // Unlike a message, this orders the blocks' reads and writes.
    __device__ void sync_team()
    {
        __syncthreads();
        if (size == 1)
            return;
        expected += size;
        if (thread == 0) {
            __threadfence();
            atomicAdd(panel.arrivals + member, 1);
            while (load_acquire(panel.arrivals + member) < expected)
                ;
        }
        __syncthreads();
    }

    __device__ Candidate choose()
    {
        sync_team();
        return best_of(panel.candidates + member * size, size);
    }

    // For updated(): a lane has one element of the column's row of F.
    __device__ T weight_of(int64_t c, int64_t k) const
    {
        return lane < k - first ? f(c, lane) : T{};
    }

    // Element (top + i, c) after the panel's reflectors before k. All lanes call this together.
    __device__ T updated(int i, int64_t c, int64_t k, T weight) const
    {
        const T old = a(top + i, c);
        T loss = {};
#pragma unroll 8
        for (int l = 0; l < int(k - first); l++)
            loss = multiply_add(nearest(l, first + l)[i], shuffle(weight, l), loss);
        return old - loss;
    }

    // x is scaled below row k, and zero down to there. Returns that scale.
    __device__ Real update_pivot(int64_t k, int64_t p) const
    {
        const Real norm = norms()[p].now;
        const T weight = weight_of(p, k);
        const auto element_at = [&](int i) {
            return i - lane < rows ? updated(min(max(i, row_from(k)), rows - 1), p, k, weight)
                                   : T{};
        };
        T element = element_at(thread);
        const Real scale = unit_scale(norm);
        PivotSquares squares;
        for (int i = thread; i - lane < rows; i += THREADS, element = element_at(i)) {
            const bool is_below = i < rows && top + i > k;
            if (is_below)
                squares.add(element, scale);
            if (i < rows)
                x[i] = is_below ? element * scale : T{};
            if (block == 0 && top + i == k)
                *sums(n + 1) = element;
        }
        if (const Real sum = squares.of_warp(); lane == 0)
            shared.squares[warp] = sum;
        __syncthreads();
        if (warp > 0 || left > first)
            return scale;
        const Real sum = sum_lanes<1, WARPS>(shared.squares[lane % WARPS]);
        if (lane < panel.shares)
            sums(n)[down * panel.shares + lane] = from_real<T>(lane == 0 ? sum : 0);
        return scale;
    }

    // A warp takes one share of BATCH columns from c on.
    __device__ void multiply_batch(int64_t c, int share) const
    {
        const T *columns[BATCH];
#pragma unroll
        for (int b = 0; b < BATCH; b++) {
            const int64_t own = mb_min(c + b, right - 1);
            columns[b] = nearest(slot_of(own), own);
        }
        T products[BATCH] = {};
        const int end = panel.shares > 1 ? share_start(share + 1) : rows;
        for (int i = (share > 0 ? share_start(share) : 0) + lane; i < end; i += RUN) {
            T elements[LOADS][BATCH];
#pragma unroll
            for (int r = 0; r < LOADS; r++)
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    elements[r][b] = r * WARP < end - i ? (columns[b] + i)[r * WARP] : T{};
#pragma unroll
            for (int r = 0; r < LOADS; r++) {
                const T weight = r * WARP < end - i ? conj((x + i)[r * WARP]) : T{};
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    products[b] = multiply_add(weight, elements[r][b], products[b]);
            }
        }
        const T sum = sum_lanes_transposed(products);
        if (const int64_t own = c + lane / (WARP / BATCH);
            lane % (WARP / BATCH) == 0 && own < right)
            sums(own)[down * panel.shares + share] = sum;
    }

    // Half the warps start with the kept columns, so that loads are always in flight. Every second
    // step goes backward, and so starts with what L2 still holds.
    __device__ void multiply(int64_t k) const
    {
        const int bits = exponent_of(panel.shares);
        const int64_t all = mb_ceildiv(right - left, BATCH) << bits,
                      kept = mb_min(all, mb_max(0, panel.kept - slot_of(left)) / BATCH << bits);
#pragma unroll 1
        for (int turn = warp; turn < warp + 2; turn++) {
            const int64_t start = turn % 2 ? 0 : kept, end = turn % 2 ? kept : all;
            for (int64_t place = start + warp; place < end; place += WARPS) {
                const int64_t item = k % 2 ? start + end - 1 - place : place;
                multiply_batch(left + (item >> bits) * BATCH, int(item) & (panel.shares - 1));
            }
        }
    }

    // A lane's share of its group's sum over the parts.
    __device__ T lane_sum(int64_t c, bool exists) const
    {
        constexpr int AT_ONCE = sizeof(T) < 16 ? 17 : 9; // one or two rounds for 132 parts
        const int parts = exists ? panel.parts() : 0;
        T sum = {};
        for (int part = lane % LANES; part < parts; part += AT_ONCE * LANES) {
            T terms[AT_ONCE];
#pragma unroll
            for (int t = 0; t < AT_ONCE; t++)
                terms[t] = t * LANES < parts - part ? (sums(c) + part)[t * LANES] : T{};
#pragma unroll
            for (const T &term : terms)
                sum = sum + term;
        }
        return sum;
    }

    __device__ void gather_panel_sums(int64_t k) const
    {
        const int64_t c = first + thread / LANES;
        const T element = c < k ? a(k, c) : *sums(n + 1),
                sum = sum_lanes<1, LANES>(lane_sum(c < k ? c : n, c <= k));
        if (c <= k && lane % LANES == 0) {
            shared.row[c - first] = element;
            shared.sums[c - first] = sum;
        }
    }

    __device__ bool has_column(int64_t c) const
    {
        return c >= left && c < right;
    }

    // By the second half of the threads, and apart from row k. The pivot's lower rows are in x.
    __device__ void swap_columns(int64_t k, int64_t p) const
    {
        constexpr int HALF = THREADS / 2;
        for (int i = row_from(k + 1) + thread - HALF; has_column(p) && i < rows; i += HALF)
            store(i, p, a(top + i, k));
        for (int64_t i = block * HALF + thread - HALF; i < k; i += size * HALF)
            exchange(a(i, k), a(i, p));
        if (magma_int_t *const jpvt = mb_integers_member(panel.s.of.jpvt, member);
            block == size - 1 && thread == HALF + WARP)
            exchange(jpvt[k], jpvt[p]);
    }

    // The blocks that have moved column k away write v in its place.
    __device__ void store_reflector(int64_t k, int64_t p, const Reflector<T> &h) const
    {
        for (int i = row_from(k + 1) + thread; i < rows; i += THREADS) {
            const T v = x[i] * h.factor;
            if (has_column(p))
                a(top + i, k) = v;
            if (k - first < panel.kept)
                copy_in(k - first)[i] = v;
        }
        if (block > 0 || thread > 0)
            return;
        mb_zvector_member(panel.s.of.tau, member)[k] = h.tau;
        if (p == k)
            a(k, k) = from_real<T>(h.beta);
    }

    // The group of column p finds everything where column k was.
    __device__ Column load_column(int64_t k, int64_t p, int64_t c) const
    {
        const int64_t from = c == p ? k : c;
        const bool exists = c < n, leads = exists && lane % LANES == 0;
        Column own;
        own.record = own_record(from, leads, leads ? norms()[from] : stale_norm());
        own.pivots_scale = leads && c == p ? scales()[p] : 1;
        own.element = exists ? a(k, from) : T{};
#pragma unroll
        for (int turn = 0; turn < PANEL / LANES; turn++) {
            const int l = turn * LANES + lane % LANES;
            own.weights[turn] = exists && l < k - first ? f(from, l) : T{};
        }
        own.sum = lane_sum(from, exists);
        return own;
    }

    // That group also finishes the swap. `own` is of the lane's first column.
    __device__ void reflect_row(int64_t k, int64_t p, const Reflector<T> &h, Column own) const
    {
        const int j = int(k - first);
        nominate(k + 1, [&](int64_t c, bool, bool leads) {
            if (c > first_column(k + 1))
                own = load_column(k, p, c);
            Record record = own.record;
            T product = conj(h.factor) * own.sum, loss = {};
#pragma unroll
            for (int turn = 0; turn < PANEL / LANES; turn++)
                if (const int l = turn * LANES + lane % LANES; l < j) {
                    const T dot = multiply_add(conj(h.factor), shared.sums[l], shared.row[l]);
                    product = multiply_add(-dot, own.weights[turn], product);
                    loss = multiply_add(shared.row[l], own.weights[turn], loss);
                    if (c == p)
                        f(c, l) = own.weights[turn];
                }
            const T weight = conj(h.tau) * (own.element + sum_lanes<1, LANES>(product)),
                    element = own.element - sum_lanes<1, LANES>(loss) - weight;
            __syncwarp();
            if (!leads)
                return record;
            f(c, j) = weight;
            a(k, c) = element;
            if (c == p) {
                a(k, k) = from_real<T>(h.beta);
                scales()[k] = own.pivots_scale;
                scales()[p] = record.scale;
            }
            if (!mb_zgeqp3_downdate(&record.norm, element))
                record.norm = stale_norm();
            return record;
        });
    }

    // A warp brings one share of column c up to date from row k on, and measures it.
    __device__ void measure_share(int64_t k, int64_t c, int share) const
    {
        const int start = max(share_start(share), row_from(k)) + lane, end = share_start(share + 1);
        const T weight = weight_of(c, k);
        for (int i = start; k > first && i - lane < end; i += WARP) {
            const T element = updated(min(i, end - 1), c, k, weight);
            __syncwarp();
            if (i < end)
                store(i, c, element);
        }
        Real squares = 0;
#pragma unroll 8
        for (int i = start; i < end; i += WARP)
            squares = add_square(a(top + i, c), squares);
        if (const Real norm = norm_of(WARP, squares, &a(top, c), start, end); lane == 0)
            sums(c)[down * panel.shares + share] = from_real<T>(norm);
    }

    // Each lane looks at one of its warp's items, and the warp takes the stale ones in turn.
    __device__ void measure(int64_t k) const
    {
        const int bits = exponent_of(panel.shares);
        const int64_t start = mb_max(left, k), all = (right - start) * panel.shares;
        for (int64_t own = warp; own < all; own += THREADS) {
            const int64_t seen = own + lane * WARPS;
            const bool is_stale = seen < all && norms()[start + (seen >> bits)].now == STALE;
            for (unsigned stale = __ballot_sync(ALL_LANES, is_stale); stale; stale &= stale - 1) {
                const int64_t item = own + (__ffs(int(stale)) - 1) * WARPS;
                measure_share(k, start + (item >> bits), int(item) & (panel.shares - 1));
            }
        }
    }

    // A column that was measured has nothing more to lose.
    __device__ void renew_norms(int64_t k) const
    {
        nominate(k, [&](int64_t c, bool exists, bool leads) {
            const mb_zgeqp3_norm old = exists ? norms()[c] : mb_zgeqp3_norm{0, 0};
            const bool is_stale = old.now == STALE;
            const auto joined = [](Real u, Real v) { return Real(hypot(u, v)); };
            Real norm = 0;
            for (int part = lane % LANES; is_stale && part < panel.parts(); part += LANES)
                norm = joined(norm, real(sums(c)[part]));
            for (int l = lane % LANES; is_stale && l < k - first; l += LANES)
                f(c, l) = T{};
            norm = combine_lanes<true>(LANES, norm, joined);
            __syncwarp();
            return own_record(c, leads, is_stale ? mb_zgeqp3_norm{norm, norm} : old);
        });
    }

    // The group's, from k on. Neighbouring columns go to a warp, and the next few to another block.
    __device__ int64_t first_column(int64_t k) const
    {
        return k + ((WARPS - 1 - warp) * size + block) * (WARP / LANES) + lane / LANES;
    }

    // Names the block's best column from k on. All lanes of a warp call record_of(column, whether
    // it exists, whether the lane leads its group), and the leader's record counts.
    template <class RecordOf>
    __device__ void nominate(int64_t k, RecordOf record_of) const
    {
        Candidate best = {};
        for (int64_t c = first_column(k); c - lane / LANES < n; c += GROUPS * size) {
            const bool leads = c < n && lane % LANES == 0;
            const Record record = record_of(c, c < n, leads);
            if (!leads)
                continue;
            norms()[c] = record.norm;
            if (record.norm.now == STALE)
                best = {STALE_KEY, c};
            else if (c == k || k >= panel.s.of.fixed)
                best = better(best, {key_of(record.norm.now, record.scale), c});
        }
        if (best = best_of_warp(best); lane == 0)
            shared.candidates[warp] = best;
        __syncthreads();
        if (warp == 0)
            if (best = best_of(shared.candidates, WARPS); lane == 0)
                panel.candidates[member * size + block] = best;
    }
};

// blockIdx.y counts the members from `member` on.
__global__ __launch_bounds__(THREADS, 1) void zgeqp3_kernel(const Panel panel, int64_t member)
{
    __shared__ Shared shared;
    await_inputs();
    member += blockIdx.y;
    for (int64_t c = grid_thread(); panel.first == 0 && c < panel.s.of.A.n; c += grid_threads())
        mb_integers_member(panel.s.of.jpvt, member)[c] = magma_int_t(c + 1);
    if (panel.count > 0)
        Steps(panel, member, shared).take();
}

// Low tiles leave many sums to add, and high ones repeat much of x's update. So a tile is at most
// one run high, if there are enough blocks. Returns the number of tiles.
int cut_into_tiles(Panel &panel, int64_t blocks)
{
    const int64_t rows = mb_max(1, panel.s.of.A.m - panel.first),
                  columns = panel.s.of.A.n - panel.first;
    blocks = mb_max(1, mb_min(blocks, rows * columns / BLOCK_ELEMENTS));
    const int64_t across = mb_max(1, mb_min(blocks / mb_ceildiv(rows, RUN), columns / PANEL));
    panel.height = int(mb_roundup(mb_max(PANEL, mb_ceildiv(rows, blocks / across)), RUN / 16));
    panel.width = mb_ceildiv(columns, across);
    panel.tiles_down = int(mb_ceildiv(rows, panel.height));
    panel.shares = 1;
    while (panel.shares * panel.width < WARPS * BATCH && panel.shares < WARPS &&
           2 * panel.shares * RUN <= panel.height)
        panel.shares *= 2;
    return panel.tiles_down * int(mb_ceildiv(columns, panel.width));
}

} // namespace

void mb_zgeqp3_panel_cuda(mb_call *call, const mb_zgeqp3_state *s, int64_t first, int64_t count)
{
    MB_SCOPE(call);
    const mb_device *device = device_of(call);
    const int64_t members = s->of.A.stack.count, most_bytes = device->shared_bytes - STATIC_BYTES;
    Panel panel = {};
    panel.s = *s;
    panel.first = first;
    panel.count = int(count);
    const int size =
        cut_into_tiles(panel, device->multiprocessors / mb_max(1, call->chunk_members));
    const int64_t room = mb_min(most_bytes, mb_tuned(MB_GEQP3_KEPT_KB, device->arch) * 1024LL),
                  column_bytes = panel.height * int64_t(sizeof(T)),
                  slots = panel.width + (size > panel.tiles_down ? count : 0);
    // Tiles side by side cannot share an x.
    panel.kept = int(mb_max(mb_min(room / column_bytes - 1, slots), -(size == panel.tiles_down)));
    panel.sums = scratch<T>(call, members * panel.sum_count());
    panel.arrivals = static_cast<int *>(mb_scratch_zeroed(call, members, sizeof(int)));
    panel.candidates = scratch<Candidate>(call, members * size);
    for_teams(call, size, members, THREADS, [&](Grid grid, int64_t member) {
        grid.shared_bytes = size_t((panel.kept + 1) * column_bytes);
        grid.most_shared_bytes = size_t(most_bytes);
        launch_team(zgeqp3_kernel, grid, size, call, panel, member);
    });
}
