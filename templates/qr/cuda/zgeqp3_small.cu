// QR with column pivoting in one launch, on a matrix that stays in the shared memory of a block or
// a team. The blocks take turns at the columns. Some neighbouring lanes share a column, and measure
// its norm while they reflect it.
//
// A step of a team takes two exchanges: all blocks name their best columns, and the winner sends
// its reflector. A column never leaves its block, which only notes the place that it will have.
// @precisions normal z -> s d c
#include "cuda/team_gather.cuh"
#include "cuda/thread_group.cuh"
#include "qr/cuda/zgeqp3.cuh"

namespace
{

constexpr int MOST_THREADS = 512, LANE_ROWS = 16;
constexpr int TEAM_COLUMNS = 8; // a block of a team takes at least so many, if they fit
constexpr int WORDS = sizeof(Candidate) / sizeof(uint64_t);

struct alignas(16) Column {
    uint64_t key;
    Real norm, scale;
    int place, number; // in A P from 0, and in A from 1
};

struct Layout {
    int size, columns; // blocks, and each one's most columns
    int lanes, ld;

    // With an odd multiple of the lanes, a warp's columns are in different banks.
    Layout(int64_t m, int64_t n, int64_t most_columns)
        : size(int(mb_ceildiv(n, most_columns))), columns(int(mb_ceildiv(n, size))),
          lanes(power_of_two_from(mb_min(WARP, mb_max(mb_ceildiv(m, LANE_ROWS), WARP / columns)))),
          ld(int(mb_ceildiv(m, lanes) | 1) * lanes)
    {
    }

    // A team also has its candidates, and a column for the reflector.
    int64_t bytes() const
    {
        const int64_t column = ld * int64_t(sizeof(T));
        return columns * (column + int64_t(sizeof(Column))) +
               (size > 1 ? size * int64_t(sizeof(Candidate)) + column : 0);
    }

    // The candidates of even and odd steps, and the reflector.
    __host__ __device__ int messages() const
    {
        return size > 1 ? 2 * WORDS * size + ld * MessagesOf<T>::COUNT : 0;
    }
};

class Steps
{
  public:
    __device__ Steps(const mb_zgeqp3_args &a, Real *scales, const Layout &layout, Message *messages)
        : a(a), scales(scales + member * n), layout(layout),
          messages(messages + member * layout.messages())
    {
    }

    __device__ void take()
    {
        load();
        for (int k = 0; k < min(m, n); k++) {
            const int64_t winner = choose(k);
            const int place = int(winner >> 32), turn = int(winner & INT32_MAX);
            const bool is_own = turn % size == block;
            const T tau = is_own ? make_reflector(k, turn / size) : receive_reflector(k);
            const T *const v = is_own ? column_in(done++) : column_in(layout.columns);
            reflect(k, v, tau, place);
        }
        store();
    }

  private:
    const mb_zgeqp3_args &a;
    const int64_t member = blockIdx.y;
    const int m = int(a.A.m), n = int(a.A.n);
    Real *const scales;
    const Layout &layout;
    Message *const messages;
    const int size = layout.size, block = int(blockIdx.x), thread = int(threadIdx.x),
              threads = int(blockDim.x), lanes = layout.lanes, lane = thread % lanes,
              group = thread / lanes, groups = threads / lanes;
    const int count = (n - block + size - 1) / size; // of the block's columns,
    int done = 0;                                    // and of those that are reflectors
    Column *const columns = dynamic_shared<Column>();
    Candidate *const candidates = reinterpret_cast<Candidate *>(columns + layout.columns);
    T *const elements = reinterpret_cast<T *>(candidates + (size > 1 ? size : 0));

    __device__ T *column_in(int slot) const
    {
        return elements + slot * layout.ld;
    }

    __device__ MessagesOf<T> *reflector_messages() const
    {
        return reinterpret_cast<MessagesOf<T> *>(messages + 2 * WORDS * size);
    }

    __device__ void load() const
    {
        const mb_zmatrix A = mb_zmatrix_alone(a.A, member);
#pragma unroll 4
        for (int e = thread; e < m * count; e += threads)
            column_in(e / m)[e % m] = A.data[e % m + (e / m * size + block) * A.ld];
        __syncthreads();
        for (int slot = group; slot - group < count; slot += groups) {
            const T *const column = column_in(min(slot, count - 1));
            const int c = slot * size + block;
            Real squares = 0;
            for (int i = lane; i < m; i += lanes)
                squares = add_square(column[i], squares);
            if (const Real norm = norm_of(lanes, squares, column, lane, m);
                slot < count && lane == 0)
                columns[slot] = {key_of(norm, scales[c]), norm, scales[c], c, c + 1};
        }
        __syncthreads();
    }

    // All blocks have loaded their columns before any gets past its first exchange.
    __device__ void store() const
    {
        const mb_zmatrix A = mb_zmatrix_alone(a.A, member);
        for (int e = thread; e < m * count; e += threads)
            A.data[e % m + columns[e / m].place * A.ld] = column_in(e / m)[e % m];
        for (int slot = thread; slot < count; slot += threads) {
            scales[columns[slot].place] = columns[slot].scale;
            mb_integers_member(a.jpvt, member)[columns[slot].place] = columns[slot].number;
        }
    }

