// A team takes a member's panel, and a thread some of its rows. A block has neighbouring ones, and
// keeps their L in shared memory if it fits.
//
// Rows stay where they are stored, each knows the *place* that the swaps have given it, and A is
// only read until the end. Places count in the order of elimination. All that blocks need of each
// other comes as messages, so a look at a column takes one round and no fence.
// @precisions normal z -> s d c
#include "ldl/cuda/zhetrf.cuh"

#include "cuda/team.cuh"

namespace
{

constexpr int THREADS = 256, USUAL_ROWS = 128, RANK = MB_LDL_MOST_RANK;
// Loads that are in flight together, which stores between them would prevent.
constexpr int BATCH = 64 / sizeof(T) < 8 ? 4 : 8;

struct Candidate {
    uint64_t key;
    int row;
    T value;
};

struct SentCandidate {
    MessagesOf<uint64_t> key;
    MessagesOf<int> row;
    MessagesOf<T> value;
};

// A column's largest element beside the diagonal, and the diagonal's.
struct Found {
    Candidate largest;
    T diagonal;
};

struct Shared {
    // Searches take the two in turn.
    Candidate of_warps[2][THREADS / WARP];
    T diagonal[2];
    T of_w[RANK];     // a row of W, mirrored and negated
    int row_at[RANK]; // for the first places
    // Before each column, `row` has gone from one place to another. It `stays` in the rest of A.
    int row[RANK], from[RANK], to[RANK];
    bool stays[RANK];
};

// A member's messages: for even and odd rounds each block's candidate and the diagonal, then W.
__host__ __device__ int64_t candidate_messages(int size)
{
    return 2 * int64_t(size + 1) * int64_t(sizeof(SentCandidate) / sizeof(Message));
}

__host__ __device__ int64_t member_messages(int size, const mb_zmatrix &W)
{
    return candidate_messages(size) + W.m * W.n * MessagesOf<T>::COUNT;
}

// Every thread of the block calls each of these.
struct Panel {
    const mb_zhetrf_panel &p;
    Shared &shared;
    Team team;
    const mb_zmatrix A;
    T *const L, *const W;
    const magma_zreal_t scale;
    const int top, end; // the thread's rows
    const int start;    // 1 if the panel before has finished the first column
    // Where the thread keeps its rows of these.
    int *places;
    T *own;
    int64_t own_ld;
    const uint32_t stamp = team.round + 1; // of W's messages
    int count = 0;                         // of eliminated columns
    int turn = 0;

    // A row's first place, and the other way round.
    __device__ int stored(int i) const
    {
        return p.f.uplo == MagmaLower ? i : int(A.n) - 1 - i;
    }

    __device__ T element(int i, int j) const
    {
        const bool is_mirrored = p.f.uplo == MagmaLower ? i < j : i > j;
        return conj_if(p.f.hermitian && is_mirrored,
                       A.data[is_mirrored ? j + i * A.ld : i + j * A.ld]);
    }

    __device__ MessagesOf<T> &sent_w(int i, int l) const
    {
        Message *const all = team.messages + candidate_messages(team.size);
        return reinterpret_cast<MessagesOf<T> *>(all)[i + l * A.n];
    }

    // One thread may have set shared.diagonal[turn].
    __device__ Found best_in_block(Candidate c)
    {
        Candidate *const of_warps = shared.of_warps[turn];
        const uint64_t key = largest_key(c.key);
        if (key ? c.key == key : threadIdx.x % WARP == 0)
            of_warps[threadIdx.x / WARP] = c;
        __syncthreads();
        uint64_t most = 0;
        int best = 0;
#pragma unroll
        for (int warp = 0; warp < THREADS / WARP; warp++)
            if (warp * WARP < int(blockDim.x) && of_warps[warp].key > most) {
                most = of_warps[warp].key;
                best = warp;
            }
        turn ^= 1;
        return {of_warps[best], shared.diagonal[turn ^ 1]};
    }

