// A whole panel of the tridiagonal reduction for each matrix of a stack, in one launch.
// @precisions normal z -> s d c
#include "cuda/tile.cuh"
#include "eigen/cuda/zhetrd_step.cuh"
#include "eigen/zeigen.h"
#include "tuning.h"

namespace
{

constexpr int BLOCK = 256, BLOCK_WARPS = BLOCK / WARP, MOST_COLUMNS = 2 * MB_HETRD_MOST_PAIRS;
constexpr int STATIC_BYTES = 14 << 10; // of shared memory, at most
using Piece = Tile<T, T, sizeof(T) == 16 ? 2 : 4, sizeof(T) == 4 ? 16 : 8, 1>;
constexpr int HEIGHT = Piece::HEIGHT, COLS = Piece::COLS;

// The elements that a block writes for its team: a share of A v, and one of P^H v. A team has two
// more such vectors, for the totals.
__host__ __device__ int64_t share_length(int64_t n)
{
    return n + MOST_COLUMNS;
}

// Each block of a matrix's team keeps all of v in shared memory, and works out each reflector for
// itself, to the same bits. Between two reflectors the team has two barriers:
//
// 1. Each block multiplies a run of the triangle's tiles by v, along their rows and their columns,
//    and writes its share of A v. For its own slice of the rows it writes a share of P^H v, where
//    P is the panel's finished columns.
// 2. For its slice it adds up the shares, takes P's part from A v and from the next column (as
//    in zhetrd_panel.cu), and writes both.
//
// A block that is alone does all this in shared memory. Vectors have A's places.
class Panel
{
  public:
    __device__ Panel(const mb_zhetrd_args &stack, const mb_zhetrd_panel &panel,
                     const mb_zhetrd_plan &plan, ThreadGroups block, uint32_t kept)
        : block(block), team(plan.team), a(mb_zhetrd_member(stack, member)),
          P(mb_zmatrix_member(panel.columns, member)), ldp(int(panel.columns.ld)),
          first(int(panel.first)), pairs(panel.pairs), kept(kept),
          round(int(plan.panel_sync.rounds)),
          arrivals(team > 1 ? static_cast<int *>(plan.panel_sync.data) + member * team : nullptr),
          shares(team > 1 ? plan.shares + member * (team + 2) * share_length(n) : y)
    {
    }

    __device__ void run()
    {
        each_row(first, [&](int i) { x[place(i)] = *mb_zhetrd_element(&a, i, first); });
        meet();
        for (int pair = 0; pair < pairs; pair++) {
            const int k = first + pair;
            const T tau = make_v(k, pair);
            multiply(k + 1);
            write_shares(k + 1, 2 * pair);
            meet();
            add_shares(k + 1, 2 * pair);
            meet();
            finish_w(k + 1, pair, tau);
        }
    }

  private:
    const ThreadGroup block;
    const int team, member = int(blockIdx.x) / team, rank = int(blockIdx.x) % team;
    const mb_zhetrd_args a;
    T *const P;
    const int ldp, n = int(a.n), first, pairs;
    const uint32_t kept;
    int round;
    int *const arrivals;
    const int thread = int(threadIdx.x), lane = thread % WARP, warp = thread / WARP;
    const int slice = int(mb_roundup(mb_ceildiv(n - first, team), 8));
    const int slice_begin = first + rank * slice, slice_end = min(slice_begin + slice, n);
    T *const v = dynamic_shared<T>(), *const x = v + n, *const y = x + n;
    T *const shares;
    T *const total_y = team > 1 ? shares + team *share_length(n) : y;
    T *const total_x = team > 1 ? total_y + share_length(n) : x;

    __device__ int place(int i) const
    {
        return a.uplo == MagmaLower ? i : n - 1 - i;
    }

    __device__ bool owns(int i) const
    {
        return i >= slice_begin && i < slice_end;
    }

    // A thread always has the same rows.
    template <class Visit>
    __device__ void each_row(int from, Visit visit) const
    {
#pragma unroll 1
        for (int i = from + ((thread - from) & (BLOCK - 1)); i < n; i += BLOCK)
            visit(i);
    }

    __device__ void meet()
    {
        __syncthreads();
        if (team == 1)
            return;
        round++;
        if (thread == 0)
            store_release(arrivals + rank, round);
        if (warp * WARP < team)
            while (!warp_is_done(load_acquire(arrivals + min(thread, team - 1)) >= round)) {
            }
        __syncthreads();
    }

    __device__ T make_v(int k, int pair)
    {
        const Step step(k, least_sum(a), true, block, [&](auto visit) {
            each_row(k + 1, [&](int i) { visit(i, x[place(i)]); });
        });
        each_row(k, [&](int i) {
            const int at = place(i);
            v[at] = step.v(i, x[at]);
            y[at] = T{};
            if (owns(i) && i == k)
                store_diagonal(a, k, x[at]);
            else if (owns(i))
                step.store(a, i, P[at + 2 * pair * ldp] = v[at]);
        });
        __syncthreads();
        return step.tau();
    }