    // The pivot's place in the upper half of the bits, and in the lower one its slot and block.
    // Every warp finds the same.
    __device__ int64_t choose(int k) const
    {
        Candidate best = {};
        for (int slot = done + thread % WARP; slot < count; slot += WARP)
            if (const int64_t place = columns[slot].place; k >= a.fixed || place == k)
                best = better(best, {columns[slot].key, place << 32 | (slot * size + block)});
        best = best_of_warp(best);
        if (size == 1)
            return best.column;
        Message *const all = messages + k % 2 * WORDS * size;
        if (thread < WORDS)
            write_message(all + block * WORDS + thread,
                          thread == 0 ? best.key : uint64_t(best.column), k + 1);
        receive_messages(all, reinterpret_cast<uint64_t *>(candidates), WORDS * size, k + 1);
        return best_of(candidates, size).column;
    }

    // Moves the pivot to the block's first open slot, and returns tau.
    __device__ T make_reflector(int k, int slot) const
    {
        T *const v = column_in(done), *const pivot = column_in(slot);
        const Real scale = unit_scale(columns[slot].norm);
        PivotSquares squares;
#pragma unroll 4
        for (int i = k + 1 + thread % WARP; i < m; i += WARP)
            squares.add(pivot[i], scale);
        const Reflector<T> h = pivot_reflector(pivot[k], squares.of_warp(), scale);
        __syncthreads();
        for (int i = thread; i < m; i += threads) {
            const T old = pivot[i], element = i > k ? old * scale * h.factor : old;
            if (size > 1 && i >= k)
                reflector_messages()[i].write(i > k ? element : h.tau, k + 1);
            pivot[i] = v[i];
            v[i] = i == k ? from_real<T>(h.beta) : element;
        }
        if (thread == 0) {
            mb_zvector_member(a.tau, member)[k] = h.tau;
            exchange(columns[done], columns[slot]);
            columns[done].place = k;
        }
        __syncthreads();
        return h.tau;
    }

    // tau comes in row k.
    __device__ T receive_reflector(int k) const
    {
        constexpr int BATCH = 4;
        T *const v = column_in(layout.columns);
        for (int i = k + thread; i - thread % WARP < m; i += BATCH * threads) {
            T batch[BATCH];
            for (bool complete = false; !complete;) {
                complete = true;
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (i + b * threads < m)
                        complete &= reflector_messages()[i + b * threads].read(batch[b], k + 1);
                complete = warp_is_done(complete);
            }
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                if (i + b * threads < m)
                    v[i + b * threads] = batch[b];
        }
        __syncthreads();
        return v[k];
    }

    // The column that stood in place k gets the pivot's.
    __device__ void reflect(int k, const T *v, T tau, int pivots_place) const
    {
        constexpr int BATCH = 4;
        for (int slot = done + group; slot - thread % WARP / lanes < count; slot += groups) {
            T *const column = column_in(min(slot, count - 1));
            const int start = k + 1 + lane, end = slot < count ? m : 0;
            const bool leads = slot < count && lane == 0;
            T dot = leads ? column[k] : T{};
#pragma unroll 4
            for (int i = start; i < end; i += lanes)
                dot = multiply_add(conj(v[i]), column[i], dot);
            const T loss = conj(tau) * combine_lanes<true>(lanes, dot, Add{});
            Real squares = slot < count ? 0 : 1;
            for (int i = start; i < end; i += BATCH * lanes) {
                T batch[BATCH];
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (const int row = i + b * lanes; row < end)
                        batch[b] = multiply_add(-v[row], loss, column[row]);
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (const int row = i + b * lanes; row < end) {
                        column[row] = batch[b];
                        squares = add_square(batch[b], squares);
                    }
            }
            if (const Real norm = norm_of(lanes, squares, column, start, end); leads) {
                Column &own = columns[slot];
                column[k] = column[k] - loss;
                own.norm = norm;
                own.key = key_of(norm, own.scale);
                own.place = own.place == k ? pivots_place : own.place;
            }
        }
        __syncthreads();
    }
};

__global__ __launch_bounds__(MOST_THREADS) void zgeqp3_small_kernel(const mb_zgeqp3_args a,
                                                                    Real *scales, Layout layout,
                                                                    Message *messages)
{
    await_inputs();
    Steps(a, scales, layout, messages).take();
}

} // namespace

bool mb_zgeqp3_small_cuda(mb_call *call, const mb_zgeqp3_args *args, magma_zreal_t *scales)
{
    const mb_device *device = device_of(call);
    const int64_t m = args->A.m, n = args->A.n, members = args->A.stack.count,
                  room = device->shared_bytes,
                  blocks = mb_max(1, device->multiprocessors / mb_max(1, call->chunk_members));
    if (m > mb_tuned(MB_GEQP3_SHARED_ROWS, device->arch) ||
        n > blocks * room / (m * int64_t(sizeof(T))))
        return false;
    Layout layout(m, n, n);
    if (layout.bytes() > room)
        layout = Layout(m, n, mb_max(TEAM_COLUMNS, mb_ceildiv(n, blocks)));
    if (layout.bytes() > room)
        layout = Layout(m, n, mb_ceildiv(n, blocks));
    if (layout.bytes() > room)
        return false;
    MB_SCOPE(call);
    const int64_t threads = mb_roundup(int64_t(layout.columns) * layout.lanes, WARP);
    Grid grid = {dim3(unsigned(layout.size), unsigned(members)),
                 unsigned(mb_min(MOST_THREADS, threads)), size_t(layout.bytes())};
    grid.most_shared_bytes = size_t(room);
    const mb_sync_buffer sync = sync_scratch(call, members * layout.messages());
    launch_team(zgeqp3_small_kernel, grid, layout.size, call, *args, scales, layout,
                static_cast<Message *>(sync.data));
    return true;
}
