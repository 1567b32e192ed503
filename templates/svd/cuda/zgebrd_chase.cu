// The SVD's second stage, by the chase of spectral/cuda/zchase_block.cuh.
//
// The second warp of a position keeps its block on the diagonal, and the first the adjoint of the
// block above that. Then all do the same: each applies the reflector of the warp before it, and
// makes its own. The first warps' reflectors act on columns of the band, and the second ones' on
// rows. A block's new last column is the next warp's first row, above the beta of the warp after
// that.
// @precisions normal z -> s d c
#include "svd/zgebrd.h"

#include "spectral/cuda/zchase_block.cuh"

namespace
{

// Each of a position's warps sends these.
enum Content { REFLECTOR, ROW, CONTENTS };

struct Chase {
    mb_zmatrix A;
    magma_zreal_t *d, *e;
    T *left, *right;
};

class Block : public ChaseBlock<2 * CONTENTS>
{
  public:
    __device__ Block(const ChaseTeam &team, Shared &shared, int warp)
        : ChaseBlock(team, shared), warp(warp)
    {
    }

    __device__ void chase_all(const Chase &chase)
    {
        const auto element = [&](int c) {
            const int own = 1 + p * BAND + lane, other = 1 + (p - 1 + warp) * BAND + c;
            const int row = warp ? own : other, column = warp ? other : own;
            const bool exists = row >= 0 && column < n && column >= row && column - row <= BAND;
            return exists ? conj_if(!warp, chase.A.data[row + column * chase.A.ld]) : T{};
        };
        const Results results = {warp * CONTENTS + REFLECTOR, warp * CONTENTS + ROW,
                                 warp ? chase.left : chase.right, warp ? chase.d + 1 : chase.e};
        run(warp, element, [&] {
            step_bulge(from_warp(-1, REFLECTOR, s, i),
                       from_warp(i < LAST ? 1 : 2, ROW, s - 1, (i + 1) & LAST), true, p + warp == 0,
                       results);
        });
    }

  private:
    const int warp;

    // An element from the warp that is this far down the band.
    __device__ Expected from_warp(int distance, Content content, int sweep, int index) const
    {
        const int other = 2 * p + warp + distance;
        return expect((other & 1) * CONTENTS + content, other >> 1, sweep, index);
    }
};

__global__ __launch_bounds__(THREADS, RESIDENT) void zgebrd_chase_kernel(const ChaseTeam team,
                                                                         const Chase chase)
{
    __shared__ Block::Shared shared[2];
    const int warp = shuffle(int(threadIdx.x) / WARP, 0);
    await_inputs();
    if (grid_thread() == 0)
        chase.d[0] = real(chase.A.data[0]);
    Block(team, shared[warp], warp).chase_all(chase);
}

} // namespace

void mb_zgebrd_chase(mb_call *call, const mb_zgebrd_args *a, T *left, T *right)
{
    MB_SCOPE(call);
    ChaseTeam(call, a->A.n, Block::POSITION_MESSAGES, a->negligible)
        .launch(zgebrd_chase_kernel, call, Chase{a->A, a->d.data, a->e.data, left, right});
}
