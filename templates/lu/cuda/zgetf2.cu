// @precisions normal z -> s d c
#include "lu/cuda/zgetf2.cuh"

#include "blas/zheadroom.h"
#include "cuda/team.cuh"
#include "tuning.h"

namespace
{

constexpr int WARPS = 8, THREADS = WARPS * WARP, NARROW_PANEL = 16, SUBPANEL = 8;
// The most elements that a thread keeps in registers.
constexpr int HELD = sizeof(T) == 16 ? 32 : 64;

using Entry = Candidate<int>;
// The part of a row that fits in one message. A block sends its candidate's row as Words, and then
// the candidate's key and row number.
using Word = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
constexpr int BLOCK_MESSAGES = WIDE_PANEL * sizeof(T) / sizeof(Word) + 8;

template <int>
struct Column {
};

// A block's rows of the panel, in registers. A thread has ROWS whole rows, so an update needs only
// the pivot's row. Rows never move: a swap exchanges their numbers, and they go to their places at
// the end.
//
// In a step, each warp proposes a pivot, all threads pick the best of those, and its owner copies
// the row to shared memory. In a team, the owner's warp then sends it to the other blocks, each
// warp proposes the best of some blocks' pivots, and all pick again. A step is one long chain of
// dependent instructions, so every branch in it counts.
//
// Registers can only be named by constants, and unrolled steps would not fit the instruction cache.
// So the SUBPANEL of columns that is being eliminated rotates by one in each step, which keeps the
// current column at its front.
template <int WIDTH, int ROWS>
class Panel
{
  public:
    static constexpr int HEIGHT = ROWS * THREADS;

    struct Shared {
        Entry of_warps[WARPS], of_blocks[WARPS];
        alignas(16) T rows[WARPS + 1][WIDTH]; // other blocks' candidates, then the block's own
    };

    __device__ Panel(const mb_zlu &lu, Team team, bool is_cluster, Shared (&both)[2])
        : lu(lu), team(team), is_cluster(is_cluster), shared(both), other(both + 1)
    {
    }

    __device__ void factor()
    {
        load();
        Entry recorded = {}; // the pivot of the column with the thread's number
#pragma unroll 1
        for (int j = 0; j < n; j++) {
            const Entry own = best_of_thread(j);
            const bool leads_warp = best_lane(own, lane) == lane;
            if (leads_warp)
                shared->of_warps[warp] = own;
            const int winner = pick(shared->of_warps);
            Entry pivot = shared->of_warps[winner];
            if (leads_warp && warp == winner)
                in_subpanel(j, [&](auto front) { show(front, own.row); });
            int source = WARPS;
            if (team.size == 1) {
                __syncthreads();
            } else {
                exchange(warp == winner, pivot);
                source = pick(shared->of_blocks);
                pivot = shared->of_blocks[source];
            }
            eliminate(j, pivot.row, shared->rows[source]);
            recorded = thread == j ? pivot : recorded;
            Shared *const used = shared;
            shared = other;
            other = used;
        }
        if (blockIdx.x == 0 && warp == 0)
            record_pivots(lu, recorded);
        store();
    }

  private:
    static constexpr int WORDS = WIDTH * sizeof(T) / sizeof(Word);

    const mb_zlu &lu;
    Team team;
    const bool is_cluster;
    // A double buffer: steps alternate between the two. nvcc would compute a constant address anew
    // at each use, slowly.
    Shared *shared, *other;
    const mb_zmatrix A = mb_zlu_panel(&lu);
    const int n = int(A.n), thread = int(threadIdx.x), lane = thread % WARP,
              warps = int(blockDim.x) / WARP, warp = shuffle(thread / WARP, 0);
    T a[ROWS][WIDTH], current[ROWS];
    int numbers[ROWS]; // -1 for a row past the end
    bool has_tiny_row = false;

