// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;

// A tile's column is at least 256 bytes long. A wide one wastes less on the sectors at its ends.
constexpr int PLAIN_SIDE = sizeof(T) == 4 ? 64 : 32, WIDE_SIDE = 512 / sizeof(T);

template <int SIDE>
constexpr int THREADS = SIDE == PLAIN_SIDE ? 256 : 512;

// The elements in a sector of 32 bytes. L2 fetches a sector that is written in parts from memory.
constexpr int SECTOR = 32 / sizeof(T);

__host__ __device__ int place_in_sector(const T *element)
{
    return int(reinterpret_cast<uintptr_t>(element) / sizeof(T) % SECTOR);
}

// A tile in registers. Neighbouring threads take neighbouring rows, both when they load it and when
// they store its transpose, so it passes through shared memory.
//
// Out of place, each row is stored from up to `slack` columns before the tile, so that its
// transpose starts on a sector. `left` counts that LEAD.
template <int SIDE, bool IN_PLACE>
struct TurningTile {
    static constexpr int LEAD = IN_PLACE ? 0 : SECTOR, WIDTH = LEAD + SIDE,
                         STEP = THREADS<SIDE> / SIDE;

    using Turning = T[WIDTH][SIDE + 1];

    int64_t top, left;
    T elements[(WIDTH + STEP - 1) / STEP];

    // Calls visit(element, row, column) within the tile.
    template <int COLUMNS, class Visit>
    __device__ void each_element(Visit visit)
    {
        const int i = int(threadIdx.x) % SIDE, j = int(threadIdx.x) / SIDE;
#pragma unroll
        for (int e = 0; e * STEP < COLUMNS; e++)
            if ((e + 1) * STEP <= COLUMNS || j + e * STEP < COLUMNS)
                visit(elements[e], i, j + e * STEP);
    }

    // Calls work(has), where has(row, column) says whether that element is copied. Most tiles are
    // whole, and asking for each element would take them longer than moving it.
    template <class Work>
    __device__ void with_elements(magma_uplo_t uplo, const mb_zmatrix &A, Work work) const
    {
        const int rows = int(mb_min(A.m - top, SIDE)), columns = int(mb_min(A.n - left, WIDTH)),
                  diagonal = int(mb_max(-WIDTH, mb_min(left - top, SIDE)));
        if (uplo == MagmaFull && rows == SIDE && columns == WIDTH && left >= 0)
            work([](int, int) { return true; });
        else
            work([&](int i, int j) {
                return i < rows && j < columns && (left >= 0 || j >= LEAD) &&
                       (uplo != MagmaLower || i >= j + diagonal) &&
                       (uplo != MagmaUpper || i <= j + diagonal);
            });
    }

    __device__ void load(magma_uplo_t uplo, const mb_zmatrix &A, int slack)
    {
        const T *corner = A.data + top + (left + LEAD) * A.ld;
        with_elements(uplo, A, [&](auto has) {
            each_element<WIDTH>([&](T &a, int i, int j) {
                a = j >= LEAD - slack && has(i, j) ? corner[i + (j - LEAD) * A.ld] : T{};
            });
        });
    }

    __device__ void store(magma_uplo_t uplo, bool conjugate, const mb_zmatrix &A,
                          const mb_zmatrix &B)
    {
        auto &turning = *dynamic_shared<Turning>();
        T *corner = B.data + left + LEAD + top * B.ld;
        __syncthreads();
        each_element<WIDTH>(
            [&](const T &a, int i, int j) { turning[j][i] = conj_if(conjugate, a); });
        __syncthreads();
        with_elements(uplo, A, [&](auto has) {
            each_element<SIDE>([&](const T &, int i, int j) {
                T *const column = corner + j * B.ld;
                const int row = LEAD ? i - place_in_sector(column) : i;
                if (has(j, LEAD + row))
                    column[row] = turning[LEAD + row][j];
            });
        });
    }
};

// The blocks go down `strip_width` columns of tiles at once. Mirror images that share a sector are
// then written at about the same time.
struct Tiles {
    unsigned down, across, strip_width;
};