    // Thread t gets block t's candidate, and the one after those the diagonal.
    __device__ Found best_in_team(Candidate c, bool has_diagonal)
    {
        const Found found = best_in_block(c);
        if (team.size == 1)
            return found;
        const uint32_t round = ++team.round;
        const int t = int(threadIdx.x);
        SentCandidate *const sent =
            reinterpret_cast<SentCandidate *>(team.messages) + round % 2 * (team.size + 1);
        const auto send = [&](SentCandidate &to, Candidate what) {
            to.key.write(what.key, round);
            to.row.write(what.row, round);
            to.value.write(what.value, round);
        };
        if (t == 0)
            send(sent[blockIdx.x], found.largest);
        if (has_diagonal)
            send(sent[team.size], {0, 0, found.diagonal});
        if (t / WARP * WARP <= team.size) {
            const SentCandidate &from = sent[min(t, team.size)];
            for (bool is_complete = false; !is_complete;) {
                is_complete = from.key.read(c.key, round);
                is_complete &= from.row.read(c.row, round);
                is_complete &= from.value.read(c.value, round);
                is_complete = warp_is_done(is_complete);
            }
        }
        c.key = t < team.size ? c.key : 0;
        if (t == team.size)
            shared.diagonal[turn] = c.value;
        return best_in_block(c);
    }

    __device__ void wait_for_team()
    {
        if (team.size > 1)
            __threadfence();
        best_in_team({}, grid_thread() == 0);
        if (team.size > 1)
            __threadfence();
    }

    __device__ void fetch_w(int row) const
    {
        const int l = min(int(threadIdx.x), count - 1);
        if (int(threadIdx.x) / WARP * WARP < count) {
            T w;
            if (team.size == 1)
                w = W[row + l * p.W.ld];
            else
                while (!warp_is_done(sent_w(row, l).read(w, stamp))) {
                }
            shared.of_w[threadIdx.x] = -conj_if(p.f.hermitian, w);
        }
        __syncthreads();
    }

    // Brings the column of this row up to date, in column l of `own`.
    __device__ Found look_at(int row, int l)
    {
        const int k = start + count;
        const auto of_a = [&](int i) { return i < end && places[i] >= k ? element(i, row) : T{}; };
        T sum = of_a(top);
        fetch_w(row);
        Candidate best = {};
        bool has_diagonal = false;
        for (int i = top; i < end; i += THREADS, sum = of_a(i)) {
            const int place = places[i];
            if (place < k)
                continue;
#pragma unroll 8
            for (int j = 0; j < count; j++)
                sum = multiply_add(own[i + j * own_ld], shared.of_w[j], sum);
            own[i + l * own_ld] = sum;
            if (i == row) {
                shared.diagonal[turn] = mb_zldl_diagonal(p.f.hermitian, sum);
                has_diagonal = true;
            } else if (const uint64_t key = mb_zldl_key(p.f.uplo, sum, place); key > best.key) {
                best = {key, i, sum};
            }
        }
        return best_in_team(best, has_diagonal);
    }

    __device__ void keep(int i, int l, T of_l, T of_w) const
    {
        if (team.size > 1)
            sent_w(i, l).write(of_w, stamp);
        W[i + l * p.W.ld] = of_w;
        L[i + l * p.L.ld] = of_l;
        own[i + l * own_ld] = of_l;
    }

