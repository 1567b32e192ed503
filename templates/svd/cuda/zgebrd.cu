// The bidiagonal reduction, on a matrix that stays in shared memory.
// @precisions normal z -> s d c
#include "svd/zgebrd.h"

#include "cuda/reflector.cuh"
#include "cuda/team.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;
using Messages = MessagesOf<T>;

constexpr int MOST_THREADS = 512, MOST_ROWS = 4; // in a thread
constexpr int BATCH = 4;                         // columns that are taken together

// What a step knows of a column: its elements in the row before and in this one, and what it loses
// of u.
struct alignas(16) Scalars {
    T old, loss, element;
};

// How a member is shared out. A team's blocks take turns at the columns. In a block, `down` threads
// cover the rows, and several such groups take turns at batches of the block's columns.
struct Shape {
    int m, n, blocks, columns, rows, down, groups;

    __host__ __device__ int warps() const
    {
        return down / WARP;
    }

    size_t shared_bytes() const
    {
        const size_t elements =
            size_t(columns + groups + 1) * m + size_t(warps()) * (columns + 1) + 2;
        return sizeof(Scalars) * (columns + BATCH) + sizeof(T) * elements;
    }

    // In two rounds: each block's share of a vector, its sum, and a column.
    __host__ __device__ int64_t messages() const
    {
        return int64_t(2) * (blocks + 2) * m;
    }
};

// Step k has column k in c, and the reflector from the right of the step before is yet to be
// applied.
//
// The first pass over the columns multiplies them by c, which gives the reflector u from the left
// and what it leaves of row k. The second applies both reflectors, and multiplies the columns by
// that row. Neither product waits for a norm, since a reflector is only scaled by that. So a step
// takes one sum over the team: each block adds up some rows of it, and sends them to all. All then
// work out the same next c.
template <int ROWS>
class Reduction
{
  public:
    __device__ Reduction(const mb_zgebrd_args &a, const Shape &shape, int64_t member, Team team)
        : shape(shape), team(team), A(mb_zmatrix_alone(a.A, member)),
          d(mb_dvector_member(a.d, member)), e(mb_dvector_member(a.e, member)),
          tauq(mb_zvector_member(a.tauq, member)), taup(mb_zvector_member(a.taup, member)),
          negligible(a.negligible[member])
    {
    }

    __device__ void reduce(int steps)
    {
        load();
        for (int k = 0; k < steps; k++) {
            const bool has_column = column(first) == k;
            first += has_column;
            multiply_by_column(k);
            __syncthreads();
            reflect_column(k, has_column);
            if (k == shape.n - 1)
                return;
            __syncthreads();
            update(k);
            __syncthreads();
            if (team.size > 1)
                exchange(k);
            reflect_row(k);
        }
        store_rest(steps);
    }

  private:
    const Shape &shape;
    Team team;
    const mb_zmatrix A;
    Real *const d, *const e;
    T *const tauq, *const taup;
    const Real negligible;
    const int m = shape.m, thread = int(threadIdx.x), threads = int(blockDim.x),
              block = int(blockIdx.x);
    const int lane = thread % WARP, group = thread / shape.down, warp = thread % shape.down / WARP;
    const int count = (shape.n - block + team.size - 1) / team.size; // of the block's columns,
    int first = 0;                                                   // and the first that is ahead
    Scalars *const scalars = dynamic_shared<Scalars>();
    T *const columns = reinterpret_cast<T *>(scalars + shape.columns + BATCH);
    T *const products = columns + shape.columns * m, *const next = products + shape.groups * m;
    // Each warp's sums for each column, and last for c. Then row k of c and of x.
    T *const sums = next + m, *const pivots = sums + shape.warps() * (shape.columns + 1);
    // The columns have yet to lose x times their `old`. All three are zero above row k.
    T c[ROWS], x[ROWS] = {}, u[ROWS];

    __device__ int row(int r) const
    {
        return (warp * ROWS + r) * WARP + lane;
    }

    __device__ int column(int slot) const
    {
        return slot * team.size + block;
    }

    // The first warp that has a row from k on.
    __device__ static int first_warp(int k)
    {
        return k / (ROWS * WARP);
    }

