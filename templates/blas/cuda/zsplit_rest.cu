// The steps that the tensor cores have left out, in plain float.
// @precisions only z -> s c
#include "blas/cuda/zsplit.cuh"

namespace
{

// A thread has two groups of rows and two of columns, each of which is one load from shared memory.
constexpr int SIDE = 16, ROWS = TILE_ROWS / SIDE, COLUMNS = TILE_COLUMNS / SIDE;
constexpr int CHUNK = 16, CHUNKS = TERMS / CHUNK; // terms between two barriers

struct alignas(16) Chunk {
    T a[CHUNK][TILE_ROWS + 4 / PARTS], b[CHUNK][TILE_COLUMNS + 4 / PARTS];
};

// Of the e-th of a thread's COUNT rows or columns.
template <int COUNT>
__device__ inline int offset(int e)
{
    return e / (COUNT / 2) * (COUNT / 2 * SIDE) + e % (COUNT / 2);
}

template <int COUNT, int TAKEN>
__device__ inline void load(T (&x)[TAKEN], const T *from, bool conjugate)
{
    struct alignas(16) Group {
        T x[COUNT / 2];
    };
#pragma unroll
    for (int first = 0; first < TAKEN; first += COUNT / 2) {
        const Group group = *reinterpret_cast<const Group *>(from + offset<COUNT>(first));
#pragma unroll
        for (int e = 0; e < COUNT / 2; e++)
            x[first + e] = conj_if(conjugate, group.x[e]);
    }
}

// For all of a tile, or with 2 CUTS for one of its quarters.
template <int CUTS>
__device__ void add_steps(const Product &p, const Tile &tile, int quarter, unsigned steps)
{
    Chunk *const chunks = dynamic_shared<Chunk>();
    const int lane = int(threadIdx.x) % WARP, warp = int(threadIdx.x) / WARP;
    const int top = (warp % 2 * 8 + lane / 2 % 8) * (ROWS / 2) + quarter % 2 * TILE_ROWS / 2,
              left = (warp / 2 * 4 + lane / 16 * 2 + lane % 2) * (COLUMNS / 2) +
                     quarter / 2 * TILE_COLUMNS / 2;
    const Lines A(p, false, tile.member, tile.row), B(p, true, tile.member, tile.column);
    const int count = __popc(steps) * CHUNKS;
    const auto fetch = [&](int chunk) {
        const int first = (__ffs(int(steps)) - 1) * TERMS + chunk % CHUNKS * CHUNK;
        A.fetch<TILE_ROWS>(chunks[chunk % 2].a, first);
        B.fetch<TILE_COLUMNS>(chunks[chunk % 2].b, first);
        commit_copies();
        steps &= steps - (chunk % CHUNKS == CHUNKS - 1);
    };
    T sums[ROWS / CUTS][COLUMNS / CUTS] = {};
#pragma unroll 1
    for (int chunk = -1; chunk < count; chunk++) {
        await_copies<0>();
        __syncthreads();
        if (chunk + 1 < count)
            fetch(chunk + 1);
        if (chunk < 0)
            continue;
#pragma unroll
        for (int l = 0; l < CHUNK; l++) {
            T a[ROWS / CUTS], b[COLUMNS / CUTS];
            load<ROWS>(a, chunks[chunk % 2].a[l] + top, false);
            load<COLUMNS>(b, chunks[chunk % 2].b[l] + left, A.conjugate != B.conjugate);
#pragma unroll
            for (int c = 0; c < COLUMNS / CUTS; c++)
#pragma unroll
                for (int r = 0; r < ROWS / CUTS; r++)
                    sums[r][c] = multiply_add(a[r], b[c], sums[r][c]);
        }
    }
    tile.update<ROWS / CUTS, COLUMNS / CUTS>(
        p, MAGMA_Z_ONE, top, left, [](int r) { return offset<ROWS>(r); },
        [](int c) { return offset<COLUMNS>(c); },
        [&](int r, int c) { return conj_if(A.conjugate, sums[r][c]); });
}

__global__ __launch_bounds__(THREADS, 2) void zsplit_rest_kernel(const __grid_constant__ Product p)
{
    await_inputs();
    const unsigned count = p.counts[1];
    // A few tiles are shared out, so that they end sooner.
    if (4 * count > gridDim.x)
        for (unsigned i = blockIdx.x; i < count; i += gridDim.x)
            add_steps<1>(p, Tile(p, p.lacking[i].x), 0, p.lacking[i].y);
    else if (blockIdx.x < 4 * count)
        add_steps<2>(p, Tile(p, p.lacking[blockIdx.x / 4].x), int(blockIdx.x % 4),
                     p.lacking[blockIdx.x / 4].y);
}

} // namespace

void mb_zsplit_add_rest(mb_call *call, const mb_zsplit_product *p)
{
    const auto blocks =
        unsigned(mb_min(int64_t(4) * p->tiles(), int64_t(2) * device_of(call)->multiprocessors));
    launch(zsplit_rest_kernel, {blocks, THREADS, 2 * sizeof(Chunk)}, call, *p);
}
