// @precisions normal z -> s d c dz sc
#include "api/zgemv.h"

#include "cuda/strips.cuh"

magma_int_t mb_zgemv_cuda(const mb_zgemv_args *a, magma_queue_t queue)
{
    const bool conjugate = mb_conjugates(a->trans);
    Strips<magma_zmatrix_t, magmaDoubleComplex> s = {};
    s.a = {a->A, a->m, a->n, a->lda, MagmaFull};
    s.x = blas_input(a->x, mb_zgemv_x_length(a), a->incx, conjugate != a->conjugate_x);
    s.update = blas_update(a->alpha, a->beta, a->y, a->incy, a->z, a->incz, mb_zgemv_y_length(a),
                           conjugate);
    s.vectors = 1;
    if (mb_tuned(MB_X_SHAPE, 0))
        return mb_transposes(a->trans) ? multiply_strips<true, 1, 2, 8, 2>(s, queue)
                                       : multiply_strips<false, 1, 2, 8, 2>(s, queue);
    return mb_transposes(a->trans) ? multiply_strips<true, 1, 2, 4, 3>(s, queue)
                                   : multiply_strips<false, 1, 1, 8, 3>(s, queue);
}
