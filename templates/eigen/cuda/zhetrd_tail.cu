// The end of the tridiagonal reduction, on a matrix that stays in shared memory. Its last columns
// take less time in one block than the messages between many would, and go to the stacks' kernel.
// @precisions normal z -> s d c
#include "eigen/cuda/zhetrd_step.cuh"
#include "tuning.h"

namespace
{

constexpr int ROWS = sizeof(T) == 16 ? 3 : 4;           // of each vector, in a thread's registers
constexpr int BATCH = 4;                                // columns that are updated together
constexpr int STATIC_BYTES = 1024;                      // of shared memory, at most
constexpr int LAST_COLUMNS = sizeof(T) == 16 ? 64 : 96; // for one block

// What the owner of column j tells the others in round k: row j of A v and of column k.
struct Entry {
    T product, element;
};

constexpr int WORDS = sizeof(Entry) / sizeof(uint64_t);

// The blocks take turns at the columns, and hold both triangles of them. So an element of A v is a
// sum within one block, and column k is spread over all as row k. A step then takes one exchange:
// each block gets all of A v and of the next column, and from those works out w and the next v for
// itself, to the same bits. One pass over its columns updates them and multiplies them by that v.
//
// Thread t has the rows t, t + THREADS, ... Messages pass as in a team. A block leaves once it has
// no more to send, because nothing would keep the others from overwriting what it reads.
class Tail
{
  public:
    // In shared memory: the column, its sum in each warp, and its own elements of v and w.
    static int64_t column_bytes(int64_t order)
    {
        return (order + WARPS + 2) * int64_t(sizeof(T));
    }

    __device__ Tail(const mb_zhetrd_args &a, int order, Message *messages)
        : a(a), order(order), messages(messages)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            slot_of_row[r] = row(r) % blocks == block ? row(r) / blocks : -1;
    }

    // All of the columns, or else so many, and then the rest of the matrix is stored.
    __device__ void reduce(int steps)
    {
        load();
        T tau = {};
        for (int k = 0;; k++) {
            send(k);
            done += column(done) == k;
            if (done == count && k < order - 1)
                return;
            T w[ROWS], x[ROWS], next[ROWS] = {};
            receive(k, w, x);
            finish_w(k, tau, w, x);
            // The owner of the next column is still here to store this one.
            const bool stores = done == count || column(done) == k + 1;
            if (k == steps) {
                __syncthreads();
                update(k + 1, w, next);
                store_rest(k, stores, x);
                return;
            }
            each_row(k, [&](int r) {
                if (stores && row(r) == k)
                    store_diagonal(a, first + k, x[r]);
            });
            if (k == order - 1)
                return;
            const Step step(first + k, least, alone, [&](auto visit) {
                each_row(k + 1, [&](int r) { visit(first + row(r), x[r]); });
            });
            each_row(k + 1, [&](int r) {
                next[r] = step.v(first + row(r), x[r]);
                if (stores)
                    step.store(a, first + row(r), next[r]);
            });
            update(k + 1, w, next);
            tau = step.tau();
        }
    }

  private:
    const mb_zhetrd_args &a;
    const int order;
    Message *const messages;
    const int64_t first = a.n - order;
    const Real least = least_sum(a);
    const int thread = int(threadIdx.x), block = int(blockIdx.x), blocks = int(gridDim.x);
    const int count = (order - block + blocks - 1) / blocks; // of the block's columns,
    int done = 0;                                            // and of those that are behind
    T *const columns = dynamic_shared<T>(), *const warp_sums = columns + count * order;
    T *const own_v = warp_sums + WARPS * count, *const own_w = own_v + count;
    int slot_of_row[ROWS]; // which of its columns has the row's number, or -1
    Team alone = {nullptr, 1, 0};
    T v[ROWS] = {};

    __device__ int row(int r) const
    {
        return r * THREADS + thread;
    }

    __device__ int column(int slot) const
    {
        return slot * blocks + block;
    }