    __device__ void load()
    {
#pragma unroll 4
        for (int slot = group; slot < count; slot += shape.groups)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (row(r) < m)
                    columns[row(r) + slot * m] = A.data[row(r) + column(slot) * A.ld];
        for (int slot = thread; slot < shape.columns + BATCH; slot += threads)
            scalars[slot] = {};
        // The first column's owner overwrites it, so the others must not read it from A.
        __syncthreads();
        if (team.size > 1) {
            const uint32_t round = ++team.round;
            send_column(round, 0, block == 0 ? columns : nullptr);
            receive(round, 0, shape.blocks + 1, next);
            __syncthreads();
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            c[r] = row(r) < m ? (team.size > 1 ? next : columns)[row(r)] : T{};
    }

    // Leaves A from (k, k) on to another launch.
    __device__ void store_rest(int k) const
    {
        for (int slot = first + group; slot < count; slot += shape.groups)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (row(r) >= k && row(r) < m)
                    A.data[row(r) + column(slot) * A.ld] =
                        column(slot) == k ? c[r]
                                          : multiply_add(-x[r], scalars[slot].element,
                                                         columns[row(r) + slot * m]);
    }

    __device__ T total(int slot, int k) const
    {
        T sum = {};
#pragma unroll 4
        for (int w = first_warp(k); w < shape.warps(); w++)
            sum = sum + sums[w * (shape.columns + 1) + slot];
        return sum;
    }

    __device__ void multiply_by_column(int k)
    {
        if (warp < first_warp(k))
            return;
        T *const own = sums + warp * (shape.columns + 1);
        bool is_below[ROWS];
        Real squares = 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            is_below[r] = row(r) > k && row(r) < m;
            squares = is_below[r] ? add_square(c[r], squares) : squares;
            if (row(r) == k && group == 0) {
                pivots[0] = c[r];
                pivots[1] = x[r];
            }
        }
        if (group == shape.groups - 1)
            if (squares = sum_lanes(squares); lane == 0)
                own[shape.columns] = from_real<T>(squares);
#pragma unroll 2
        for (int start = first + group * BATCH; start < count; start += shape.groups * BATCH) {
            T batch[BATCH] = {};
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                const int slot = min(start + b, count - 1);
                const T old = scalars[slot].element;
#pragma unroll
                for (int r = 0; r < ROWS; r++)
                    if (is_below[r])
                        batch[b] = multiply_add(
                            conj(c[r]), multiply_add(-x[r], old, columns[row(r) + slot * m]),
                            batch[b]);
            }
            const T sum = sum_lanes_transposed(batch);
            if (const int slot = start + lane / (WARP / BATCH);
                lane % (WARP / BATCH) == 0 && slot < count)
                own[slot] = sum;
        }
    }

    __device__ Reflector<T> reflector(T alpha, Real squares) const
    {
        return __builtin_expect(squares <= negligible, false) ? neglecting_reflector(alpha)
                                                              : plain_reflector(alpha, squares);
    }

    __device__ void reflect_column(int k, bool stores)
    {
        const Reflector<T> h = reflector(pivots[0], real(total(shape.columns, k)));
        for (int slot = first + threads - 1 - thread; slot < count; slot += threads) {
            const T old = scalars[slot].element,
                    top = multiply_add(-pivots[1], old, columns[k + slot * m]),
                    loss = conj(h.tau) * multiply_add(conj(h.factor), total(slot, k), top);
            scalars[slot] = {old, loss, top - loss};
        }
        stores = stores && group == 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            u[r] = row(r) > k ? c[r] * h.factor : from_real<T>(row(r) == k);
            if (stores && row(r) > k && row(r) < m)
                A.data[row(r) + k * A.ld] = u[r];
        }
        if (stores && thread == 0) {
            d[k] = h.beta;
            tauq[k] = h.tau;
        }
    }

    // Leaves column k + 1 in `next`, and in each group's `products` its share of the later columns
    // times the conjugate of row k. So row k of those is the sum of that row's squares.
    __device__ void update(int k)
    {
        if (warp < first_warp(k))
            return;
        bool is_left[ROWS];
        T product[ROWS] = {};
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            is_left[r] = row(r) >= k && row(r) < m;
        const auto updated = [&](int r, T element, const Scalars &of) {
            return multiply_add(-u[r], of.loss, multiply_add(-x[r], of.old, element));
        };
        const bool has_next = column(first) == k + 1;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (has_next && group == shape.groups - 1 && is_left[r])
                next[row(r)] = updated(r, columns[row(r) + first * m], scalars[first]);
        for (int start = first + has_next + group * BATCH; start < count;
             start += shape.groups * BATCH) {
            T elements[BATCH][ROWS];
#pragma unroll
            for (int b = 0; b < BATCH; b++)
#pragma unroll
                for (int r = 0; r < ROWS; r++)
                    elements[b][r] =
                        is_left[r] && start + b < count ? columns[row(r) + (start + b) * m] : T{};
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                const Scalars of = scalars[start + b]; // zeros past the end
#pragma unroll
                for (int r = 0; r < ROWS; r++) {
                    elements[b][r] = updated(r, elements[b][r], of);
                    product[r] = multiply_add(elements[b][r], conj(of.element), product[r]);
                }
            }
#pragma unroll
            for (int b = 0; b < BATCH; b++)
#pragma unroll
                for (int r = 0; r < ROWS; r++)
                    if (is_left[r] && start + b < count)
                        columns[row(r) + (start + b) * m] = elements[b][r];
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (is_left[r])
                products[row(r) + group * m] = product[r];
    }

    __device__ T product_at(int i, int groups) const
    {
        T sum = products[i];
#pragma unroll 4
        for (int g = 1; g < groups; g++)
            sum = sum + products[i + g * m];
        return sum;
    }

    // Even and odd rounds use different messages: a block can only be one round ahead of another.
    __device__ Messages *vector_of(uint32_t round, int sender) const
    {
        return reinterpret_cast<Messages *>(team.messages) +
               (round % 2 * (shape.blocks + 2) + sender) * m;
    }

    __device__ void send_column(uint32_t round, int k, const T *from) const
    {
        for (int i = k + thread; from && i < m; i += threads)
            vector_of(round, shape.blocks + 1)[i].write(from[i], round);
    }

    __device__ void receive(uint32_t round, int k, int sender, T *to) const
    {
        const Messages *const from = vector_of(round, sender);
        T values[ROWS];
        for (bool is_complete = false; !warp_is_done(is_complete);) {
            is_complete = true;
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (const int i = k + thread + r * threads; i < m)
                    is_complete &= from[i].read(values[r], round);
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (const int i = k + thread + r * threads; i < m)
                to[i] = values[r];
    }

    // The block's rows of the team's sum. Neighbouring lanes share a row, and take turns at the
    // blocks.
    __device__ void add_shares(uint32_t round, int k) const
    {
        const int height = (m - k + team.size - 1) / team.size, top = k + block * height,
                  end = min(top + height, m);
        const int shift =
                      max(0, min(31 - __clz(threads / height), min(5, 32 - __clz(team.size - 1)))),
                  lanes = 1 << shift;
        for (int start = top + ((thread - lane) >> shift); start < end; start += threads >> shift) {
            const int i = start + (lane >> shift);
            T sum = {};
            for (int done = 0; done < team.size; done += BATCH * lanes) {
                T values[BATCH] = {};
                for (bool is_complete = false; !warp_is_done(is_complete);) {
                    is_complete = true;
#pragma unroll
                    for (int b = 0; b < BATCH; b++)
                        if (const int sender = done + b * lanes + (lane & (lanes - 1));
                            sender < team.size && i < end)
                            is_complete &= vector_of(round, sender)[i].read(values[b], round);
                }
                sum = sum + ((values[0] + values[1]) + (values[2] + values[3]));
            }
            sum = combine_lanes(lanes, sum, Add{});
            if (i < end && (lane & (lanes - 1)) == 0)
                vector_of(round, shape.blocks)[i].write(sum, round);
        }
    }

    // Gives `next` and the first of the `products` for the whole team.
    __device__ void exchange(int k)
    {
        const uint32_t round = ++team.round;
        const bool has_next = column(first) == k + 1;
        for (int i = k + thread; i < m; i += threads)
            vector_of(round, block)[i].write(product_at(i, shape.groups), round);
        send_column(round, k, has_next ? next : nullptr);
        add_shares(round, k);
        if (!has_next)
            receive(round, k, shape.blocks + 1, next);
        receive(round, k, shape.blocks, products);
        __syncthreads();
    }

    __device__ void reflect_row(int k)
    {
        const int groups = team.size > 1 ? 1 : shape.groups;
        const Reflector<T> h = reflector(conj(next[k]), real(product_at(k, groups)));
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            const bool is_below = row(r) > k && row(r) < m;
            const T element = is_below ? next[row(r)] : T{},
                    loss = is_below
                               ? h.tau * multiply_add(h.factor, product_at(row(r), groups), element)
                               : T{};
            c[r] = element - loss;
            x[r] = loss * conj(h.factor);
        }
        for (int slot = first + threads - 1 - thread; slot < count; slot += threads)
            A.data[k + column(slot) * A.ld] = conj(h.factor) * scalars[slot].element;
        if (block == 0 && thread == 0) {
            e[k] = h.beta;
            taup[k] = h.tau;
        }
    }
};

