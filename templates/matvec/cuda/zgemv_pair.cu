// The sweep of the symmetric product, over a full matrix and with two results.
// @precisions normal z -> s d c dz sc
#include "matvec/zmatvec.h"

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
void run(mb_call *call, Sweep<A, T> s, const Update<T> &rows, const Update<T> &cols)
{
    plan_sweep<Tile>(s, device_of(call));
    // The longer result has the fewer terms and most of the blocks, so it limits the slices.
    const int64_t row_terms = s.bands.steps0 / s.bands.share + 2, col_terms = s.bands.count;
    const int slices =
        slices_for(mb_min(mb_max(row_terms, col_terms), 8 * mb_min(row_terms, col_terms) + 24));
    MB_SCOPE(call);
    launch_sweep<Tile>(s, scratch<T>(call, s.bands.parts()), call);
    launch(zgemv_pair_finish_kernel, finish_grid(mb_roundup(s.a.m, WARP) + s.a.n, slices), call, s,
           rows, cols);
}

} // namespace

void mb_zgemv_pair_cuda(mb_call *call, const mb_zgemv_args *plain, const mb_zgemv_args *transposed)
{
    const mb_zgemv_args *p = plain, *t = transposed;
    const bool conjugate = mb_conjugates(t->trans);
    Sweep<A, T> s = {};
    s.a = matrix_of(p->A);
    s.x = input_of(p->x, false);
    s.u = input_of(t->x, conjugate);
    const Update<T> rows = update_of(p->alpha, p->beta, p->y, p->z, false);
    const Update<T> cols = update_of(t->alpha, t->beta, t->y, t->z, conjugate);
    if (packets_fit(s.a))
        run<SweepTile<A, T, true>>(call, s, rows, cols);
    else
        run<SweepTile<A, T, false>>(call, s, rows, cols);
}
