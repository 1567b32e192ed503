// @precisions normal z -> s d c
#include "svd/zsvd.h"

#include "cuda/elements.cuh"

// `all` has a column for each value, and a row even if X has no elements.
static __global__ void zsvd_weigh_kernel(const mb_zsvd_weights w, mb_zmatrix all)
{
    await_inputs();
    each_element(MagmaFull, all, [&](int64_t i, int64_t j, int64_t k) {
        if (j < w.X.n) {
            magmaDoubleComplex &x = mb_zmatrix_member(w.X, k)[i + j * w.X.ld];
            x = mb_zsvd_weighed(&w, x, j, k);
        }
        if (i == 0 && w.rank)
            mb_zsvd_count(&w, j, k);
    });
}

void mb_zsvd_weigh_cuda(mb_call *call, const mb_zsvd_weights *w)
{
    const mb_zmatrix all = mb_zmatrix_block(w->X, 0, 0, w->X.n > 0 ? w->X.m : 1, w->s.n);
    launch(zsvd_weigh_kernel, element_grid(all), call, *w, all);
}