    // Makes L's next columns, which have D's elements in the block's own rows. The block is
    // [a b; b c], or else c alone, whose column is at `source`.
    __device__ void divide(int order, int source, T a, T b, T c) const
    {
        const int k = start + count;
        T *const x = own + count * own_ld;
        if (order == 1) {
            const mb_zdivisor d = mb_zdivisor_of_pivot(c);
            for (int i = top; i < end; i += THREADS)
                if (places[i] > k) {
                    const T w = own[i + source * own_ld];
                    keep(i, count, mb_zdivisor_apply(w, d), w);
                } else if (places[i] == k) {
                    x[i] = mb_zldl_unscaled(c, scale);
                }
            return;
        }
        // A row is divided from the right, so by the transposed block.
        const mb_zldl_block d = mb_zldl_block_of(a, b, conj_if(p.f.hermitian, b), c);
        for (int i = top; i < end; i += THREADS)
            if (places[i] > k + 1) {
                const T w[2] = {x[i], x[i + own_ld]};
                T l[2] = {w[0], w[1]};
                mb_zldl_divide(&d, l);
                keep(i, count, l[0], w[0]);
                keep(i, count + 1, l[1], w[1]);
            } else if (places[i] >= k) {
                x[i] = mb_zldl_unscaled(places[i] == k ? a : b, scale);
                x[i + own_ld] = mb_zldl_unscaled(c, scale);
            }
    }

    __device__ void take_pivot()
    {
        const int k = start + count;
        const Found first = look_at(shared.row_at[k], count);
        const T a = first.diagonal, b = first.largest.value;
        T c = a;
        mb_zldl_choice choice = MB_LDL_FIRST;
        if (first.largest.key && !mb_zldl_is_large(a, b)) {
            const Found other = look_at(first.largest.row, count + 1);
            choice = mb_zldl_choose(a, b, other.diagonal, other.largest.value);
            c = choice == MB_LDL_FIRST ? a : other.diagonal;
        }
        const int order = choice == MB_LDL_BOTH ? 2 : 1, from = k + order - 1,
                  to = choice == MB_LDL_FIRST ? k : mb_zldl_row_of(p.f.uplo, first.largest.key);
        for (int i = top; i < end; i += THREADS)
            places[i] = swapped(places[i], from, to);
        divide(order, count + (choice == MB_LDL_OTHER), a, b, c);
        if (threadIdx.x == 0) {
            const int row = shared.row_at[from];
            if (to < RANK)
                shared.row_at[to] = row;
            for (int l = count; l < count + order; l++) {
                shared.row[l] = row;
                shared.from[l] = from;
                shared.to[l] = l == count ? to : from;
            }
        }
        if (blockIdx.x == 0 && threadIdx.x == blockDim.x - 1)
            mb_zldl_record(&p.f, blockIdx.y, p.first + k, order, p.first + to, c, p.info);
        count += order;
        __syncthreads();
    }

    // Rows that the swaps have moved into the rest of A all come from the panel. So this reads only
    // the panel's columns, and writes only others.
    __device__ void swap_rest() const
    {
        const int done = start + count;
        if (const int l = int(threadIdx.x); l < count) {
            bool stays = shared.to[l] >= done;
            for (int later = l + 1; later < count; later++)
                stays &= shared.to[later] != shared.to[l];
            shared.stays[l] = stays;
        }
        __syncthreads();
        for (int i = top; i < end; i += THREADS)
            for (int first = 0, place = places[i]; first < count && place >= done; first += BATCH) {
                const auto is_moved = [&](int l) {
                    return l < count && shared.stays[l] &&
                           (place >= shared.to[l] || place == stored(i));
                };
                T batch[BATCH];
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    batch[b] = is_moved(first + b) ? element(i, shared.row[first + b]) : T{};
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (is_moved(first + b)) {
                        const int to = shared.to[first + b];
                        *mb_zldl_at(p.f.uplo, &A, max(place, to), min(place, to)) =
                            conj_if(p.f.hermitian && place < to, batch[b]);
                    }
            }
    }

    // In A, a column has its rows as they were when it was eliminated.
    __device__ void store_columns() const
    {
        for (int i = top; i < end; i += THREADS)
            for (int l = count - 1, place = places[i]; l >= 0; l--) {
                if (place >= start + l)
                    *mb_zldl_at(p.f.uplo, &A, place, start + l) = own[i + l * own_ld];
                place = swapped(place, shared.from[l], shared.to[l]);
            }
    }

