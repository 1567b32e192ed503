// @precisions normal z -> s d c
#include "spectral/zlascl.h"

#include "cuda/elements.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int BATCH = 8, ONE_WARP = 2048, ENOUGH_WARPS = 8192;

// Every `step`th element of a matrix in the order of memory, without a division for each.
struct Walk {
    const mb_zmatrix A;
    int64_t i, j;
    const int64_t down, across;

    __device__ Walk(mb_zmatrix A, unsigned first, unsigned step)
        : A(A), i(first % rows()), j(first / rows()), down(step % rows()), across(step / rows())
    {
    }

    __device__ unsigned rows() const
    {
        return unsigned(mb_min(A.m, UINT32_MAX));
    }

    // NULL past the end.
    __device__ T *next()
    {
        T *const place = j < A.n ? A.data + i + j * A.ld : nullptr;
        i += down;
        j += across + (i >= A.m);
        i -= i >= A.m ? A.m : 0;
        return place;
    }
};

// `parts` groups of up to a warp share an item. If they are several, one launch `finds` its size,
// which is kept in `sizes` above that of zero, and another `scales`.
__global__ void zlascl_within_kernel(const mb_zlascl_args a, ThreadGroups groups, int parts,
                                     int *sizes, bool finds, bool scales)
{
    const ThreadGroup group(groups);
    const int64_t item = parts > 1 ? unsigned(group.index) / unsigned(parts) : group.index;
    const unsigned first = unsigned(group.index - item * parts) * group.size + group.thread,
                   step = parts * group.size;
    await_inputs();
    const mb_zmatrix A = mb_zlascl_item(&a, item);
    int size = finds ? MB_SIZE_OF_ZERO : sizes[item] + MB_SIZE_OF_ZERO;
    for (Walk walk(A, first, step); finds && group.exists && walk.j < A.n;) {
        T elements[BATCH];
#pragma unroll
        for (T &element : elements) {
            const T *const place = walk.next();
            element = place ? *place : T{};
        }
#pragma unroll
        for (const T &element : elements)
            size = max(size, mb_zscaling_size(element, false));
    }
    size = mb_group_largest({group.thread, group.size}, size);
    if (!scales && group.exists && group.thread == 0)
        atomicMax(sizes + item, size - MB_SIZE_OF_ZERO);
    if (!scales || !group.exists)
        return;
    if (first == 0)
        mb_zlascl_record(&a, item, size);
    if (!mb_zlascl_changes(size, a.limit))
        return;
    for (Walk walk(A, first, step); T *const place = walk.next();)
        *place = mb_zlascl_scaled(*place, size, a.limit);
}

__global__ void zlascl_kernel(magma_uplo_t uplo, mb_zmatrix A, mb_exponents plus,
                              mb_exponents minus)
{
    await_inputs();
    if (A.stack.count == 1 && !plus.columns && !minus.columns &&
        mb_exponent_at(plus, 0, 0) == mb_exponent_at(minus, 0, 0))
        return;
    each_element(uplo, A, [&](int64_t i, int64_t j, int64_t k) {
        T &element = mb_zmatrix_member(A, k)[i + j * A.ld];
        if (const int exponent = mb_exponent_at(plus, j, k) - mb_exponent_at(minus, j, k))
            element = magma_zscalar_ldexp(element, exponent);
    });
}

} // namespace

void mb_zlascl_within_cuda(mb_call *call, const mb_zlascl_args *a)
{
    MB_SCOPE(call);
    const int64_t items = a->A.stack.count * mb_max(1, a->exponents.columns),
                  elements = a->A.m * (a->exponents.columns ? 1 : a->A.n);
    const int parts =
        elements <= ONE_WARP
            ? 1
            : int(mb_min(mb_ceildiv(elements, WARP * BATCH), mb_ceildiv(ENOUGH_WARPS, items)));
    const ThreadGroups groups(mb_min(mb_ceildiv(elements, 4), WARP), items * parts);
    int *const sizes =
        parts > 1 ? static_cast<int *>(mb_scratch_zeroed(call, items, sizeof(int))) : nullptr;
    launch(zlascl_within_kernel, groups.grid(0), call, *a, groups, parts, sizes, true, parts == 1);
    if (parts > 1)
        launch(zlascl_within_kernel, groups.grid(0), call, *a, groups, parts, sizes, false, true);
}

// It rarely has anything to do, so its blocks are few.
void mb_zlascl_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_exponents plus,
                    mb_exponents minus)
{
    Grid grid = element_grid(A);
    grid.blocks.x = min(grid.blocks.x, 32U);
    grid.blocks.y = min(grid.blocks.y, 32U);
    launch(zlascl_kernel, grid, call, uplo, A, plus, minus);
}
