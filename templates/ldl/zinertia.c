/* By Sylvester's law, A's eigenvalues have the signs of D's.
 * @precisions normal z -> s d c */
#include "magmablas/zhetrf.h"

#include "ldl/zldl.h"
#include "magma/report.h"

typedef struct {
    mb_zldl f;
    int *counts;
} problems;

static void count_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *all = arguments;
    const mb_zldl f = mb_zldl_chunk(all->f, chunk);
    MB_RUN(call, mb_zinertia_cuda, mb_zinertia_host, &f, all->counts + 3 * chunk.first);
}

void mb_zinertia(mb_call *call, mb_zldl f, int *counts)
{
    if (f.A.n > 0)
        mb_in_chunks(call, f.A.stack.count, (mb_member_cost){.elements = f.A.n}, count_chunk,
                     &(problems){f, counts});
    else if (f.A.stack.count > 0)
        mb_clear(call, counts, 3 * (size_t)f.A.stack.count * sizeof *counts);
}

magma_int_t magmablas_zheinertia(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                 magma_int_t ldda, magma_int_t *dipiv, int *dneig,
                                 magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_of(dA, n, n, ldda), dipiv, 0);
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, f.A, n == 0),
                        MB_ARRAY(queue, dipiv, n == 0), MB_ARRAY(queue, dneig, false), queue));
    mb_zinertia(&call, f, dneig);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magmablas_zheinertia_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                                 magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                                 int64_t strideA, const magma_int_t *dipiv,
                                                 int64_t strideipiv, int *dneig, magma_int_t count,
                                                 magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                                 dipiv, strideipiv);
    const bool empty = n == 0 || count == 0;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, f.A, empty),
                                      MB_ANY, MB_ARRAY(queue, dipiv, empty), MB_ANY,
                                      MB_ARRAY(queue, dneig, count == 0), count >= 0, queue));
    mb_zinertia(&call, f, dneig);
    return mb_report(__func__, mb_call_end(&call));
}