// A block takes a tile of A. In place, it takes one of the lower triangle and its mirror image: the
// triangle's last columns of tiles are folded into the gaps above the first, so that no block is
// idle.
template <int SIDE, bool IN_PLACE>
__global__ __launch_bounds__(THREADS<SIDE>) void ztranspose_kernel(magma_uplo_t uplo,
                                                                   bool conjugate, mb_zmatrix A,
                                                                   mb_zmatrix B, Tiles grid,
                                                                   int slack)
{
    const unsigned strip_width = IN_PLACE ? grid.strip_width : 1,
                   first = blockIdx.x / (grid.down * strip_width) * strip_width,
                   width = IN_PLACE ? min(strip_width, grid.across - first) : 1,
                   place = blockIdx.x - first * grid.down;
    unsigned i = place / width, j = first + place % width;
    await_inputs();
    if constexpr (IN_PLACE) {
        const unsigned tiles = grid.down - 1;
        if (i <= j && 2 * j + 1 == tiles)
            return;
        const bool is_folded = i <= j;
        i = is_folded ? tiles - 1 - i : i - 1;
        j = is_folded ? tiles - 1 - j : j;
        uplo = MagmaFull;
    }
    using Tile = TurningTile<SIDE, IN_PLACE>;
    Tile tile = {int64_t(i) * SIDE, int64_t(j) * SIDE - Tile::LEAD, {}},
         mirror = {tile.left, tile.top, {}};
    tile.load(uplo, A, slack);
    if (IN_PLACE && i != j) {
        mirror.load(uplo, A, slack);
        mirror.store(uplo, conjugate, A, B);
    }
    tile.store(uplo, conjugate, A, B);
}

// A stack's members are small, so the caches gather the scattered loads. `uplo` is B's.
__global__ void ztranspose_stack_kernel(magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                                        mb_zmatrix B)
{
    await_inputs();
    each_element(uplo, B, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(B, k)[i + j * B.ld] =
            conj_if(conjugate, mb_zmatrix_member(A, k)[j + i * A.ld]);
    });
}

template <int SIDE, bool IN_PLACE>
void run(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A, mb_zmatrix B, int slack,
         int64_t strip_width)
{
    const int64_t across = mb_ceildiv(A.n + slack, IN_PLACE ? 2 * SIDE : SIDE);
    const Tiles grid = {unsigned(mb_ceildiv(A.m, SIDE) + IN_PLACE), unsigned(across),
                        unsigned(mb_min(strip_width, across))};
    launch(ztranspose_kernel<SIDE, IN_PLACE>,
           {grid.down * grid.across, THREADS<SIDE>,
            sizeof(typename TurningTile<SIDE, IN_PLACE>::Turning)},
           call, uplo, conjugate, A, B, grid, slack);
}

} // namespace

void mb_ztranspose_cuda(mb_call *call, magma_uplo_t uplo, bool conjugate, mb_zmatrix A,
                        mb_zmatrix B)
{
    if (!mb_is_single(A.stack) || !mb_is_single(B.stack)) {
        B = mb_zmatrix_block(B, 0, 0, A.n, A.m);
        launch(ztranspose_stack_kernel, element_grid(B, true), call, mb_transposed_part(uplo),
               conjugate, A, B);
        return;
    }
    const bool is_ragged = place_in_sector(B.data) || B.ld % SECTOR;
    const int arch = mb_call_arch(call);
    const int strip_width = is_ragged ? mb_tuned(MB_TRANSPOSE_GROUP, arch) : 1;
    if (A.data != B.data)
        run<PLAIN_SIDE, false>(call, uplo, conjugate, A, B, is_ragged ? SECTOR - 1 : 0, 1);
    else if (WIDE_SIDE > PLAIN_SIDE && is_ragged && A.n >= mb_tuned(MB_TRANSPOSE_WIDE_N, arch) &&
             sizeof(TurningTile<WIDE_SIDE, true>::Turning) <= size_t(device_of(call)->shared_bytes))
        run<WIDE_SIDE, true>(call, uplo, conjugate, A, B, 0, strip_width);
    else
        run<PLAIN_SIDE, true>(call, uplo, conjugate, A, B, 0, strip_width);
}
