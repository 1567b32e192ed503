// @precisions only z -> dz sc
#include "api/zgemm.h"

#include "cuda/strips.cuh"

namespace
{

using T = magmaDoubleComplex;

Input<T> columns_of_b(const mb_zgemm_args *a)
{
    return {a->B, mb_zgemm_inc(a), mb_zgemm_step(a), mb_conjugates(a->transb)};
}

Update<T> columns_of_c(const mb_zgemm_args *a)
{
    return {a->alpha, a->beta, a->C, a->C, 1, 1, a->ldc, false};
}

// In both kernels, neighbouring threads take neighbouring rows of the real form.
__global__ void zgemm_split_kernel(int64_t k, int64_t n, Input<T> b, magma_zreal_t *form,
                                   int64_t ld)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < k; i += grid_threads()) {
            const T element = b.at(i, j);
            form[i + 2 * j * ld] = element.x;
            form[i + (2 * j + 1) * ld] = element.y;
        }
}

__global__ void zgemm_merge_kernel(int64_t m, int64_t n, const magma_zreal_t *form, int64_t ld,
                                   Update<T> update)
{
    await_inputs();
    for (int64_t j = blockIdx.y; j < n; j += gridDim.y)
        for (int64_t i = grid_thread(); i < m; i += grid_threads())
            update(i, form ? T{form[i + 2 * j * ld], form[i + (2 * j + 1) * ld]} : T{}, j);
}

} // namespace

magma_int_t mb_zgemm_split_cuda(const mb_zgemm_args *a, magma_zreal_t *form, int64_t ld,
                                magma_queue_t queue)
{
    return launch(zgemm_split_kernel, matrix_grid(a->k, a->n), queue, a->k, a->n, columns_of_b(a),
                  form, ld);
}

magma_int_t mb_zgemm_merge_cuda(const mb_zgemm_args *a, magma_zreal_t *form, int64_t ld,
                                magma_queue_t queue)
{
    return launch(zgemm_merge_kernel, matrix_grid(a->m, a->n), queue, a->m, a->n, form, ld,
                  columns_of_c(a));
}

magma_int_t mb_zgemm_few_cuda(const mb_zgemm_args *a, magma_queue_t queue)
{
    const bool transposed = mb_transposes(a->transa);
    Strips<magma_zmatrix_t, T> s = {};
    s.a = {a->A, transposed ? a->k : a->m, transposed ? a->m : a->k, a->lda, MagmaFull};
    s.x = columns_of_b(a);
    s.update = columns_of_c(a);
    s.vectors = int(a->n);
    return transposed
               ? run_strips<StripShape<magma_zmatrix_t, T, true, MB_FEW_COLUMNS, 1, 2, 4, 1>>(s,
                                                                                              queue)
               : run_strips<StripShape<magma_zmatrix_t, T, false, MB_FEW_COLUMNS, 1, 2, 4, 1>>(
                     s, queue);
}
