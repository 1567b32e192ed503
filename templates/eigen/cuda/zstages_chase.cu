// The second stage: bulge chasing, with the band standing still in registers.
//
// In sweep s, position p has the 32 rows from s + 1 + 32 p on, and two warps: one keeps their block
// on the diagonal, the other the bulge to the left of that. A lane has a row. The bulge's warp
// applies the reflector of position p - 1 from the right, makes its own from its first column, and
// applies that from the left. The diagonal's warp applies it from both sides.
//
// A column that is below an ulp of A gets no reflector, which would only cost Q its orthogonality.
//
// For the next sweep, both blocks move down the diagonal by one, so each hands on a first row or
// column and gets a last one. Only those and the reflectors pass between warps, as messages in
// global memory. A sweep lags behind the one before by the latency of two messages, whatever n is.
// @precisions normal z -> s d c
#include "eigen/zstages.h"

#include "cuda/reflector.cuh"
#include "spectral/cuda/zchase_warp.cuh"

namespace
{

using T = Widened<magmaDoubleComplex>;

constexpr int BAND = MB_BAND, LAST = BAND - 1;
constexpr int THREADS = 2 * WARP, RESIDENT = is_complex<T> ? 4 : 8;
static_assert(BAND == WARP);

// What a position sends in a sweep: its reflector with tau in front, the bulge's first row, and the
// diagonal block's first column.
enum Content { REFLECTOR, ROW, COLUMN, CONTENTS };

struct Chase {
    mb_zmatrix band;
    magma_zreal_t *d, *e;
    T *chased;
    T *blocks; // two for each position
    Message *messages;
    const double *negligible;
    int positions, share; // of each thread block
};

// A warp's block. Its columns move by being written one register down, and its rows by the lanes
// taking the next number.
class Block : public ChaseWarp<T, CONTENTS>
{
  public:
    struct Shared {
        alignas(16) T u[BAND], w[BAND], line[BAND];
        double noise; // the squares of a column that gets no reflector
    };

    __device__ Block(const Chase &chase, Shared &shared)
        : ChaseWarp(chase.messages, int(chase.band.n)), chase(chase), shared(shared)
    {
    }

    // With more positions than the card has room for, a warp takes turns at some neighbours, whose
    // blocks wait in global memory.
    template <bool IS_BULGE>
    __device__ void run()
    {
        const int first = int(blockIdx.x) * chase.share,
                  end = min(first + chase.share, chase.positions);
        // All is in double here, so only what is below a double's ulp is noise.
        constexpr double ULPS = 0x1p-52 / DBL_EPSILON;
        if (lane == 0)
            shared.noise =
                chase.negligible ? *chase.negligible * ULPS * ULPS : SAFE_SQUARES<double>;
        for (p = first; p < end; p++)
            unpack(IS_BULGE);
        each_step(first, end, [&] {
            i = (lane - s) & LAST;
            const bool takes_turns = end > first + 1;
            T *const home = home_of(IS_BULGE);
            if (takes_turns || s == 0)
#pragma unroll
                for (int c = 0; c < BAND; c++)
                    a[c] = home[c * BAND];
            if constexpr (IS_BULGE)
                step_bulge();
            else
                step_diagonal();
            if (takes_turns)
#pragma unroll
                for (int c = 0; c < BAND; c++)
                    home[c * BAND] = a[c];
        });
    }

  private:
    const Chase &chase;
    Shared &shared;
    const int lane = int(threadIdx.x) % WARP;
    int i = 0; // the lane's row
    T a[BAND] = {};

    __device__ T *home_of(bool is_bulge) const
    {
        return chase.blocks + (2 * int64_t(p) + is_bulge) * BAND * BAND + lane;
    }

    // Past the ends of the matrix there are zeros.
    __device__ T band_element(int row, int column) const
    {
        const int low = min(row, column), high = max(row, column);
        const T element =
            low >= 0 && high < n && high - low <= BAND
                ? widened(chase.band.data[high - low / BAND * BAND + low * chase.band.ld])
                : T{};
        return conj_if(row < column, element);
    }

