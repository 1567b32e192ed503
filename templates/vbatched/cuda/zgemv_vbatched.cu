// A block takes 32 elements of y, and PARTS threads share the sum for each.
// @precisions normal z -> s d c
#include "vbatched/zvbatched.h"

#include "cuda/elimination.cuh"
#include "cuda/tile_list.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int PARTS = 4, THREADS = PARTS * WARP, RESIDENT = sizeof(T) == 16 ? 4 : 8;

struct VectorProducts : mb_zgemv_vbatched_args {
    bool transposes, conjugates;

    __device__ Strided<T> matrix(int64_t k) const
    {
        return strided(mb_zvbatched_member(A, k), transposes);
    }
    __device__ int64_t tiles(int64_t k) const
    {
        const Strided<T> M = matrix(k);
        return M.n > 0 ? mb_ceildiv(M.m, WARP) : 0;
    }
};

__global__ __launch_bounds__(THREADS, RESIDENT) void zgemv_vbatched_kernel(VectorProducts a,
                                                                           TileList list)
{
    __shared__ T sums[PARTS][WARP + 1];
    // Neighbouring lanes read neighbouring elements.
    const int thread = int(threadIdx.x), row = a.transposes ? thread / PARTS : thread % WARP,
              part = a.transposes ? thread % PARTS : thread / WARP;
    await_inputs();
    list.walk(a, [&](int64_t k, int64_t tile) {
        const Strided<T> M = a.matrix(k);
        const int64_t top = tile * WARP, incx = a.incx[k], incy = a.incy[k];
        T sum = {};
        if (top + row < M.m && a.alpha != 0) {
            const T *x = a.x[k] + mb_origin(M.n, incx);
#pragma unroll 8
            for (int64_t l = part; l < M.n; l += PARTS)
                sum = multiply_add(conj_if(a.conjugates, M(top + row, l)), x[l * incx], sum);
        }
        sums[part][row] = sum;
        __syncthreads();
        if (thread >= mb_min(WARP, M.m - top))
            return;
        T &y = a.y[k][mb_origin(M.m, incy) + (top + thread) * incy], total = {};
        for (const auto &share : sums)
            total = total + share[thread];
        y = scaled(a.alpha, total) + (a.beta != 0 ? scaled(a.beta, y) : T{});
    });
}

} // namespace

void mb_zgemv_vbatched_cuda(mb_call *call, const mb_zgemv_vbatched_args *a)
{
    launch_on_tiles(zgemv_vbatched_kernel, {THREADS, RESIDENT}, call,
                    VectorProducts{*a, mb_transposes(a->trans), mb_conjugates(a->trans)},
                    tiles_in(mb_transposes(a->trans) ? a->max_n : a->max_m, WARP));
}
