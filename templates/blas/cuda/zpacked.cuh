// What the kernels of zpacked.h share. A *line* is a row of op(A) or a column of op(B).
// @precisions normal z -> s d c
#pragma once

#include "blas/cuda/zpacked.h"
#include "cuda/elimination.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int PARTS = is_complex<T> ? 2 : 1;
constexpr mb_zpacked_shape SHAPE = MB_PACKED_SHAPE(PARTS);
constexpr int TILE_ROWS = SHAPE.rows, TILE_COLUMNS = SHAPE.columns, TERMS = SHAPE.terms;
constexpr int THREADS = 256; // of a block that reads the factors themselves

} // namespace

struct mb_zpacked_tiling : mb_zpacked_args {
    int down, across, steps; // C's tiles, and the steps of their sums
    unsigned *counts;        // two, of which the first is how many tiles blocks have taken

    mb_zpacked_tiling(mb_call *call, const mb_zpacked_args &args)
        : mb_zpacked_args(args), down(int(mb_ceildiv(of.C.m, TILE_ROWS))),
          across(int(mb_ceildiv(of.C.n, TILE_COLUMNS))),
          steps(int(mb_ceildiv(mb_transposes(of.transa) ? of.A.m : of.A.n, TERMS))),
          counts(scratch<unsigned>(call, 2))
    {
    }

    __device__ bool does_nothing() const
    {
        return is_called_off && *is_called_off;
    }
    __host__ __device__ unsigned tiles() const
    {
        return unsigned(of.C.stack.count * down * across);
    }
    // With a block for each step of each row and column of tiles.
    Grid packing_grid() const
    {
        return {dim3(down + across, steps, unsigned(of.C.stack.count)), THREADS};
    }
    unsigned blocks(const mb_call *call, int on_each) const
    {
        return unsigned(mb_min(tiles(), int64_t(on_each) * device_of(call)->multiprocessors));
    }
};

namespace
{

using Tiling = mb_zpacked_tiling;

// A tile's lines of op(A) or op(B), as the rows of a matrix.
struct Lines {
    Strided<T> X;
    bool conjugate;

    __device__ Lines(const Tiling &p, bool of_b, int member, int tile)
    {
        const magma_trans_t trans = of_b ? p.of.transb : p.of.transa;
        const int64_t count = of_b ? TILE_COLUMNS : TILE_ROWS;
        X = strided(mb_zmatrix_alone(of_b ? p.of.B : p.of.A, member),
                    (trans == MagmaNoTrans) == of_b);
        X = X.block(tile * count, 0, mb_min(count, X.m - tile * count), X.n);
        conjugate = trans == MagmaConjTrans;
    }

    // Starts copying LINES lines' terms from `first` on. A warp's loads use whole sectors,
    // whichever side is contiguous.
    template <int LINES, int COUNT, int LD>
    __device__ void fetch(T (&terms)[COUNT][LD], int first) const
    {
        const auto along = [&](auto adjacent) {
            constexpr int ADJACENT = decltype(adjacent)::value, AT_ONCE = THREADS / ADJACENT;
            constexpr bool OF_LINES = ADJACENT == LINES;
            const int near = int(threadIdx.x) % ADJACENT, far = int(threadIdx.x) / ADJACENT,
                      i = OF_LINES ? near : far, l = OF_LINES ? far : near;
            const int lines = int(X.m) - i, left = int(X.n) - first - l;
            const int64_t down = OF_LINES ? 1 : X.down, across = OF_LINES ? X.across : 1;
            const T *const from = X.data + i * down + (first + l) * across;
#pragma unroll
            for (int di = 0; di < LINES; di += OF_LINES ? LINES : AT_ONCE)
#pragma unroll
                for (int dl = 0; dl < COUNT; dl += OF_LINES ? AT_ONCE : ADJACENT)
                    copy_async(&terms[l + dl][i + di], from + di * down + dl * across,
                               di < lines && dl < left);
        };
        if (X.down == 1)
            along(std::integral_constant<int, LINES>{});
        else
            along(std::integral_constant<int, 8>{});
    }
};

// Tiles are numbered down a few rows of them at a time. So the blocks that run together share most
// of their factors in L2.
struct Tile {
    static constexpr int GROUP = 12;
    int member, row, column;

