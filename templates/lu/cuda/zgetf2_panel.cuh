// @precisions normal z -> s d c
#pragma once

#include "cuda/team_gather.cuh"
#include "lu/cuda/zgetf2.cuh"

namespace
{

constexpr int MOST_WARPS = 8, SUBPANEL = 8;

// A candidate for the pivot: its row's part of the subpanel, and the row's number.
struct alignas(16) Offer {
    T x[SUBPANEL];
    int number;
    int is_doubtful; // after a quick step

    __device__ Candidate<int> candidate(int column, bool exists) const
    {
        return Candidate<int>::of(x[column], number).only_if(exists & (number >= 0));
    }
};

static_assert(offsetof(Offer, is_doubtful) == sizeof(Offer) - sizeof(uint4) + offsetof(uint4, y));

// The best of any number of offers.
__device__ inline int best_of_many(const Offer *offers, int count, int column)
{
    const int lane = int(threadIdx.x) % WARP;
    Candidate<int> best = {};
    int place = 0;
    for (int i = lane; i < count; i += WARP)
        if (const Candidate<int> own = offers[i].candidate(column, true); own.beats(best)) {
            best = own;
            place = i;
        }
    return shuffle(place, best_lane(best, lane));
}

// Each has its own code, in which no step asks for the kind.
enum Blocks { ONE_BLOCK, A_CLUSTER, ANY_TEAM };

// A block's rows of the panel, in registers. A thread has ROWS whole rows. Rows never move: a swap
// exchanges their numbers, and they go to their places at the end.
//
// In a step, each warp offers a pivot, and all threads pick the best of those. In a team, each
// block then offers that, and all pick again. A step is one long chain of dependent instructions,
// so it works only on a SUBPANEL of columns. The others get that subpanel's updates all at once.
//
// Every branch in that chain counts, too. So steps are first QUICK, and only notice a near tie, an
// extreme pivot or a tiny row. The subpanel then goes on with steps that handle those.
//
// Registers can only be named by constants, so the columns then rotate by a subpanel.
template <int WIDTH, int ROWS, Blocks BLOCKS>
class Panel
{
    struct alignas(16) Row {
        T x[WIDTH];
    };
    struct Shared {
        Offer of_warps[2][MOST_WARPS]; // steps alternate between the two
        Row own_pivots[SUBPANEL];
    };
    using Offers = Gather<Offer, 2, BLOCKS == A_CLUSTER>;
    using Rows = Gather<Row, 1, BLOCKS == A_CLUSTER>;

  public:
    __host__ __device__ static constexpr size_t dynamic_bytes(int size)
    {
        return sizeof(Shared) + Rows::shared_bytes(SUBPANEL) + Offers::shared_bytes(size);
    }
    __host__ __device__ static constexpr int message_count(int size)
    {
        return Rows::message_count(SUBPANEL) + Offers::message_count(size);
    }

    // A cluster must synchronize before the rest.
    __device__ explicit Panel(Team team)
        : size(team.size), rows(&shared + 1, team, thread, SUBPANEL),
          offers(reinterpret_cast<char *>(&shared + 1) + Rows::shared_bytes(SUBPANEL),
                 {team.messages + Rows::message_count(SUBPANEL), size, team.round}, thread, size)
    {
    }

    __device__ void factor(const mb_zlu &lu)
    {
        const mb_zmatrix A = mb_zlu_panel(&lu);
        const int n = int(A.n);
        load(A);
#pragma unroll 1
        for (int first = 0; first < WIDTH; first += SUBPANEL) {
            own_pivots = 0;
            const int count = min(SUBPANEL, n - first);
            int c = 0;
            if constexpr (HAS_QUICK_STEPS) {
#pragma unroll
                for (; c < SUBPANEL; c++)
                    if (!step<true>(first + c, c, c < count))
                        break;
                if (c < count)
                    __syncthreads();
            }
#pragma unroll 1
            for (; c < count; c++)
                step<false>(first + c, c, true);
            if (STORES_EARLY && first + SUBPANEL < WIDTH)
                store_columns<0, SUBPANEL>(A, first,
                                           [&](int r) { return numbers[r] < 0 ? -1 : origin(r); });
            rotate(first, n);
        }
        if (blockIdx.x == 0 && warp == 0)
            record_pivots(lu, Candidate<int>::of(recorded, recorded_number));
        store(A, swaps_of(lu));
    }

  private:
    // Their unrolled code must stay in the instruction cache, or an update beside it doubles its
    // time.
    static constexpr bool HAS_QUICK_STEPS =
        BLOCKS == ONE_BLOCK || (BLOCKS == A_CLUSTER && !is_complex<T>);
    // Finished columns are stored beside later steps, and then again in the few rows that have
    // moved. That needs a barrier in between.
    static constexpr bool STORES_EARLY = BLOCKS != ANY_TEAM;