    // The tiles are counted along one band of rows after the other. Within a band the warps take
    // turns, so each element of y has one writer between two barriers.
    __device__ void multiply(int k)
    {
        __shared__ T row_sums[BLOCK_WARPS][HEIGHT];
        const int corner = int(mb_zhetrd_rest(&a, k)), order = n - k, highest = -(corner % WARP);
        const Matrix<T> rest = {a.A + corner + corner * a.lda, order, order, a.lda, a.uplo};
        const Input<T> factors = {v + corner, 1, 0, false};
        const bool lower = a.uplo == MagmaLower;
        const auto tiles_in = [=](int top) {
            return ((lower ? min(top + HEIGHT, order) : order - top) + COLS - 1) / COLS;
        };
        int tiles = 0;
        for (int top = highest; top < order; top += HEIGHT)
            tiles += tiles_in(top);
        const int begin = tiles * rank / team, end = tiles * (rank + 1) / team;
        for (int top = highest, before = 0; before < end; before += tiles_in(top), top += HEIGHT) {
            const int from = max(begin - before, 0), to = min(end - before, tiles_in(top));
            if (from >= to)
                continue;
            Piece piece = {};
#pragma unroll
            for (int r = 0; r < Piece::ROWS; r++)
                if (const int i = top + Piece::row(r); i >= 0 && i < order)
                    piece.u[r] = conj(v[corner + i]);
#pragma unroll 1
            for (int tile = from + warp; tile < to; tile += BLOCK_WARPS) {
                const int left = (lower ? 0 : top) + tile * COLS, j = left + lane / (WARP / COLS);
                const CachePolicy policy(uint32_t(member + top / HEIGHT + tile), kept);
                const T sum = piece.add(rest, factors, top, left, policy);
                if (lane % (WARP / COLS) == 0 && j < order)
                    y[corner + j] = y[corner + j] + conj(sum);
            }
#pragma unroll
            for (int r = 0; r < Piece::ROWS; r++)
                row_sums[warp][Piece::row(r)] = piece.row_sums[r];
            __syncthreads();
            if (const int i = top + thread; thread < HEIGHT && i >= 0 && i < order) {
                T sum = {};
#pragma unroll
                for (const auto &of_warp : row_sums)
                    sum = sum + of_warp[thread];
                y[corner + i] = y[corner + i] + sum;
            }
            __syncthreads();
        }
    }

    // A warp takes a few of P's columns, and its lanes the rows.
    __device__ void write_shares(int k, int columns) const
    {
        constexpr int BATCH = 4;
        T *const own = shares + rank * share_length(n);
        if (team > 1)
            each_row(k, [&](int i) { own[place(i)] = y[place(i)]; });
        for (int left = warp * BATCH; left < columns; left += BLOCK_WARPS * BATCH) {
            T sums[BATCH] = {};
#pragma unroll 4
            for (int i = max(k, slice_begin) + lane; i < slice_end; i += WARP)
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    sums[b] = multiply_add(conj(P[place(i) + min(left + b, columns - 1) * ldp]),
                                           v[place(i)], sums[b]);
            const T sum = sum_lanes_transposed(sums);
            if (const int c = left + lane / (WARP / BATCH);
                lane % (WARP / BATCH) == 0 && c < columns)
                own[n + c] = sum;
        }
    }

    // Where there are more threads than items, some lanes take turns at an item's terms.
    __device__ static int lanes_for(int items)
    {
        return items <= BLOCK / 4 ? 4 : items <= BLOCK / 2 ? 2 : 1;
    }

    __device__ T add_terms(const T *terms, int from, int step) const
    {
        T sum = {};
#pragma unroll 8
        for (int other = from; other < team; other += step)
            sum = sum + terms[other * share_length(n)];
        return sum;
    }

    __device__ void add_shares(int k, int columns) const
    {
        __shared__ T for_y[MOST_COLUMNS], for_x[MOST_COLUMNS];
        int lanes = lanes_for(columns);
        const int c = thread / lanes;
        const T in_row = c < columns ? P[place(k) + c * ldp] : T{};
        const T product = combine_lanes(
            lanes, c < columns ? add_terms(shares + n + c, thread % lanes, lanes) : T{}, Add{});
        if (c < columns && thread % lanes == 0) {
            for_y[c ^ 1] = -product;
            for_x[c ^ 1] = -conj(in_row);
        }
        __syncthreads();
        const int begin = max(k, slice_begin);
        lanes = lanes_for(slice_end - begin);
        const int part = thread & (lanes - 1);
        for (int top = begin; top < slice_end; top += BLOCK) {
            const int i = top + thread / lanes, at = place(i);
            T y_i = {}, x_i = {};
            if (i < slice_end) {
                const T diagonal = part == 0 ? *mb_zhetrd_element(&a, i, i) : T{};
                const T stored = part == 0 ? *mb_zhetrd_element(&a, i, k) : T{};
                const T sum = add_terms(shares + at, part, lanes);
#pragma unroll 8
                for (int column = part; column < columns; column += lanes) {
                    const T element = P[at + column * ldp];
                    y_i = multiply_add(element, for_y[column], y_i);
                    x_i = multiply_add(element, for_x[column], x_i);
                }
                y_i = multiply_add(real(diagonal), v[at], y_i) + sum;
                x_i = x_i + real_if(i == k, stored);
            }
            y_i = combine_lanes(lanes, y_i, Add{});
            x_i = combine_lanes(lanes, x_i, Add{});
            if (i < slice_end && part == 0) {
                total_y[at] = y_i;
                total_x[at] = x_i;
            }
        }
    }