    template <class Visit>
    __device__ void each_row(int from, Visit visit) const
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (row(r) >= from && row(r) < order)
                visit(r);
    }

    __device__ Message *message_of(int k, int word, int j) const
    {
        return messages + (k % 2 * WORDS + word) * order + j;
    }

    __device__ void load()
    {
        for (int slot = 0; slot < count; slot++)
            each_row(0, [&](int r) {
                const int i = row(r), j = column(slot);
                const T stored = *mb_zhetrd_element(&a, first + max(i, j), first + min(i, j));
                columns[slot * order + i] = real_if(i == j, conj_if(i < j, stored));
            });
        for (int i = thread; i < WARPS * count; i += THREADS)
            warp_sums[i] = T{};
    }

    // Column k is in x.
    __device__ void store_rest(int k, bool with_x, const T (&x)[ROWS]) const
    {
        each_row(k, [&](int r) {
            if (with_x)
                *mb_zhetrd_element(&a, first + row(r), first + k) = x[r];
            for (int slot = done; slot < count && column(slot) <= row(r); slot++)
                *mb_zhetrd_element(&a, first + row(r), first + column(slot)) =
                    columns[slot * order + row(r)];
        });
    }

    __device__ void send(int k) const
    {
        __syncthreads();
#pragma unroll 1
        for (int slot = done + thread; slot < count; slot += THREADS) {
            Entry entry = {T{}, conj(columns[slot * order + k])};
#pragma unroll
            for (int warp = 0; warp < WARPS; warp++)
                entry.product = entry.product + warp_sums[warp * count + slot];
            uint64_t words[WORDS];
            memcpy(words, &entry, sizeof entry);
#pragma unroll
            for (int word = 0; word < WORDS; word++)
                write_message(message_of(k, word, column(slot)), words[word], k + 1);
        }
    }

    // Rows before k get zeros.
    __device__ void receive(int k, T (&products)[ROWS], T (&elements)[ROWS]) const
    {
        Message received[ROWS][WORDS] = {};
        unsigned missing = 0;
        each_row(k, [&](int r) { missing |= 1U << r; });
        while (!warp_is_done(!missing)) {
#pragma unroll
            for (int r = 0; r < ROWS; r++)
#pragma unroll
                for (int word = 0; word < WORDS; word++)
                    if (missing >> r & 1)
                        received[r][word] = read_message(message_of(k, word, row(r)));
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                bool complete = true;
#pragma unroll
                for (const Message &message : received[r])
                    complete &= has_arrived(message, k + 1);
                missing &= ~(unsigned(complete) << r);
            }
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            uint64_t words[WORDS];
#pragma unroll
            for (int word = 0; word < WORDS; word++)
                words[word] = value_of<uint64_t>(received[r][word]);
            Entry entry;
            memcpy(&entry, words, sizeof entry);
            products[r] = entry.product;
            elements[r] = entry.element;
        }
    }

    // Turns A v into w, and brings column k, in x, up to date.
    __device__ void finish_w(int k, T tau, T (&w)[ROWS], T (&x)[ROWS])
    {
        Correction correction(tau);
        each_row(k, [&](int r) { w[r] = correction.add_row(v[r], w[r], row(r) == k); });
        correction.share(alone);
        each_row(k, [&](int r) {
            w[r] = correction.w(v[r], w[r]);
            x[r] = correction.updated(x[r], v[r], w[r]);
            if (slot_of_row[r] >= 0) {
                own_v[slot_of_row[r]] = -conj(v[r]);
                own_w[slot_of_row[r]] = -conj(w[r]);
            }
        });
    }

    // The rows from `top` on lose v w^H + w v^H, and are multiplied by the next v.
    __device__ void update(int top, const T (&w)[ROWS], const T (&next)[ROWS])
    {
        const int lane = thread % WARP;
        for (int start = done; start < count; start += BATCH) {
            const auto slot = [&](int b) { return min(start + b, count - 1); };
            T sums[BATCH] = {}, v_j[BATCH], w_j[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                v_j[b] = own_v[slot(b)];
                w_j[b] = own_w[slot(b)];
            }
            each_row(top, [&](int r) {
                T elements[BATCH];
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    elements[b] = columns[slot(b) * order + row(r)];
#pragma unroll
                for (int b = 0; b < BATCH; b++) {
                    const T element =
                        multiply_add(w[r], v_j[b], multiply_add(v[r], w_j[b], elements[b]));
                    sums[b] = multiply_add(conj(element), next[r], sums[b]);
                    if (start + b < count)
                        columns[slot(b) * order + row(r)] = element;
                }
            });
            const T sum = sum_lanes_transposed(sums);
            if (const int b = lane / (WARP / BATCH);
                lane % (WARP / BATCH) == 0 && start + b < count)
                warp_sums[thread / WARP * count + start + b] = sum;
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            v[r] = next[r];
    }
};

__global__ __launch_bounds__(THREADS, 1) void zhetrd_tail_kernel(const mb_zhetrd_args a, int order,
                                                                 int steps, Message *messages)
{
    await_inputs();
    Tail(a, order, messages).reduce(steps);
}

int64_t room_of(const mb_device *device)
{
    return device->shared_bytes - STATIC_BYTES;
}

int64_t limit_of(const mb_device *card)
{
    int64_t order = mb_min(mb_tuned(MB_HETRD_TAIL_N, card->arch), int64_t(ROWS) * THREADS);
    while (mb_ceildiv(order, card->multiprocessors) * Tail::column_bytes(order) > room_of(card))
        order--;
    return order;
}

void reduce_by_team(mb_call *call, const mb_zhetrd_args *args, const mb_zhetrd_plan *plan,
                    int64_t steps)
{
    const mb_device *card = device_of(call);
    const int64_t order = plan->tail;
    const int64_t bytes = Tail::column_bytes(order);
    const int64_t wanted = mb_min(mb_tuned(MB_HETRD_TAIL_COLS, card->arch), room_of(card) / bytes);
    const int blocks = int(mb_min(mb_ceildiv(order, wanted), card->multiprocessors));
    // The shared-memory limit that launch() raises is common to all host threads, so they must ask
    // for the same.
    const int64_t need = mb_ceildiv(order, blocks) * bytes;
    const Grid grid = {unsigned(blocks), THREADS, size_t(need <= 32 << 10 ? need : room_of(card))};
    launch_team(zhetrd_tail_kernel, grid, blocks, call, *args, int(order), int(steps),
                static_cast<Message *>(plan->tail_sync.data));
}

} // namespace

int64_t mb_zhetrd_tail_limit(int device)
{
    return limit_of(mb_cuda_device(device));
}

void mb_zhetrd_plan_tail(mb_call *call, const mb_zhetrd_args *args, mb_zhetrd_plan *plan)
{
    plan->tail = mb_min(args->n, limit_of(device_of(call)));
    plan->tail_sync = sync_scratch(call, plan->tail * 2 * WORDS);
}

void mb_zhetrd_tail_cuda(mb_call *call, const mb_zhetrd_args *args, mb_zhetrd_plan *plan)
{
    mb_zhetrd_plan last = *plan;
    if (args->count == 1)
        last.tail = mb_min(plan->tail, mb_min(LAST_COLUMNS, mb_zhetrd_stack_tail_limit(call)));
    if (last.tail < plan->tail)
        reduce_by_team(call, args, plan, plan->tail - last.tail);
    mb_zhetrd_stack_tail_cuda(call, args, &last);
}