    // Calls body with the first column of j's subpanel, as a constant.
    template <int FRONT = 0, int END = WIDTH, class Body>
    __device__ static void in_subpanel(int j, Body body)
    {
        constexpr int MIDDLE = (FRONT + END) / 2;
        if constexpr (END - FRONT == SUBPANEL)
            body(Column<FRONT>{});
        else if (j < MIDDLE)
            in_subpanel<FRONT, MIDDLE>(j, body);
        else
            in_subpanel<MIDDLE, END>(j, body);
    }

    __device__ static int origin(int r)
    {
        return int(blockIdx.x * HEIGHT + threadIdx.x) + r * THREADS;
    }

    __device__ void load()
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            numbers[r] = origin(r) < A.m ? origin(r) : -1;
            const int length = numbers[r] < 0 ? 0 : n;
            const T *from = A.data + origin(r);
#pragma unroll
            for (int c = 0; c < WIDTH; c++, from += A.ld)
                a[r][c] = c < length ? *from : T{};
            current[r] = a[r][0];
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            has_tiny_row |= is_tiny_row(size_of_row(a[r]));
    }

    __device__ Entry best_of_thread(int j) const
    {
        Entry best = {};
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            const Entry entry = Entry::of(current[r], numbers[r]);
            best = numbers[r] >= j && (r == 0 || entry.beats(best)) ? entry : best;
        }
        return best;
    }

    __device__ int pick(const Entry (&entries)[WARPS]) const
    {
        __syncthreads();
        const Entry entry = entries[lane % WARPS];
        return best_lane({lane < warps ? entry.key : 0, entry.row}, lane);
    }

    template <int FRONT>
    __device__ void show(Column<FRONT>, int number)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (ROWS == 1 || numbers[r] == number)
#pragma unroll
                for (int c = FRONT; c < WIDTH; c++)
                    shared->rows[WARPS][c] = a[r][c];
    }

    __device__ Message *messages_of(int rank) const
    {
        Message *const messages = team.messages + team.round % 2 * BLOCK_MESSAGES;
        return is_cluster ? in_cluster_block(messages, rank) : messages + 2 * rank * BLOCK_MESSAGES;
    }

    // Warp w proposes the best pivot of the blocks w, w + 8, ...
    __device__ void exchange(bool has_best, Entry best)
    {
        const uint32_t round = ++team.round;
        if (has_best) {
            Message *messages = messages_of(int(blockIdx.x));
            if (lane < 2)
                write_message(messages + WORDS + lane, lane == 0 ? best.key : uint64_t(best.row),
                              round);
            __syncwarp();
#pragma unroll
            for (int w = 0; w < WORDS; w += WARP)
                if (lane < WORDS)
                    write_message(messages + w + lane,
                                  reinterpret_cast<const Word *>(shared->rows[WARPS])[w + lane],
                                  round);
        }
        if (warp < team.size)
            enter_blocks(round);
        else if (lane == 0)
            shared->of_blocks[warp] = {};
    }

    // A lane reads one block's entry. The first block's row is read beside them, which saves a
    // second trip to L2 if that is the best, as always in a team of up to eight.
    __device__ void enter_blocks(uint32_t round)
    {
        const bool has_block = warp + lane * WARPS < team.size;
        const Message *entry_messages = messages_of(has_block ? warp + lane * WARPS : warp) + WORDS;
        Message key, row, words[(WORDS + WARP - 1) / WARP];
        const auto read_row = [&](int rank) {
            bool complete = true;
#pragma unroll
            for (int w = 0; w * WARP < WORDS; w++) {
                words[w] = read_message(messages_of(rank) + (w * WARP + lane) % WORDS);
                complete &= has_arrived(words[w], round);
            }
            return complete;
        };
        for (bool complete = false; !complete;) {
            key = read_message(entry_messages);
            row = read_message(entry_messages + 1);
            complete = read_row(warp);
            complete &= has_arrived(key, round);
            complete &= has_arrived(row, round);
            complete = warp_is_done(complete);
        }
        const Entry entry = {has_block ? value_of<uint64_t>(key) : 0, value_of<int>(row)};
        const int best = team.size <= WARPS ? 0 : best_lane(entry, lane);
        for (bool complete = best == 0; !complete;)
            complete = warp_is_done(read_row(warp + best * WARPS));
        if (lane == best)
            shared->of_blocks[warp] = entry;
#pragma unroll
        for (int w = 0; w * WARP < WORDS; w++)
            if (lane < WORDS)
                reinterpret_cast<Word *>(shared->rows[warp])[w * WARP + lane] =
                    value_of<Word>(words[w]);
    }

    // u is the row with the number p, rotated like all others.
    __device__ void eliminate(int j, int p, const T (&u)[WIDTH])
    {
        T factors[ROWS];
        find_multipliers(current, u[j & -SUBPANEL], has_tiny_row, factors);
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            numbers[r] = numbers[r] == p ? j : numbers[r] == j ? p : numbers[r];
            current[r] = numbers[r] > j ? factors[r] : current[r];
            factors[r] = numbers[r] > j ? factors[r] : T{};
        }
        in_subpanel(
            j, [&](auto front) { update(front, SUBPANEL - 1 - (j & (SUBPANEL - 1)), factors, u); });
    }

    // Finished rows and columns subtract a product with zero, which saves branches. The current
    // column goes to the back of its subpanel, behind the `unfinished` ones and the others.
    template <int FRONT>
    __device__ void update(Column<FRONT>, int unfinished, const T (&factors)[ROWS],
                           const T (&u)[WIDTH])
    {
        constexpr int END = FRONT + SUBPANEL;
#pragma unroll
        for (int c = FRONT + 1; c < WIDTH; c++) {
            const T above = c >= END || c - FRONT <= unfinished ? u[c] : T{};
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                a[r][c < END ? c - 1 : c] = multiply_add(-factors[r], above, a[r][c]);
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            a[r][END - 1] = current[r];
            current[r] = unfinished ? a[r][FRONT] : a[r][END % WIDTH];
        }
    }

    __device__ void store()
    {
        Swaps &swaps = swaps_of(lu);
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            if (numbers[r] < 0)
                continue;
            if (numbers[r] < n)
                swaps.source[numbers[r]] = origin(r);
            if (origin(r) < n)
                swaps.target[origin(r)] = numbers[r];
        }
