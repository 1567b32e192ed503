// How a sweep divides a matrix among thread blocks, and where their partial sums go.
//
// The stored part is cut into horizontal bands, and each band into steps of a few columns. The
// steps of all bands, laid end to end, are dealt to the blocks in equal shares, so any size fills
// the card and no block is left for last. A block leaves one partial sum for every column of every
// step, and one for every row of every band that it touches.
//
// In a triangle, band 0 is the shortest and takes the ragged remainder of the rows.
#pragma once

#include "cuda/finish.cuh"
#include "cuda/tile.cuh"

constexpr int SWEEP_WARPS = 8;

struct Bands {
    magma_uplo_t uplo;
    int warps_down; // the block's other warps stand side by side
    int height;     // rows in a band
    int step_cols;  // columns in a step
    int count;      // of bands
    int64_t top0;   // band 0's first row, which may be outside the matrix
    int steps0;     // steps in band 0
    int growth;     // more steps in each further band
    int share;      // steps per block
    int blocks;

    __host__ __device__ int64_t top(int band) const
    {
        return top0 + int64_t(uplo == MagmaUpper ? -band : band) * height;
    }

    __host__ __device__ int64_t left(int band) const
    {
        return uplo == MagmaUpper ? top(band) : 0;
    }

    __host__ __device__ int first_step(int band) const
    {
        return band * steps0 + int(int64_t(band) * (band - 1) / 2 * growth);
    }

    __device__ int band_of_row(int64_t i) const
    {
        const int64_t offset = uplo == MagmaUpper ? top0 + height - 1 - i : i - top0;
        return int(offset >> (__ffs(height) - 1));
    }

    __device__ int band_of_step(int step) const
    {
        int low = 0, high = count;
        while (high - low > 1) {
            const int middle = (low + high) / 2;
            (first_step(middle) <= step ? low : high) = middle;
        }
        return low;
    }

    // Blocks and bands both only increase along the steps, so their sum names a pair of them.
    __device__ int64_t row_part(int block, int band) const
    {
        return int64_t(block + band) * height;
    }

    __host__ int64_t row_parts() const
    {
        return int64_t(blocks + count - 1) * height;
    }

    __host__ int64_t col_parts() const
    {
        return int64_t(first_step(count)) * step_cols;
    }

    __host__ int64_t parts() const
    {
        return row_parts() + col_parts();
    }

    __host__ void deal(int64_t most_blocks)
    {
        share = int(mb_ceildiv(first_step(count), most_blocks));
        blocks = int(mb_ceildiv(first_step(count), share));
    }
};

// The largest alignment in bytes, up to a cache line of 128, that all columns have at the same
// rows.
template <class A>
int common_alignment(const Matrix<A> &a)
{
    const int64_t step = a.ld * int64_t(sizeof(A)) | 128;
    return int(step & -step);
}

// Bands start on such a boundary, wherever the matrix itself starts. No wider one is taken, since
// it would give the longest band of a lower triangle a ragged edge for nothing.
template <class Tile>
Bands cut_bands(const Matrix<typename Tile::A> &a, int warps_down)
{
    static_assert(Tile::HEIGHT % (Tile::COLS * SWEEP_WARPS) == 0, "bands grow by whole steps");
    const int line = common_alignment(a) / sizeof *a.data;
    const int64_t skew = reinterpret_cast<uintptr_t>(a.data) / sizeof *a.data % line;
    Bands bands = {};
    bands.uplo = a.uplo;
    bands.warps_down = warps_down;
    bands.height = Tile::HEIGHT * warps_down;
    bands.step_cols = Tile::COLS * (SWEEP_WARPS / warps_down);
    bands.growth = a.uplo == MagmaFull ? 0 : bands.height / bands.step_cols;
    int64_t width = a.n;
    if (a.uplo == MagmaLower) {
        const int64_t bottom = mb_roundup(a.m + skew, line) - skew;
        bands.count = int(mb_ceildiv(bottom, bands.height));
        bands.top0 = bottom - int64_t(bands.count) * bands.height;
        width = bands.top0 + bands.height;
    } else {
        bands.count = int(mb_ceildiv(a.m + skew, bands.height));
        bands.top0 = -skew;
        if (a.uplo == MagmaUpper) {
            bands.top0 += int64_t(bands.count - 1) * bands.height;
            width = a.n - bands.top0;
        }
    }
    bands.steps0 = int(mb_ceildiv(width, bands.step_cols));
    return bands;
}

// One slice's share of row i's sum.
template <class T>
__device__ inline T add_row_parts(const Bands &bands, const T *parts, int64_t i, int slice,
                                  int slices)
{
    const int band = bands.band_of_row(i);
    const T *row = parts + (i - bands.top(band));
    return add_terms(bands.first_step(band) / bands.share,
                     (bands.first_step(band + 1) - 1) / bands.share, slice, slices,
                     [&](int block) { return row[bands.row_part(block, band)]; });
}

// One slice's share of column j's sum.
template <class T>
__device__ inline T add_col_parts(const Bands &bands, const T *parts, int64_t j, int slice,
                                  int slices)
{
    const int first = bands.uplo == MagmaFull ? 0 : bands.band_of_row(j);
    return add_terms(first, bands.count - 1, slice, slices, [&](int band) {
        return parts[int64_t(bands.first_step(band)) * bands.step_cols + j - bands.left(band)];
    });
}
