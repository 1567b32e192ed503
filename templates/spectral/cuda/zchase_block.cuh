// Bulge chasing, with the band standing still in registers.
//
// In sweep s, position p has the 32 rows from s + 1 + 32 p on, and two warps, each of which keeps a
// square block. A lane has a row. For the next sweep, the blocks move down the diagonal by one, so
// each hands on a first row or column and gets a last one. Only those and the reflectors pass
// between warps, as messages in global memory. A sweep lags behind the one before by the latency of
// a few messages, whatever n is.
// @precisions normal z -> s d c
#pragma once

#include "cuda/reflector.cuh"
#include "spectral/cuda/zchase_warp.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int BAND = MB_BAND, LAST = BAND - 1;
constexpr int THREADS = 2 * WARP, RESIDENT = sizeof(T) > 8 ? 4 : 8;
static_assert(BAND == WARP);

// What the warps of a chase share, in scratch memory.
struct ChaseTeam {
    int n, positions, share; // of each thread block
    T *blocks;               // two for each position
    Message *messages;
    const magma_zreal_t *negligible;

    ChaseTeam(mb_call *call, int64_t order, int position_messages, const magma_zreal_t *negligible)
        : n(int(order)), positions(int(mb_zchase_positions(n))),
          share(int(mb_ceildiv(positions, int64_t(device_of(call)->multiprocessors) * RESIDENT))),
          blocks(scratch<T>(call, int64_t(positions) * 2 * BAND * BAND)),
          messages(static_cast<Message *>(
              sync_scratch(call, int64_t(positions) * position_messages).data)),
          negligible(negligible)
    {
    }

    template <class Arguments>
    void launch(void (*kernel)(ChaseTeam, Arguments), mb_call *call,
                const Arguments &arguments) const
    {
        const int size = int(mb_ceildiv(positions, share));
        launch_team(kernel, {unsigned(size), THREADS}, size, call, *this, arguments);
    }
};

// A warp's block. Its columns move by being written one register down, and its rows by the lanes
// taking the next number.
template <int CONTENTS>
class ChaseBlock : public ChaseWarp<T, CONTENTS>
{
    using Warp = ChaseWarp<T, CONTENTS>;

  public:
    struct Shared {
        alignas(16) T u[BAND], w[BAND], line[BAND];
        Real noise; // the squares of a column that gets no reflector
    };

  protected:
    using Expected = typename Warp::Expected;
    using Warp::n;
    using Warp::p;
    using Warp::s;
    using Warp::send;

    const ChaseTeam &team;
    Shared &shared;
    const int lane = int(threadIdx.x) % WARP;
    int i = 0; // the lane's row
    T a[BAND] = {};

    __device__ ChaseBlock(const ChaseTeam &team, Shared &shared)
        : Warp(team.messages, team.n), team(team), shared(shared)
    {
    }

    // For the position's block number `which`, whose column c starts as element(c) in this lane.
    //
    // With more positions than the card has room for, a warp takes turns at some neighbours, whose
    // blocks wait in global memory.
    template <class Element, class Step>
    __device__ void run(int which, Element element, Step step)
    {
        const int first = int(blockIdx.x) * team.share,
                  end = min(first + team.share, team.positions);
        const auto home_of_block = [&] {
            return team.blocks + (2 * int64_t(p) + which) * BAND * BAND + lane;
        };
        if (lane == 0)
            shared.noise = team.negligible ? *team.negligible : SAFE_SQUARES<Real>;
        for (int position = first; position < end; position++) {
            p = position;
#pragma unroll 1
            for (int c = 0; c < BAND; c++)
                home_of_block()[c * BAND] = element(c);
        }
        Warp::each_step(first, end, [&] {
            i = (lane - s) & LAST;
            const bool takes_turns = end > first + 1;
            T *const home = home_of_block();
            if (takes_turns || s == 0)
#pragma unroll
                for (int c = 0; c < BAND; c++)
                    a[c] = home[c * BAND];
            step();
            if (takes_turns)
#pragma unroll
                for (int c = 0; c < BAND; c++)
                    home[c * BAND] = a[c];
        });
    }

    // The lane's row times u, plus a term, times tau, for the reflector in shared memory.
    __device__ T times_reflector(T term = {}) const
    {
        T sums[4] = {a[0], term};
#pragma unroll
        for (int c = 1; c < BAND; c++)
            sums[c % 4] = multiply_add(a[c], shared.u[c], sums[c % 4]);
        return ((sums[0] + sums[1]) + (sums[2] + sums[3])) * shared.u[0];
    }

    // Where a bulge's results go. `chased` may be NULL.
    struct Results {
        int reflector, row; // their contents: the first has tau in front, and the second beta
        T *chased;
        magma_zreal_t *betas; // of position 0, for each sweep
    };

    // Applies the reflector u from the right, makes one from the first column, and applies that
    // from the left. A bulge that `starts` the sweep has only a last column: the one to eliminate.
    //
    // A column that is below an ulp of A gets no reflector, which would only cost Q its
    // orthogonality.
    __device__ void step_bulge(Expected u, Expected last, bool conjugates_last, bool starts,
                               Results to)
    {
        Warp::await(u, last);
        a[LAST] = s > 0 ? conj_if(conjugates_last, last.value()) : a[LAST];
        shared.u[i] = u.value();
        __syncwarp();
        const T y = -times_reflector(), x = starts ? a[LAST] : a[0] + y;

        const T alpha = shuffle(x, s & LAST);
        const Real squares = sum_lanes(i > 0 ? add_square(x, 0) : 0);
        const Reflector<T> h = fma(imag(alpha), imag(alpha), squares) < shared.noise
                                   ? Reflector<T>{T{}, T{}, real(alpha)}
                                   : plain_reflector(alpha, squares);
        const T v = i > 0 ? x * h.factor : from_real<T>(1);
        send(to.reflector, i, i > 0 ? v : h.tau);
        if (i == 0)
            send(to.row, 0, from_real<T>(h.beta));
        if (to.chased)
            __stcs(to.chased + mb_zchase_place(n, p, s) + i, i > 0 ? v : h.tau);
        if (p == 0 && i == 0)
            to.betas[s] = h.beta;
        if (starts)
            return;

        constexpr int BATCH = 8;
#pragma unroll
        for (int first = 0; first < BAND; first += BATCH) {
            T products[BATCH] = {};
#pragma unroll
            for (int c = first + (first == 0); c < first + BATCH; c++) {
                a[c] = multiply_add(y, conj(shared.u[c]), a[c]);
                products[c - first] = conj(v) * a[c];
            }
            const T sum = sum_lanes_transposed(products);
            if (lane % (WARP / BATCH) == 0)
                shared.w[first + lane / (WARP / BATCH)] = sum;
        }
        __syncwarp();
        const T loss = -(conj(h.tau) * v);
#pragma unroll
        for (int c = 1; c < BAND; c++)
            a[c - 1] = multiply_add(loss, shared.w[c], a[c]);
        if (i == 0)
#pragma unroll
            for (int c = 0; c < LAST; c++) {
                shared.line[c] = a[c];
                a[c] = T{};
            }
        __syncwarp();
        if (lane < LAST)
            send(to.row, lane + 1, shared.line[lane]);
    }
};

} // namespace
