// @precisions normal z -> s d c
#include "qr/zlarf_lines.h"

#include "cuda/elements.cuh"
#include "cuda/scalar.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int WARPS = 8;

// A warp takes a line. Those of a block are neighbours, and so share the sectors of X.
__global__ __launch_bounds__(WARPS *WARP) void zlarfb_large_kernel(const mb_zlarf_lines lines,
                                                                   mb_zmatrix W, mb_zmatrix X)
{
    const int lane = int(threadIdx.x) % WARP;
    const int64_t line = grid_thread() / WARP;
    T *const dots = W.data + line, *const weights = X.data + line;
    await_inputs();
    bool is_large = false;
#pragma unroll 2
    for (int64_t l = lane; l < X.n && line < X.m; l += WARP)
        is_large |= mb_zlarf_is_large(weights[l * X.ld]);
    if (!__any_sync(ALL_LANES, is_large))
        return;
    const magma_zreal_t scale = mb_zlarf_lines_scale(&lines);
    for (int64_t l = 0; l < X.n; l++)
        if (const T dot = sum_lanes(mb_zlarf_lines_dot(&lines, line, l, scale, lane, WARP));
            lane == 0)
            dots[l * W.ld] = dot;
    __syncwarp();
    for (int64_t l = lane; l < X.n; l += WARP)
        weights[l * X.ld] = mb_zlarf_lines_weight(&lines, l, dots, W.ld);
    __syncwarp();
    mb_zlarf_lines_subtract(&lines, line, weights, X.ld, scale, lane, WARP);
    __syncwarp();
    for (int64_t l = lane; l < X.n; l += WARP)
        weights[l * X.ld] = T{};
}

__global__ void zlarfb_triangle_kernel(bool upper, mb_zmatrix from, mb_zmatrix to)
{
    await_inputs();
    each_element(MagmaFull, to, [&](int64_t i, int64_t j, int64_t) {
        to.data[i + j * to.ld] = (upper ? i <= j : i >= j) ? from.data[i + j * from.ld] : T{};
    });
}

} // namespace

void mb_zlarfb_triangle_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix from, mb_zmatrix to)
{
    launch(zlarfb_triangle_kernel, element_grid(to), call, uplo == MagmaUpper, from, to);
}

void mb_zlarfb_large_cuda(mb_call *call, const mb_zlarf_lines *lines, mb_zmatrix W, mb_zmatrix X)
{
    launch(zlarfb_large_kernel, {unsigned(mb_ceildiv(X.m, WARPS)), WARPS * WARP}, call, *lines, W,
           X);
}