    // Without the diagonal: see step_diagonal.
    __device__ void unpack(bool is_bulge) const
    {
#pragma unroll 1
        for (int c = 0; c < BAND; c++) {
            const int row = 1 + p * BAND + lane, column = 1 + (p - is_bulge) * BAND + c;
            home_of(is_bulge)[c * BAND] = row == column ? T{} : band_element(row, column);
        }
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

    // Position 0 has only a last column: the one that the sweep eliminates.
    __device__ void step_bulge()
    {
        Expected u = expect(REFLECTOR, p - 1, s, i),
                 last = expect(i < LAST ? COLUMN : ROW, p + (i == LAST), s - 1, (i + 1) & LAST);
        await(u, last);
        a[LAST] = s > 0 ? last.value() : a[LAST];
        shared.u[i] = u.value();
        __syncwarp();
        const T y = -times_reflector(), x = p == 0 ? a[LAST] : a[0] + y;

        const T alpha = shuffle(x, s & LAST);
        const double squares = sum_lanes(i > 0 ? add_square(x, 0) : 0);
        const Reflector<T> h = fma(imag(alpha), imag(alpha), squares) < shared.noise
                                   ? Reflector<T>{T{}, T{}, real(alpha)}
                                   : plain_reflector(alpha, squares);
        const T v = i > 0 ? x * h.factor : from_real<T>(1);
        send(REFLECTOR, i, i > 0 ? v : h.tau);
        if (i == 0)
            send(ROW, 0, from_real<T>(h.beta));
        if (chase.chased)
            __stcs(chase.chased + mb_zchase_place(n, p, s) + i, i > 0 ? v : h.tau);
        if (p == 0) {
            if (i == 0)
                chase.e[s] = magma_zreal_t(h.beta);
            return;
        }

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
            send(ROW, lane + 1, shared.line[lane]);
    }

    // With y = tau D v and w = y - tau (y^H v) v / 2, the block D loses v w^H + w v^H.
    //
    // A row meets up to n reflectors. In a cluster of eigenvalues, the diagonal is far larger than
    // the rest, and its roundings would add up. So the diagonal element that a row came with is
    // kept apart, between sweeps in a[LAST]. If the block's are alike, y is formed from D shifted
    // by the first.
    __device__ void step_diagonal()
    {
        const int row = 1 + p * BAND + lane;
        double diagonal = real(s > 0 ? a[LAST] : band_element(row, row));
        const double leading = shuffle(diagonal, s & LAST),
                     shift = __any_sync(ALL_LANES, fabs(diagonal - leading) > fabs(leading))
                                 ? 0
                                 : leading;
        Expected u = expect(REFLECTOR, p, s, i),
                 last = expect(i < LAST ? ROW : COLUMN, p + 1, s - 1, (i + 1) & LAST);
        await(u, last);
        shared.u[i] = u.value();
        shared.line[i] = last.value();
        __syncwarp();
        a[LAST] = s > 0 ? conj(last.value()) : a[LAST];
        if (s > 0 && i == LAST) {
#pragma unroll
            for (int c = 0; c < LAST; c++)
                a[c] = shared.line[c];
            diagonal = real(a[LAST]);
            a[LAST] = T{};
        }

        const T v = i > 0 ? u.value() : from_real<T>(1),
                y = times_reflector(v * (diagonal - shift));
        const T w = multiply_add(-0.5 * sum_lanes(real(shared.u[0] * conj(y) * v)), v, y);
        shared.w[i] = w;
        __syncwarp();
        const T rest = multiply_add(-v, conj(shared.w[0]), a[0] - w),
                first = i == 0 ? from_real<T>(real(rest) + diagonal) : rest;
        send(COLUMN, i, first);
        if (p == 0 && i == 0)
            chase.d[s + 1] = magma_zreal_t(real(first));
#pragma unroll
        for (int c = 1; c < BAND; c++)
            a[c - 1] =
                multiply_add(-v, conj(shared.w[c]), multiply_add(-w, conj(shared.u[c]), a[c]));
        a[LAST] = from_real<T>(diagonal);
    }
};

__global__ __launch_bounds__(THREADS, RESIDENT) void zstages_chase_kernel(const Chase chase)
{
    __shared__ Block::Shared shared[2];
    await_inputs();
    if (grid_thread() == 0)
        chase.d[0] = real(chase.band.data[0]);
    if (shuffle(int(threadIdx.x), 0) < WARP)
        Block(chase, shared[0]).run<true>();
    else
        Block(chase, shared[1]).run<false>();
}

} // namespace

void mb_zstages_chase(mb_call *call, const mb_zstages *s, mb_dvector d, mb_dvector e,
                      const double *negligible)
{
    MB_SCOPE(call);
    const int64_t positions = mb_zchase_positions(d.n),
                  share =
                      mb_ceildiv(positions, int64_t(device_of(call)->multiprocessors) * RESIDENT);
    const int blocks = int(mb_ceildiv(positions, share));
    const Chase chase = {.band = s->band,
                         .d = d.data,
                         .e = e.data,
                         .chased = reinterpret_cast<T *>(s->chased),
                         .blocks = scratch<T>(call, positions * 2 * BAND * BAND),
                         .messages = static_cast<Message *>(
                             sync_scratch(call, positions * Block::POSITION_MESSAGES).data),
                         .negligible = negligible,
                         .positions = int(positions),
                         .share = int(share)};
    launch_team(zstages_chase_kernel, {unsigned(blocks), THREADS}, blocks, call, chase);
}