    // After a shuffle, nvcc keeps these in registers. It would otherwise compute them anew at each
    // use, slowly.
    const int warp = shuffle(int(threadIdx.x) / WARP, 0),
              lane = shuffle_xor(int(threadIdx.x) % WARP ^ 1, 1), thread = warp * WARP + lane,
              warps = int(blockDim.x) / WARP;
    Shared &shared = dynamic_shared<Shared>()[warp / MOST_WARPS];
    const int size;
    const bool is_alone = BLOCKS == ONE_BLOCK || (BLOCKS == ANY_TEAM && size == 1);
    Rows rows;
    Offers offers;
    T a[ROWS][WIDTH];
    int numbers[ROWS];         // -1 for a row past the end
    bool has_tiny_row = false; // in the warp
    unsigned own_pivots = 0;   // a bit for each of the subpanel's that is in this block
    T recorded = {};           // the pivot of the column with the thread's number
    int recorded_number = 0;

    __device__ static int origin(int r)
    {
        return int((blockIdx.x * ROWS + r) * blockDim.x + threadIdx.x);
    }

    __device__ void load(mb_zmatrix A)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            numbers[r] = origin(r) < A.m ? origin(r) : -1;
            const int length = numbers[r] < 0 ? 0 : int(A.n);
            const T *from = A.data + origin(r);
#pragma unroll
            for (int c = 0; c < WIDTH; c++, from += A.ld)
                // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): no data, no length
                a[r][c] = c < length ? *from : T{};
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            has_tiny_row |= is_tiny_row(size_of_row(a[r]));
        has_tiny_row = __any_sync(ALL_LANES, has_tiny_row);
    }

    // c is a constant only in a quick step.
    __device__ T in_column(int r, int c) const
    {
        T x = a[r][0];
#pragma unroll
        for (int e = 1; e < SUBPANEL; e++)
            x = e == c ? a[r][e] : x;
        return x;
    }

    // All guesses go by the same bits. So a doubt in a warp or block that loses does not matter.
    template <bool QUICK, int N>
    __device__ int best_of(const Candidate<int> (&candidates)[N], bool &is_doubtful) const
    {
        if (!QUICK)
            return best_in_warp(candidates, lane);
        const Guess guess = guess_best<ROWS>(candidates, lane);
        is_doubtful = !guess.is_sure;
        return guess.place;
    }

    // A warp with a tiny row offers a NaN in a quick step, so that all see its doubt.
    template <bool QUICK>
    __device__ void offer(int j, int c, Offer &offer)
    {
        Candidate<int> own[ROWS];
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            own[r] = Candidate<int>::of(in_column(r, c), numbers[r]).only_if(numbers[r] >= j);
        bool is_doubtful = false;
        const int best = best_of<QUICK>(own, is_doubtful);
        const bool warns = QUICK && c == 0 && has_tiny_row;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (best == r * WARP + lane) {
#pragma unroll
                for (int e = QUICK ? c / 2 * 2 : 0; e < SUBPANEL; e++)
                    offer.x[e] = warns && e == 0 ? from_real<T>(NAN) : a[r][e];
                offer.number = warns ? 0 : numbers[r] >= j ? numbers[r] : -1;
                offer.is_doubtful = is_doubtful | warns;
            }
    }

