// The eigensolver's second stage, by the chase of spectral/cuda/zchase_block.cuh.
//
// One warp of a position keeps its block on the diagonal, and the other the bulge to the left of
// that. The bulge's warp applies the reflector of position p - 1 and makes its own. The diagonal's
// warp applies that from both sides.
// @precisions normal z -> s d c
#include "eigen/zstages.h"

#include "spectral/cuda/zchase_block.cuh"

namespace
{

// What a position sends in a sweep: its reflector with tau in front, the bulge's first row, and the
// diagonal block's first column.
enum Content { REFLECTOR, ROW, COLUMN, CONTENTS };

struct Chase {
    mb_zmatrix band;
    magma_zreal_t *d, *e;
    T *chased;
};

class Block : public ChaseBlock<CONTENTS>
{
  public:
    __device__ Block(const ChaseTeam &team, const Chase &chase, Shared &shared)
        : ChaseBlock(team, shared), chase(chase)
    {
    }

    // The blocks start without the diagonal: see step_diagonal.
    template <bool IS_BULGE>
    __device__ void chase_all()
    {
        const auto element = [&](int c) {
            const int row = 1 + p * BAND + lane, column = 1 + (p - IS_BULGE) * BAND + c;
            return row == column ? T{} : band_element(row, column);
        };
        run(IS_BULGE, element, [&] {
            if constexpr (IS_BULGE)
                step_bulge(expect(REFLECTOR, p - 1, s, i),
                           expect(i < LAST ? COLUMN : ROW, p + (i == LAST), s - 1, (i + 1) & LAST),
                           false, p == 0, {REFLECTOR, ROW, chase.chased, chase.e});
            else
                step_diagonal();
        });
    }

  private:
    const Chase &chase;

    // Past the ends of the matrix there are zeros.
    __device__ T band_element(int row, int column) const
    {
        const int low = min(row, column), high = max(row, column);
        const T element = low >= 0 && high < n && high - low <= BAND
                              ? chase.band.data[high - low / BAND * BAND + low * chase.band.ld]
                              : T{};
        return conj_if(row < column, element);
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
        Real diagonal = real(s > 0 ? a[LAST] : band_element(row, row));
        const Real leading = shuffle(diagonal, s & LAST),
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
        const T w = multiply_add(-sum_lanes(real(shared.u[0] * conj(y) * v)) / 2, v, y);
        shared.w[i] = w;
        __syncwarp();
        const T rest = multiply_add(-v, conj(shared.w[0]), a[0] - w),
                first = i == 0 ? from_real<T>(real(rest) + diagonal) : rest;
        send(COLUMN, i, first);
        if (p == 0 && i == 0)
            chase.d[s + 1] = real(first);
#pragma unroll
        for (int c = 1; c < BAND; c++)
            a[c - 1] =
                multiply_add(-v, conj(shared.w[c]), multiply_add(-w, conj(shared.u[c]), a[c]));
        a[LAST] = from_real<T>(diagonal);
    }
};

__global__ __launch_bounds__(THREADS, RESIDENT) void zstages_chase_kernel(const ChaseTeam team,
                                                                          const Chase chase)
{
    __shared__ Block::Shared shared[2];
    await_inputs();
    if (grid_thread() == 0)
        chase.d[0] = real(chase.band.data[0]);
    if (shuffle(int(threadIdx.x), 0) < WARP)
        Block(team, chase, shared[0]).chase_all<true>();
    else
        Block(team, chase, shared[1]).chase_all<false>();
}

} // namespace

void mb_zstages_chase(mb_call *call, const mb_zstages *s, mb_dvector d, mb_dvector e,
                      const magma_zreal_t *negligible)
{
    MB_SCOPE(call);
    ChaseTeam(call, d.n, Block::POSITION_MESSAGES, negligible)
        .launch(zstages_chase_kernel, call, Chase{s->band, d.data, e.data, s->chased});
}