// blockIdx.y counts the members from `first` on.
template <int ROWS>
__global__ __launch_bounds__(MOST_THREADS, 1) void zgebrd_kernel(const mb_zgebrd_args a,
                                                                 const Shape shape, int steps,
                                                                 int64_t first, Team team)
{
    await_inputs();
    if (team.size > 1)
        team.messages += blockIdx.y * shape.messages() * Messages::COUNT;
    Reduction<ROWS>(a, shape, first + blockIdx.y, team).reduce(steps);
}

Shape shape_of(int64_t m, int64_t n, int64_t blocks, int64_t columns_of_group)
{
    const int rows = m <= WARP           ? 1
                     : m <= MOST_THREADS ? 2
                                         : MOST_ROWS,
              columns = int(mb_ceildiv(n, blocks)),
              down = int(mb_roundup(mb_ceildiv(m, rows), WARP)),
              groups = int(mb_min(MOST_THREADS / down, mb_ceildiv(columns, columns_of_group)));
    return {int(m), int(n), int(blocks), columns, rows, down, groups};
}

constexpr int FEW_COLUMNS = 8,
              MANY_COLUMNS = 32; // for a group, if the card has room to spare or not

// The smallest team from `least` blocks on, or one of no blocks.
Shape fitting(const mb_device *card, int64_t m, int64_t n, int64_t least, int64_t columns_of_group)
{
    if (m > int64_t(MOST_THREADS) * MOST_ROWS)
        return {};
    least = mb_max(least, mb_ceildiv(m * n * int64_t(sizeof(T)), card->shared_bytes));
    for (int64_t blocks = least; blocks <= mb_min(n, card->multiprocessors); blocks++)
        if (const Shape shape = shape_of(m, n, blocks, columns_of_group);
            shape.shared_bytes() <= size_t(card->shared_bytes))
            return shape;
    return {};
}