    // Also brings column k up to date, in x.
    __device__ void finish_w(int k, int pair, T tau)
    {
        constexpr int BATCH = 4;
        for (int top = k + ((thread - k) & (BLOCK - 1)); team > 1 && top < n;
             top += BATCH * BLOCK) {
            T ys[BATCH], xs[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                ys[b] = total_y[place(min(top + b * BLOCK, n - 1))];
                xs[b] = total_x[place(min(top + b * BLOCK, n - 1))];
            }
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (const int i = top + b * BLOCK; i < n) {
                    y[place(i)] = ys[b];
                    x[place(i)] = xs[b];
                }
        }
        CorrectionBy<GroupSum<Panel>> correction(tau);
        each_row(
            k, [&](int i) { y[place(i)] = correction.add_row(v[place(i)], y[place(i)], i == k); });
        correction.share(block);
        each_row(k, [&](int i) {
            const int at = place(i);
            const T w = correction.w(v[at], y[at]);
            x[at] = correction.updated(x[at], v[at], w);
            if (owns(i))
                P[at + (2 * pair + 1) * ldp] = w;
        });
    }
};

__global__ __launch_bounds__(BLOCK, 2) void zhetrd_stack_panel_kernel(const mb_zhetrd_args a,
                                                                      const mb_zhetrd_panel panel,
                                                                      const mb_zhetrd_plan plan,
                                                                      ThreadGroups blocks,
                                                                      uint32_t kept)
{
    await_inputs();
    Panel(a, panel, plan, blocks, kept).run();
}

int64_t shared_bytes(int64_t n)
{
    return (2 * n + share_length(n)) * int64_t(sizeof(T));
}

} // namespace

bool mb_zhetrd_takes_stack(const mb_call *call, int64_t n)
{
    return shared_bytes(n) + STATIC_BYTES <= device_of(call)->shared_bytes;
}

void mb_zhetrd_stack_plan_cuda(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    const mb_device *card = device_of(call);
    plan->tail = mb_min(a->n, mb_zhetrd_stack_tail_limit(call));
    // Each step reads the panel twice, which counts for more in a smaller matrix.
    plan->pairs = int(mb_min(mb_tuned(MB_HETRD_PANEL, card->arch), MB_HETRD_MOST_PAIRS));
    plan->pairs = a->n < 768 ? int(mb_ceildiv(plan->pairs, 2)) : plan->pairs;
    const bool two_fit = 2 * (shared_bytes(a->n) + STATIC_BYTES + 1024) <= card->shared_bytes;
    const int64_t room = (two_fit ? 2 : 1) * card->multiprocessors / call->chunk_members;
    const int64_t most = mb_min(mb_tuned(MB_HETRD_BLOCKS, card->arch), 2 * WARP);
    plan->team = int(mb_max(1, mb_min(mb_min(room, most), mb_ceildiv(a->n, WARP))));
    if (plan->tail == a->n || plan->team == 1)
        return;
    plan->panel_sync.data = mb_scratch_zeroed(call, a->count * plan->team, sizeof(int));
    plan->shares = scratch<T>(call, a->count * (plan->team + 2) * share_length(a->n));
}

void mb_zhetrd_stack_panel_cuda(mb_call *call, const mb_zhetrd_args *a,
                                const mb_zhetrd_panel *panel, mb_zhetrd_plan *plan)
{
    const mb_device *card = device_of(call);
    const double order = double(a->n - panel->first);
    const ThreadGroups blocks(BLOCK, a->count * plan->team);
    Grid grid = blocks.grid(size_t(shared_bytes(a->n)));
    grid.most_shared_bytes = card->shared_bytes - STATIC_BYTES;
    launch_team(zhetrd_stack_panel_kernel, grid, plan->team, call, *a, *panel, *plan, blocks,
                keep_fraction(card, double(a->count) * order * order / 2 * sizeof(T)));
    plan->panel_sync.rounds += 1 + 2 * panel->pairs;
}