    // The update needs the rows at their places, and zeros in whatever else it reads.
    __device__ void prepare_update() const
    {
        const int done = start + count, rank = int(p.L.n);
        for (int i = top; i < end; i += THREADS) {
            const int place = places[i], to = stored(place);
            for (int first = 0; first < count && place >= done && to != i; first += BATCH) {
                T of_l[BATCH], of_w[BATCH];
#pragma unroll
                for (int b = 0; b < BATCH; b++) {
                    of_l[b] = L[i + min(first + b, count - 1) * p.L.ld];
                    of_w[b] = W[i + min(first + b, count - 1) * p.W.ld];
                }
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (first + b < count) {
                        L[to + (first + b) * p.L.ld] = of_l[b];
                        W[to + (first + b) * p.W.ld] = of_w[b];
                    }
            }
            for (int l = stored(i) < done ? 0 : count; l < rank && stored(i) >= p.width; l++)
                L[i + l * p.L.ld] = W[i + l * p.W.ld] = T{};
        }
    }
};

// blockIdx.y is the member. A block has THREADS, or else a thread for each of its rows.
__global__ __launch_bounds__(THREADS,
                             2) void zhetrf_panel_kernel(const __grid_constant__ mb_zhetrf_panel p,
                                                         Team team, int rows, bool is_shared)
{
    __shared__ Shared shared;
    const int top = int(blockIdx.x) * rows, m = int(p.L.m);
    const int64_t member = blockIdx.y;
    await_inputs();
    int *const places = p.places + member * (p.f.A.n + 1), *const next = places + p.f.A.n;
    T *const L = mb_zmatrix_member(p.L, member), *const near = dynamic_shared<T>();
    team.messages += team.size > 1 ? member * member_messages(team.size, p.W) : 0;
    Panel s = {p,
               shared,
               team,
               mb_zmatrix_alone(p.A, member),
               L,
               mb_zmatrix_member(p.W, member),
               p.scales[member],
               top + int(threadIdx.x),
               min(top + rows, m),
               p.first > 0 ? *next : 0,
               is_shared ? reinterpret_cast<int *>(near + rows * p.L.n) - top : places,
               is_shared ? near - top : L,
               is_shared ? rows : p.L.ld};
    for (int i = s.top; i < s.end; i += THREADS)
        s.places[i] = s.stored(i);
    for (int place = int(threadIdx.x); place < RANK; place += int(blockDim.x))
        shared.row_at[place] = s.stored(place);
    __syncthreads();
    while (s.start + s.count < p.width)
        s.take_pivot();
    s.swap_rest();
    s.wait_for_team();
    s.store_columns();
    if (!is_shared)
        s.wait_for_team();
    s.prepare_update();
    if (grid_thread() == 0)
        *next = s.start + s.count - p.width;
}

} // namespace

void mb_zhetrf_panel_cuda(mb_call *call, const mb_zhetrf_panel *p, mb_sync_buffer *sync)
{
    const mb_device *device = device_of(call);
    const int64_t m = p->L.m, members = p->f.A.stack.count,
                  wanted = m <= THREADS ? 1 : mb_min(mb_ceildiv(m, USUAL_ROWS), THREADS - 1),
                  room = device->multiprocessors / mb_max(members, call->chunk_members);
    const int size = int(mb_max(1, mb_min(wanted, room))), rows = int(mb_ceildiv(m, size));
    if (p->first == 0)
        *sync = sync_scratch(call, size > 1 ? members * member_messages(size, p->W) : 0);
    const int64_t threads = mb_max(rows, size > 1 ? mb_max(size + 1, RANK) : 0);
    const size_t bytes = rows * (p->L.n * sizeof(T) + sizeof(int)),
                 most = device->shared_bytes - 2 * sizeof(Shared);
    launch_team(zhetrf_panel_kernel,
                {.blocks = dim3(unsigned(size), unsigned(members)),
                 .threads = unsigned(mb_min(mb_roundup(threads, WARP), THREADS)),
                 .shared_bytes = bytes <= most ? bytes : 0,
                 .most_shared_bytes = most},
                size, call, *p, next_team(sync, size, 2 * p->width + 2), rows, bytes <= most);
}
