/* @precisions normal z -> s d c */
#include "magmablas/zhetrf.h"

#include "ldl/zldl_pivot.h"
#include "magma/report.h"

typedef struct {
    mb_zldl f;
    magma_int_t *info;
} problems;

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *all = arguments;
    const mb_zldl f = mb_zldl_chunk(all->f, chunk);
    MB_PLAN(call, mb_zhetrf_cuda, mb_zhetrf_host, &f, all->info + chunk.first);
}

void mb_zhetrf(mb_call *call, mb_zldl f, magma_int_t *info)
{
    if (f.A.n > 0)
        mb_in_chunks(call, f.A.stack.count, (mb_member_cost){.elements = f.A.n * f.A.n},
                     factor_chunk, &(problems){f, info});
    else
        mb_clear_infos(call, info, f.A.stack.count);
}

magma_int_t mb_zhetrf_checked(mb_zldl f, magma_int_t *info, bool is_stack, magma_queue_t queue)
{
    const int64_t n = f.A.n, count = f.A.stack.count;
    const bool empty = n == 0 || count == 0, fits = n >= 0 && n <= MB_LDL_LARGEST_N;
    mb_call call = mb_call_begin(
        queue, is_stack ? MB_CHECK(mb_is_triangle(f.uplo), fits, MB_STRIDED(queue, f.A, empty),
                                   MB_STRIDED_VECTOR(queue, f.pivots, n, empty),
                                   MB_ARRAY(queue, info, count == 0), count >= 0, queue)
                        : MB_CHECK(mb_is_triangle(f.uplo), fits, MB_MATRIX(queue, f.A, empty),
                                   MB_ARRAY(queue, f.pivots.data, empty),
                                   MB_ARRAY(queue, info, false), queue));
    mb_zhetrf(&call, f, info);
    return mb_call_end(&call);
}

magma_int_t magmablas_zhetrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dipiv, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_of(dA, n, n, ldda), dipiv, 0);
    return mb_report(__func__, mb_zhetrf_checked(f, dinfo, false, queue));
}

magma_int_t magmablas_zhetrf_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_int_t *dipiv,
                                             int64_t strideipiv, magma_int_t *dinfo,
                                             magma_int_t count, magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                                 dipiv, strideipiv);
    return mb_report(__func__, mb_zhetrf_checked(f, dinfo, true, queue));
}
