// The other ways to apply one reflector, and what the kernels share.
// @precisions normal z -> s d c
#pragma once

#include "cuda/scalar.cuh"
#include "qr/zlarf_lines.h"

// Whether mb_zlarf_ring can take this call, and is the faster.
MAGMA_EXTERN bool mb_zlarf_suits_ring(const mb_call *call, const mb_zlarf_args *args);
MAGMA_EXTERN mb_zlarf_t mb_zlarf_ring;

// For MagmaRight, with all of v stored.
MAGMA_EXTERN mb_zlarf_t mb_zlarf_twice;

// The slow path, for a team that finds a line (a column or row of C) near overflow: its warps take
// that and all its later lines, one each. The lines come in runs of `width`, which are `step`
// apart. As the kernel's last step, this takes no registers from the fast path.
__device__ static inline void reflect_by_warps(mb_zlarf_lines lines, int64_t first, int width,
                                               int64_t step, int rank, int team_blocks)
{
    const int lane = int(threadIdx.x) % WARP, warps = int(blockDim.x) / WARP;
    lines.k = 1; // as a constant
    for (int64_t turn = rank * warps + int(threadIdx.x) / WARP;;
         turn += int64_t(team_blocks) * warps) {
        const int64_t line = first + turn / width * step + turn % width;
        if (line >= lines.count)
            return;
        magma_zreal_t scale = 1;
        const auto weigh = [&] {
            const magmaDoubleComplex dot =
                sum_lanes(mb_zlarf_lines_dot(&lines, line, 0, scale, lane, WARP));
            return mb_zlarf_lines_weight(&lines, 0, &dot, 0);
        };
        magmaDoubleComplex weight = weigh();
        if (mb_zlarf_is_large(weight)) {
            scale = mb_zlarf_lines_scale(&lines);
            weight = weigh();
        }
        mb_zlarf_lines_subtract(&lines, line, &weight, 0, scale, lane, WARP);
    }
}
