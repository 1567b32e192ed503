// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

// A tile's column is at least 256 bytes long.
constexpr int THREADS = 256, SIDE = sizeof(T) == 4 ? 64 : 32, STEP = THREADS / SIDE;

// A tile in registers. Neighbouring threads take neighbouring rows, both when they load it and when
// they store its transpose, so it turns in shared memory.
struct TurningTile {
    int64_t top, left;
    T elements[SIDE / STEP];

    // Calls visit(element, row, column) within the tile.
    template <class Visit>
    __device__ void each_element(Visit visit)
    {
#pragma unroll
        for (int e = 0; e < SIDE / STEP; e++)
            visit(elements[e], int(threadIdx.x) % SIDE, int(threadIdx.x) / SIDE + e * STEP);
    }

    __device__ bool has(magma_uplo_t uplo, const mb_zmatrix &A, int i, int j) const
    {
        const int diagonal = int(mb_max(-SIDE, mb_min(left - top, SIDE)));
        return i < int(mb_min(A.m - top, SIDE)) && j < int(mb_min(A.n - left, SIDE)) &&
               (uplo != MagmaLower || i >= j + diagonal) &&
               (uplo != MagmaUpper || i <= j + diagonal);
    }

    __device__ void load(magma_uplo_t uplo, const mb_zmatrix &A)
    {
        const T *corner = A.data + top + left * A.ld;
        each_element(
            [&](T &a, int i, int j) { a = has(uplo, A, i, j) ? corner[i + j * A.ld] : T{}; });
    }

    __device__ void store(magma_uplo_t uplo, bool conjugate, const mb_zmatrix &A,
                          const mb_zmatrix &B)
    {
        __shared__ T turning[SIDE][SIDE + 1];
        T *corner = B.data + left + top * B.ld;
        __syncthreads();
        each_element([&](const T &a, int i, int j) { turning[j][i] = conj_if(conjugate, a); });
        __syncthreads();
        each_element([&](const T &, int i, int j) {
            if (has(uplo, A, j, i))
                corner[i + j * B.ld] = turning[i][j];
        });
    }
};

// A block takes a tile of A. In place, it takes one of the lower triangle and its mirror image: the
// triangle's last columns of tiles are folded into the gaps above the first, so that no block is
// idle.
template <bool IN_PLACE>
__global__ __launch_bounds__(THREADS) void ztranspose_kernel(magma_uplo_t uplo, bool conjugate,
                                                             mb_zmatrix A, mb_zmatrix B,
                                                             unsigned down)
{
    await_inputs();
    unsigned i = blockIdx.x % down, j = blockIdx.x / down;
    if constexpr (IN_PLACE) {
        const unsigned tiles = down - 1;
        if (i <= j && 2 * j + 1 == tiles)
            return;
        const bool is_folded = i <= j;
        i = is_folded ? tiles - 1 - i : i - 1;
        j = is_folded ? tiles - 1 - j : j;
        uplo = MagmaFull;
    }
    TurningTile tile = {int64_t(i) * SIDE, int64_t(j) * SIDE, {}},
                mirror = {tile.left, tile.top, {}};
    tile.load(uplo, A);
    if (IN_PLACE && i != j) {
        mirror.load(uplo, A);
        mirror.store(uplo, conjugate, A, B);
    }
    tile.store(uplo, conjugate, A, B);
}

} // namespace

void mb_ztranspose_cuda(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                        mb_zmatrix B)
{
    const bool in_place = A.data == B.data;
    const int64_t down = mb_ceildiv(A.m, SIDE) + in_place,
                  across = mb_ceildiv(A.n, in_place ? 2 * SIDE : SIDE);
    launch(in_place ? ztranspose_kernel<true> : ztranspose_kernel<false>,
           {unsigned(down * across), THREADS}, call, uplo, conjugate, A, B, unsigned(down));
}
