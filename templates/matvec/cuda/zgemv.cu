// @precisions normal z -> s d c dz sc
#include "matvec/zmatvec.h"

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

void mb_zgemv_cuda(mb_call *call, const mb_zgemv_args *a)
{
    const bool conjugate = mb_conjugates(a->trans);
    Strips<A, T> s = {};
    s.a = matrix_of(a->A);
    s.x = input_of(a->x, conjugate != a->conjugate_x);
    s.update = update_of(a->alpha, a->beta, a->y, a->z, conjugate);
    s.vectors = 1;
    const bool packed = divides_into_packets(s.a);
    if (mb_transposes(a->trans) && packed)
        run_strips<Columns>(call, s);
    else if (mb_transposes(a->trans))
        run_strips<RaggedColumns>(call, s);
    else if (packed)
        run_strips<Rows>(call, s);
    else
        run_strips<RaggedRows>(call, s);
}