    // For the panel's column j, which is the subpanel's column c. Returns whether it is done.
    template <bool QUICK>
    __device__ bool step(int j, int c, bool exists)
    {
        if (!exists)
            return false;
        Offer *const of_warps = shared.of_warps[c % 2];
        offer<QUICK>(j, c, of_warps[warp]);
        __syncthreads();
        bool is_doubtful = false;
        const Offer *pivot =
            of_warps +
            best_of<QUICK>({of_warps[lane % MOST_WARPS].candidate(c, lane < warps)}, is_doubtful);
        int rank = 0;
        if (!is_alone) {
            offers.give(*pivot, int(blockIdx.x), [&](uint4 &last) { last.y |= is_doubtful; });
            const Offer *const of_blocks = offers.take();
            rank = BLOCKS == A_CLUSTER
                       ? best_of<QUICK>({of_blocks[min(lane, size - 1)].candidate(c, lane < size)},
                                        is_doubtful)
                       : best_of_many(of_blocks, size, c);
            pivot = of_blocks + rank;
        }
        T u[SUBPANEL], current[ROWS], factors[ROWS];
        const T divisor = pivot->x[c];
        const int p = pivot->number;
#pragma unroll
        for (int e = 0; e < SUBPANEL; e++)
            u[e] = e > c ? pivot->x[e] : T{};
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            current[r] = in_column(r, c);
        const bool is_extreme = mb_zdivisor_is_extreme(divisor);
        find_multipliers(current, divisor, !QUICK && (has_tiny_row | is_extreme), factors);
        if (QUICK && (is_doubtful | is_extreme | (pivot->is_doubtful != 0)))
            return false;
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            numbers[r] = numbers[r] == p ? j : numbers[r] == j ? p : numbers[r];
            const T factor = numbers[r] > j ? factors[r] : T{};
#pragma unroll
            for (int e = 0; e < SUBPANEL; e++)
                a[r][e] = e > c                      ? multiply_add(-factor, u[e], a[r][e])
                          : e == c && numbers[r] > j ? factor
                                                     : a[r][e];
        }
        own_pivots |= unsigned(rank == int(blockIdx.x)) << c;
        recorded = thread == j ? divisor : recorded;
        recorded_number = thread == j ? p : recorded_number;
        return true;
    }

    // The subpanel's pivot rows, with their later columns turned into rows of U.
    __device__ const Row *rows_of_u(int first)
    {
        Row *const U = rows.records(), *const own = is_alone ? U : shared.own_pivots;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (unsigned(numbers[r] - first) < SUBPANEL)
#pragma unroll
                for (int c = 0; c < WIDTH; c++)
                    own[numbers[r] - first].x[c] = a[r][c];
        __syncthreads();
        if (!is_alone) {
            for (unsigned left = own_pivots; left; left &= left - 1)
                rows.give(own[__ffs(int(left)) - 1], __ffs(int(left)) - 1, [](uint4 &) {});
            rows.take();
        }
        if (thread < WIDTH - SUBPANEL) {
            T x[SUBPANEL];
#pragma unroll
            for (int i = 0; i < SUBPANEL; i++) {
                x[i] = U[i].x[SUBPANEL + thread];
#pragma unroll
                for (int l = 0; l < i; l++)
                    x[i] = multiply_add(-U[i].x[l], x[l], x[i]);
            }
#pragma unroll
            for (int i = 1; i < SUBPANEL; i++)
                U[i].x[SUBPANEL + thread] = x[i];
        }
        __syncthreads();
        return U;
    }

    // Updates the columns after the subpanel, and moves that to the back. Finished rows subtract a
    // product with zero, which saves branches.
    __device__ void rotate(int first, int n)
    {
        if (first + SUBPANEL < n) {
            const Row *const U = rows_of_u(first);
#pragma unroll
            for (int left = SUBPANEL; left < WIDTH; left += SUBPANEL) {
                if (first + left >= n)
                    break;
#pragma unroll
                for (int l = 0; l < SUBPANEL; l++)
#pragma unroll
                    for (int r = 0; r < ROWS; r++) {
                        const T factor = numbers[r] > first + l ? a[r][l] : T{};
#pragma unroll
                        for (int c = left; c < left + SUBPANEL; c++)
                            a[r][c] = multiply_add(-factor, U[l].x[c], a[r][c]);
                    }
            }
        }
#pragma unroll
        for (int r = 0; r < ROWS; r++)
#pragma unroll
            for (int l = 0; l < SUBPANEL; l++) {
                const T finished = a[r][l];
#pragma unroll
                for (int c = l + SUBPANEL; c < WIDTH; c += SUBPANEL)
                    a[r][c - SUBPANEL] = a[r][c];
                a[r][WIDTH - SUBPANEL + l] = finished;
            }
    }

    // The registers' columns from BEGIN up to END go to A's from `first` on, in the row that
    // `place` gives unless that is negative.
    template <int BEGIN, int END, class Place>
    __device__ void store_columns(mb_zmatrix A, int first, Place place)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            const int length = place(r) < 0 ? 0 : int(A.n) - first;
            T *to = A.data + place(r) + first * A.ld;
#pragma unroll
            for (int c = BEGIN; c < END; c++, to += A.ld)
                if (c - BEGIN < length)
                    *to = a[r][c];
        }
    }

    __device__ void store(mb_zmatrix A, Swaps &swaps)
    {
        constexpr int EARLY = STORES_EARLY ? WIDTH - SUBPANEL : 0;
        if (BLOCKS == A_CLUSTER)
            sync_cluster();
        else if (STORES_EARLY)
            __syncthreads();
        store_columns<EARLY, WIDTH>(A, EARLY, [&](int r) { return numbers[r]; });
        store_columns<0, EARLY>(A, 0,
                                [&](int r) { return numbers[r] == origin(r) ? -1 : numbers[r]; });
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            if (numbers[r] >= 0 && numbers[r] < A.n)
                swaps.source[numbers[r]] = origin(r);
            if (origin(r) < A.n)
                swaps.target[origin(r)] = numbers[r];
        }
    }
};

} // namespace
