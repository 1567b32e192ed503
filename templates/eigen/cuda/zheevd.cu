// In these kernels, neighbouring threads take neighbouring rows, so the accesses coalesce.
// @precisions normal z -> s d c
#include "eigen/zheevd.h"

#include "cuda/crew.cuh"
#include "cuda/elements.cuh"

namespace
{

using Size = unsigned long long;

constexpr int THREADS = 256, MOST_BLOCKS = 1024;

__device__ Size larger(Size a, Size b)
{
    return a > b ? a : b;
}

// A crew's threads take turns at the rows of some columns, and `parts` crews at a member's columns.
class Share
{
  public:
    __device__ Share(magma_uplo_t uplo, const mb_zmatrix &all, Crews crews, int parts)
        : crew(crews), parts(parts), uplo(uplo), A(mb_zmatrix_alone(all, member))
    {
    }

    const Crew crew;
    const int parts, member = int(crew.member) / parts, part = int(crew.member) % parts;

    template <class Visit>
    __device__ void each_element(Visit visit) const
    {
        for (int64_t j = part; j < A.n && crew.exists; j += parts)
#pragma unroll 4
            for (int64_t i = mb_rows_begin(uplo, A.m, j) + crew.thread;
                 i < mb_rows_end(uplo, A.m, j); i += crew.size)
                visit(A.data[i + j * A.ld], i == j);
    }

    // Of the crew's sizes.
    __device__ Size largest(Size size) const
    {
        __shared__ Size of_warps[THREADS / WARP];
        size = combine_run(crew.lanes, size, larger);
        if (crew.size <= WARP)
            return size;
        if (crew.thread % WARP == 0)
            of_warps[crew.thread / WARP] = size;
        __syncthreads();
        for (int warp = 0; warp < crew.size / WARP; warp++)
            size = larger(size, of_warps[warp]);
        return size;
    }

  private:
    const magma_uplo_t uplo;
    const mb_zmatrix A;
};

__global__ void zheevd_measure_kernel(magma_uplo_t uplo, mb_zmatrix A, Crews crews, int parts,
                                      Size *of_parts)
{
    await_inputs();
    const Share share(uplo, A, crews, parts);
    Size largest = 0;
    share.each_element([&](magmaDoubleComplex element, bool on_diagonal) {
        largest = larger(largest, mb_zheevd_size(element, on_diagonal));
    });
    largest = share.largest(largest);
    if (share.crew.thread == 0 && share.crew.exists)
        of_parts[share.crew.member] = largest;
}

__global__ void zheevd_scale_kernel(magma_uplo_t uplo, mb_zmatrix A, Crews crews, int parts,
                                    const Size *of_parts, double *units, double *negligibles)
{
    await_inputs();
    const Share share(uplo, A, crews, parts);
    Size largest = 0;
    for (int part = share.crew.thread; part < parts; part += share.crew.size)
        largest = larger(largest, of_parts[share.member * parts + part]);
    const mb_zheevd_scaling found = mb_zheevd_scaling_for(share.largest(largest));
    if (share.part == 0 && share.crew.thread == 0 && share.crew.exists) {
        units[share.member] = found.unit;
        negligibles[share.member] = found.negligible;
    }
    if (found.unit != 1)
        share.each_element([=](magmaDoubleComplex &element, bool) {
            element = mb_zheevd_in_units(element, found.unit);
        });
}

} // namespace

void mb_zheevd_scale_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, double *units,
                          double *negligibles)
{
    MB_SCOPE(call);
    const int parts = int(
        mb_min(A.n, mb_ceildiv(A.stack.count > 1 ? 4 * MOST_BLOCKS : MOST_BLOCKS, A.stack.count)));
    const Crews crews(mb_min(A.n, THREADS), parts * A.stack.count);
    Size *of_parts = scratch<Size>(call, crews.count);
    launch(zheevd_measure_kernel, crews.grid(0), call, uplo, A, crews, parts, of_parts);
    launch(zheevd_scale_kernel, crews.grid(0), call, uplo, A, crews, parts, of_parts, units,
           negligibles);
}

#if MAGMA_Z_IS_COMPLEX
static __global__ void zheevd_widen_kernel(mb_dmatrix from, mb_zmatrix to)
{
    await_inputs();
    each_element(MagmaFull, to, [&](int64_t i, int64_t j, int64_t k) {
        mb_zmatrix_member(to, k)[i + j * to.ld] =
            MAGMA_Z_MAKE(mb_dmatrix_member(from, k)[i + j * from.ld], 0);
    });
}

void mb_zheevd_widen_cuda(mb_call *call, mb_dmatrix from, mb_zmatrix to)
{
    launch(zheevd_widen_kernel, element_grid(to), call, from, to);
}
#endif
