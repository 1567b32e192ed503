// @precisions normal z -> s d c dz sc
#include "api/zgemv.h"

#include "cuda/strips.cuh"

using A = magma_zmatrix_t;
using T = magmaDoubleComplex;

// A thread has 128 bytes of A in flight, which is what the registers hold beside x and the sums.
constexpr int PACK = 16 / sizeof(A);
constexpr bool WIDEST = sizeof(T) == 16;
//                               vectors, pack, down, across, blocks per multiprocessor
using Rows = StripShape<A, T, false, 1, PACK, 1, 8, 2>;
using RaggedRows = StripShape<A, T, false, 1, 1, PACK, 8, 2>;
using Columns = StripShape<A, T, true, 1, PACK, 2, 4, WIDEST ? 2 : 3>;
using RaggedColumns = StripShape<A, T, true, 1, 1, 2 * PACK, 4, 2>;

magma_int_t mb_zgemv_cuda(const mb_zgemv_args *a, magma_queue_t queue)
{
    const bool conjugate = mb_conjugates(a->trans);
    Strips<A, T> s = {};
    s.a = {a->A, a->m, a->n, a->lda, MagmaFull};
    s.x = blas_input(a->x, mb_zgemv_x_length(a), a->incx, conjugate != a->conjugate_x);
    s.update = blas_update(a->alpha, a->beta, a->y, a->incy, a->z, a->incz, mb_zgemv_y_length(a),
                           conjugate);
    s.vectors = 1;
    if (mb_transposes(a->trans))
        return divides_into_packets(s.a) ? run_strips<Columns>(s, queue)
                                         : run_strips<RaggedColumns>(s, queue);
    return divides_into_packets(s.a) ? run_strips<Rows>(s, queue)
                                     : run_strips<RaggedRows>(s, queue);
}