// More blocks make a step shorter, if they do not keep other members waiting.
Shape best_shape(const mb_call *call, int64_t m, int64_t n)
{
    const mb_device *card = device_of(call);
    const Shape least = fitting(card, m, n, 1, MANY_COLUMNS);
    const int64_t room = card->multiprocessors / mb_max(1, call->chunk_members);
    const bool is_small =
        least.blocks == 1 &&
        m * n * int64_t(sizeof(T)) <= int64_t(mb_tuned(MB_GEBRD_BLOCK_KB, card->arch)) << 10;
    const int64_t wanted =
        is_small ? 1 : mb_min(room, mb_ceildiv(n, mb_tuned(MB_GEBRD_COLUMNS, card->arch)));
    const Shape quick = room > 0 ? fitting(card, m, n, wanted, FEW_COLUMNS) : Shape{};
    return quick.blocks > 0 && (quick.blocks == 1 || least.blocks > 1 || !is_small) ? quick : least;
}

// What is left after some steps needs a smaller team, and less room beside other members.
int64_t steps_for(const mb_call *call, const Shape &shape)
{
    const mb_device *card = device_of(call);
    const bool others_wait = call->chunk_members * shape.blocks > card->multiprocessors,
               is_last = shape.n <= 2 * WARP || (!others_wait && shape.rows < MOST_ROWS);
    const int64_t rest = shape.n * (100 - mb_tuned(MB_GEBRD_PERCENT, card->arch)) / 100;
    return is_last ? shape.n : shape.n - rest / WARP * WARP;
}

// Returns the number of steps that it took.
int64_t reduce_some(mb_call *call, const mb_zgebrd_args *a)
{
    MB_SCOPE(call);
    const mb_device *card = device_of(call);
    const Shape shape = best_shape(call, a->A.m, a->A.n);
    const int64_t members = a->A.stack.count, steps = steps_for(call, shape),
                  teams = mb_min(members, card->multiprocessors / mb_max(1, shape.blocks));
    mb_sync_buffer sync =
        sync_scratch(call, shape.blocks > 1 ? teams * shape.messages() * Messages::COUNT : 0);
    const auto kernel = shape.rows == 1   ? zgebrd_kernel<1>
                        : shape.rows == 2 ? zgebrd_kernel<2>
                                          : zgebrd_kernel<MOST_ROWS>;
    for_teams(call, shape.blocks, members, shape.down * shape.groups,
              [&](Grid grid, int64_t first) {
                  grid.shared_bytes = shape.shared_bytes();
                  grid.most_shared_bytes = card->shared_bytes;
                  launch_team(kernel, grid, shape.blocks, call, *a, shape, int(steps), first,
                              next_team(&sync, shape.blocks, shape.n));
              });
    return steps;
}

} // namespace

bool mb_zgebrd_fits(const mb_call *call, int64_t m, int64_t n)
{
    return fitting(device_of(call), m, n, 1, MANY_COLUMNS).blocks > 0;
}

void mb_zgebrd_cuda(mb_call *call, const mb_zgebrd_args *a)
{
    for (int64_t k = 0, n = a->A.n; k < n;) {
        const mb_zgebrd_args rest = {
            mb_zmatrix_from(a->A, k, k),        mb_zvector_part(a->tauq, k, n - k),
            mb_zvector_part(a->taup, k, n - k), mb_dvector_part(a->d, k, n - k),
            mb_dvector_part(a->e, k, n - k),    a->negligible};
        k += reduce_some(call, &rest);
    }
}
