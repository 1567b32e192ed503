// The sweep of the symmetric product, over a full matrix and with two results.
// @precisions normal z -> s d c dz sc
#include "api/zgemv_pair.h"

#include "cuda/sweep.cuh"

namespace
{

using A = magma_zmatrix_t;
using T = magmaDoubleComplex;

// The first blocks finish the row sums, and the others the column sums.
__global__ __launch_bounds__(WARP *WARP) void zgemv_pair_finish_kernel(const Sweep<A, T> s,
                                                                       Update<T> rows,
                                                                       Update<T> cols)
{
    const int64_t padded_rows = mb_roundup(s.a.m, WARP),
                  place = int64_t(blockIdx.x) * WARP + threadIdx.x;
    const int64_t j = place - padded_rows;
    const int slice = int(threadIdx.y), slices = int(blockDim.y);
    const bool is_row = place < s.a.m, is_col = j >= 0 && j < s.a.n;
    await_inputs();
    const T sum = add_slices(is_row   ? add_row_parts(s.bands, s.row_parts, place, slice, slices)
                             : is_col ? add_col_parts(s.bands, s.col_parts, j, slice, slices)
                                      : T{});
    if (slice == 0 && is_row)
        rows(place, sum);
    if (slice == 0 && is_col)
        cols(j, sum);
}

template <class Tile>
magma_int_t run(Sweep<A, T> s, const Update<T> &rows, const Update<T> &cols, magma_queue_t queue)
{
    plan_sweep<Tile>(s, mb_cuda_device(queue->device));
    // The longer result has the fewer terms and most of the blocks, so it limits the slices.
    const int64_t row_terms = s.bands.steps0 / s.bands.share + 2, col_terms = s.bands.count;
    const int slices =
        slices_for(mb_min(mb_max(row_terms, col_terms), 8 * mb_min(row_terms, col_terms) + 24));
    return with_scratch<T>(s.bands.parts(), queue, [&](T *parts) {
        const Grid finish = finish_grid(mb_roundup(s.a.m, WARP) + s.a.n, slices);
        const magma_int_t status = launch_sweep<Tile>(s, parts, queue);
        return status ? status : launch(zgemv_pair_finish_kernel, finish, queue, s, rows, cols);
    });
}

} // namespace

magma_int_t mb_zgemv_pair_cuda(const mb_zgemv_args *plain, const mb_zgemv_args *transposed,
                               magma_queue_t queue)
{
    const mb_zgemv_args *p = plain, *t = transposed;
    const bool conjugate = mb_conjugates(t->trans);
    Sweep<A, T> s = {};
    s.a = {p->A, p->m, p->n, p->lda, MagmaFull};
    s.x = blas_input(p->x, p->n, p->incx, false);
    s.u = blas_input(t->x, p->m, t->incx, conjugate);
    const Update<T> rows =
        blas_update(p->alpha, p->beta, p->y, p->incy, p->z, p->incz, p->m, false);
    const Update<T> cols =
        blas_update(t->alpha, t->beta, t->y, t->incy, t->z, t->incz, p->n, conjugate);
    return packets_fit(s.a) ? run<SweepTile<A, T, true>>(s, rows, cols, queue)
                            : run<SweepTile<A, T, false>>(s, rows, cols, queue);
}
