// A's rows or columns, its lines, are cut into pieces, and a launch turns each piece into a number.
// Those numbers form shorter lines. Once each has only one, they are a single line, which goes the
// same way. A warp takes a piece whose elements are neighbours, and a thread any other.
// @precisions normal z -> s d c
#include "blas/zlange.h"
#include "cuda/scalar.cuh"
#include "driver.h"

namespace
{

constexpr int TERMS = 64; // that a thread takes from a piece

template <class T>
struct Lines {
    const T *data;
    int64_t count, stride, length, inc;
};

struct Step {
    bool adds, squared = false;
    double scale = 1;
};

template <class T>
__global__ void zlange_kernel(Lines<T> in, Step step, int lanes, int64_t items, double *out)
{
    await_inputs();
    const auto join = [&](double a, double b) { return mb_zlange_join(step.adds, a, b); };
    for (int64_t item = grid_thread() / lanes; item < items; item += grid_threads() / lanes) {
        const int lane = int(threadIdx.x) % lanes;
        const T *line = in.data + item % in.count * in.stride;
        const int64_t first = item / in.count * lanes * TERMS,
                      end = mb_min(first + int64_t(lanes) * TERMS, in.length);
        double value = 0;
#pragma unroll 8
        for (int64_t i = first + lane; i < end; i += lanes)
            if constexpr (std::is_same_v<T, magmaDoubleComplex>)
                value = join(value, mb_zlange_term(step.squared, step.scale, line[i * in.inc]));
            else
                value = join(value, line[i * in.inc]);
        value = combine_lanes(lanes, value, join);
        if (lane == 0)
            out[item] = value;
    }
}

template <class T>
Lines<double> shorten(mb_call *call, Lines<T> in, Step step)
{
    const int lanes = in.inc == 1 && in.length >= WARP ? WARP : 1;
    const int64_t pieces = mb_ceildiv(in.length, int64_t(lanes) * TERMS), items = in.count * pieces;
    double *out = scratch<double>(call, items);
    launch(zlange_kernel<T>, flat_grid(items * lanes), call, in, step, lanes, items, out);
    return {out, in.count, 1, pieces, in.count};
}

const double *one_for_each(mb_call *call, Lines<double> lines, bool adds)
{
    while (lines.length > 1)
        lines = shorten(call, lines, {adds});
    return lines.data;
}

} // namespace

void mb_zlange_cuda(mb_call *call, magma_norm_t norm, double scale, mb_zmatrix A, double *result)
{
    MB_SCOPE(call);
    const bool adds = norm != MagmaMaxNorm, squared = norm == MagmaFrobeniusNorm,
               by_rows = norm == MagmaInfNorm || (norm != MagmaOneNorm && A.m < WARP);
    const Lines<magmaDoubleComplex> rows = {A.data, A.m, 1, A.n, A.ld},
                                    columns = {A.data, A.n, A.ld, A.m, 1},
                                    lines = by_rows ? rows : columns;
    const double *each = one_for_each(call, shorten(call, lines, {adds, squared, scale}), adds);
    mb_call_fetch(call, result, one_for_each(call, {each, 1, 0, lines.count, 1}, squared),
                  sizeof *result);
}
