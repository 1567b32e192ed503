// A reflector from the right in two passes: w = C v, and then C -= tau w v^H. A block could hold
// only short pieces of long rows, and those cost more than reading C again.
// @precisions normal z -> s d c
#include "qr/cuda/zlarf.cuh"

#include "cuda/scalar.cuh"
#include "cuda/thread_group.cuh"
#include "matvec/zmatvec.h"

namespace
{

using T = magmaDoubleComplex;

// A thread's elements, whose loads are in flight together.
constexpr int ROWS = sizeof(T) == 16 ? 1 : 2, COLUMNS = 4;
constexpr int THREADS = 256;

// The last columns come first, since the product has left them in L2. A row that comes near
// overflow is left to the thread that has its first column.
__global__ void zlarf_update_kernel(const mb_zlarf_args a, const T *w, unsigned blocks_down,
                                    mb_zlarf_lines lines)
{
    const unsigned block = gridDim.x - 1 - blockIdx.x, step = blockDim.x;
    const int64_t top = int64_t(block % blocks_down) * step * ROWS + threadIdx.x,
                  left = (int64_t(block / blocks_down) * blockDim.y + threadIdx.y) * COLUMNS;
    const int rows = int(mb_min(a.C.m - top, step * ROWS)),
              columns = int(mb_min(a.C.n - left, COLUMNS));
    const auto each_element = [&](auto visit) {
        T *column = a.C.data + top + left * a.C.ld;
#pragma unroll
        for (int j = 0; j < COLUMNS; j++, column += a.C.ld)
#pragma unroll
            for (int i = 0; i < ROWS; i++)
                if (j < columns && int(i * step) < rows)
                    visit(i, j, column + i * step);
    };
    await_inputs();
    T c[ROWS][COLUMNS], u[COLUMNS], factors[ROWS];
    const T tau = conj_if(a.conjugate_tau, *a.tau.data);
    each_element([&](int i, int j, const T *address) { c[i][j] = __ldcg(address); });
#pragma unroll
    for (int j = 0; j < COLUMNS; j++)
        u[j] = j < columns ? conj(a.v.data[(left + j) * a.v.inc]) : T{};
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        factors[i] = int(i * step) < rows ? -tau * w[top + i * step] : T{};
    if (tau == 0)
        return;
    each_element([&](int i, int j, T *address) {
        if (!mb_zlarf_is_large(factors[i]))
            __stcg(address, multiply_add(u[j], factors[i], c[i][j]));
    });
    lines.k = 1; // as a constant
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        if (__builtin_expect(left == 0 && mb_zlarf_is_large(factors[i]), false))
            mb_zlarf_lines_reflect(&lines, top + i * step);
}

} // namespace

void mb_zlarf_twice(mb_call *call, const mb_zlarf_args *a)
{
    MB_SCOPE(call);
    const mb_zvector w = mb_zvector_scratch(call, a->C.m);
    const mb_zgemv_args product = {MagmaNoTrans, MAGMA_Z_ONE, MAGMA_Z_ZERO, a->C, a->v, w, w,
                                   false};
    mb_zgemv(call, &product);
    const int64_t rows = mb_max(mb_ceildiv(a->C.m, ROWS), mb_min(a->C.m, WARP));
    const int height = power_of_two_from(mb_min(rows, THREADS));
    const dim3 threads(height, power_of_two_from(mb_min(a->C.n, THREADS / height)));
    const int64_t down = mb_ceildiv(a->C.m, int64_t(threads.x) * ROWS),
                  across = mb_ceildiv(a->C.n, int64_t(threads.y) * COLUMNS);
    launch(zlarf_update_kernel, {unsigned(down * across), threads}, call, *a, w.data,
           unsigned(down), mb_zlarf_lines_of_one(a));
}