#pragma unroll
        for (int c = 0; c < WIDTH; c++) {
            // A subpanel that is not full has not come all the way round.
            const int column =
                c / SUBPANEL == n / SUBPANEL ? c / SUBPANEL * SUBPANEL + (c + n) % SUBPANEL : c;
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (column < n && numbers[r] >= 0)
                    (A.data + column * A.ld)[numbers[r]] = a[r][c];
        }
    }
};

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
    for (unsigned i = threadIdx.x; i < A.m; i += THREADS)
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

// A row of the grid takes a member, from `first` on. A team that is a cluster keeps each block's
// messages in its shared memory, which others reach much sooner than L2. A block with few rows has
// fewer warps.
template <class P>
__global__ __launch_bounds__(THREADS, 1) void zgetf2_kernel(const mb_zlu all, int64_t first,
                                                            Team team, bool is_cluster)
{
    __shared__ typename P::Shared shared[2];
    if (is_cluster) {
        team.messages = dynamic_shared<Message>();
        if (threadIdx.x < 2 * BLOCK_MESSAGES)
            team.messages[threadIdx.x] = {};
        sync_cluster();
    } else if (team.size > 1) {
        team.messages += blockIdx.y * Team::message_count(team.size, BLOCK_MESSAGES);
    }
    __shared__ magma_zreal_t scales[THREADS];
    const bool has_scales = all.first < all.scaled;
    if (has_scales) {
        await_inputs_for_both();
        scales[threadIdx.x] =
            make_room(mb_zmatrix_alone(all.A, first + blockIdx.y), int(all.count));
    } else {
        await_inputs();
    }
    const mb_zlu lu = member_of(all, first + blockIdx.y);
    P(lu, team, is_cluster, shared).factor();
    if (has_scales && __syncthreads_or(scales[threadIdx.x] != 1) && threadIdx.x < lu.count)
        mb_zheadroom_multiply(own_column(lu.A, threadIdx.x + 1), 1 / scales[threadIdx.x], 0, 1);
    if (is_cluster)
        sync_cluster();
}