    __device__ Tile(const Tiling &p, unsigned number)
    {
        const int own = int(number % unsigned(p.down * p.across)),
                  top = own / (GROUP * p.across) * GROUP, height = min(GROUP, p.down - top);
        member = int(number / unsigned(p.down * p.across));
        row = top + (own - top * p.across) % height;
        column = (own - top * p.across) / height;
    }

    __device__ Strided<T> of_c(const Tiling &p) const
    {
        const Strided<T> C = strided(mb_zmatrix_alone(p.of.C, member), false);
        const int64_t i = int64_t(row) * TILE_ROWS, j = int64_t(column) * TILE_COLUMNS;
        return C.block(i, j, mb_min(C.m - i, TILE_ROWS), mb_min(C.n - j, TILE_COLUMNS));
    }

    // Its row in which the diagonal meets its first column, or one as far outside.
    __device__ int diagonal(const Tiling &p) const
    {
        const int64_t i = p.diagonal + int64_t(column) * TILE_COLUMNS - int64_t(row) * TILE_ROWS;
        return int(mb_max(-2 * TILE_ROWS, mb_min(i, 2 * TILE_ROWS)));
    }

    __device__ bool is_wanted(const Tiling &p) const
    {
        return p.uplo == MagmaLower   ? diagonal(p) < TILE_ROWS
               : p.uplo == MagmaUpper ? diagonal(p) > -TILE_COLUMNS
                                      : true;
    }

    // C = alpha sum(r, c) + beta C, for the thread's elements, which are in the tile's rows
    // top + row_at(r) and its columns left + column_at(c).
    template <int ROWS, int COLUMNS, class Row, class Column, class Sum>
    __device__ void update(const Tiling &p, T beta, int top, int left, Row row_at, Column column_at,
                           Sum sum) const
    {
        const Strided<T> C = of_c(p);
        const int rows = int(C.m) - top, columns = int(C.n) - left, d = diagonal(p) + left - top;
        const int least = p.uplo == MagmaLower ? d : INT32_MIN,
                  most = p.uplo == MagmaUpper ? d : INT32_MAX;
        T *const corner = C.data + top + left * C.across;
        const auto pass = [&](auto inside) {
            constexpr bool is_inside = decltype(inside)::value;
            constexpr int BATCH = COLUMNS > 8 ? COLUMNS / 2 : 2;
            const auto each = [&](int first, auto visit) {
#pragma unroll
                for (int c = 0; c < BATCH; c++)
#pragma unroll
                    for (int r = 0; r < ROWS; r++)
                        if (const int i = row_at(r), j = column_at(first + c);
                            is_inside ||
                            (i < rows && j < columns && i - j >= least && i - j <= most))
                            visit(r, c, corner + i + j * C.across, !is_inside && i - j == d);
            };
#pragma unroll
            for (int first = 0; first < COLUMNS; first += BATCH) {
                T old[ROWS][BATCH] = {};
                if (beta != 0)
                    each(first, [&](int r, int c, const T *place, bool) { old[r][c] = *place; });
                each(first, [&](int r, int c, T *place, bool is_diagonal) {
                    *place =
                        real_if(is_diagonal && p.hermitian,
                                scaled(p.of.alpha, sum(r, first + c)) + scaled(beta, old[r][c]));
                });
            }
        };
        const bool meets_diagonal = diagonal(p) < TILE_ROWS && diagonal(p) > -TILE_COLUMNS;
        if (C.m == TILE_ROWS && C.n == TILE_COLUMNS && (p.uplo == MagmaFull || !meets_diagonal))
            pass(std::true_type{});
        else
            pass(std::false_type{});
    }
};

} // namespace