using Short = Panel<WIDE_PANEL, 1>;
using Wide = Panel<WIDE_PANEL, HELD / WIDE_PANEL>;
using Narrow = Panel<NARROW_PANEL, HELD / NARROW_PANEL>;

int64_t largest_team(const mb_call *call)
{
    return mb_min(mb_min(device_of(call)->multiprocessors, MOST_BLOCKS),
                  mb_tuned(MB_LU_TEAM, mb_call_arch(call)));
}

// One row for each thread makes the shortest step, unless that needs several blocks where more rows
// would fit in one.
bool is_short(const mb_call *call, const mb_zlu *lu)
{
    const int64_t rows = lu->A.m - lu->first,
                  most =
                      mb_min(largest_team(call), mb_tuned(MB_LU_SHORT_BLOCKS, mb_call_arch(call)));
    return rows <= Short::HEIGHT ||
           (lu->A.stack.count == 1 && rows > Wide::HEIGHT && rows <= most * Short::HEIGHT);
}

// Half the columns make room for twice the rows, which pays if one block then suffices.
int panel_width(const mb_call *call, const mb_zlu *lu)
{
    const int64_t rows = lu->A.m - lu->first, most = largest_team(call);
    if (rows > most * Narrow::HEIGHT)
        return 1;
    const int64_t blocks =
        lu->A.stack.count > 1 ? 1 : mb_tuned(MB_LU_NARROW_BLOCKS, mb_call_arch(call));
    const bool prefers_narrow = rows > Wide::HEIGHT && rows <= blocks * Narrow::HEIGHT;
    return prefers_narrow || rows > most * Wide::HEIGHT ? NARROW_PANEL : WIDE_PANEL;
}

template <class P>
void run(mb_call *call, mb_zlu *lu)
{
    const int64_t rows = lu->A.m - lu->first;
    const int blocks = int(mb_ceildiv(rows, P::HEIGHT));
    const bool is_cluster = blocks > 1 && blocks <= largest_cluster(call);
    launch_panels(zgetf2_kernel<P>, call, *lu, blocks,
                  unsigned(mb_min(THREADS, mb_roundup(rows, WARP))),
                  is_cluster ? 2 * BLOCK_MESSAGES * sizeof(Message) : 0, &lu->sync, int(lu->count));
    mb_zgetrf_rows_catch_up(call, lu, blocks > 1 && !is_cluster);
}

} // namespace

void mb_zgetf2_plan_cuda(mb_call *call, mb_zlu *lu)
{
    lu->narrowest = WIDE_PANEL;
    lu->widest = mb_roundup(mb_tuned(MB_LU_BLOCK, mb_call_arch(call)), WIDE_PANEL);
    // A stack's products fill the card at any rank, and wider blocks pass over it less often.
    const int64_t members = lu->A.stack.count, blocks = mb_ceildiv(lu->A.m, Short::HEIGHT);
    lu->share = members > 1 ? 4 : mb_tuned(MB_LU_BLOCK_SHARE, mb_call_arch(call));
    lu->scaled = lu->A.m <= Wide::HEIGHT ? mb_min(mb_min(lu->A.m, lu->A.n), WIDE_PANEL) : 0;
    lu->work = scratch<Swaps>(call, 2 * members);
    if (blocks > 1)
        lu->sync = sync_scratch(
            call,
            Team::message_count(int(mb_min(blocks * members, device_of(call)->multiprocessors)),
                                BLOCK_MESSAGES));
}

void mb_zgetf2_fit_cuda(mb_call *call, mb_zlu *lu)
{
    lu->count = mb_min(lu->count, panel_width(call, lu));
}

void mb_zgetf2_cuda(mb_call *call, mb_zlu *lu)
{
    const int width = panel_width(call, lu);
    if (width == WIDE_PANEL && is_short(call, lu))
        run<Short>(call, lu);
    else if (width == NARROW_PANEL)
        run<Narrow>(call, lu);
    else if (width == WIDE_PANEL)
        run<Wide>(call, lu);
    else
        mb_zgetf2_column_cuda(call, lu);
}
