/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "check.h"
#include "lu/zlu.h"
#include "magma/report.h"
#include "magmablas/zgetrf.h"
#include "permutation.h"
#include "triangular/ztrtri.h"

/* Solves X L = U^-1 for `count` columns from j on. The later ones are done. */
static void divide_by_lower(mb_call *call, mb_zmatrix A, int64_t j, int64_t count,
                            const mb_zelement *scratch, const magma_int_t *info)
{
    const int64_t end = j + count;
    const mb_zmatrix X = mb_ztrtri_panel(scratch, A.n, count),
                     columns = mb_zmatrix_columns(A, j, count);
    mb_zlacpy(call, MagmaFull, mb_zmatrix_block(columns, 0, 0, end, count), X);
    mb_zlaset(call, MagmaLower, MAGMA_Z_ZERO, MAGMA_Z_ZERO, mb_zmatrix_from(X, j + 1, 0));
    if (end < A.n)
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE, mb_zmatrix_from(A, 0, end),
                   mb_zmatrix_from(columns, end, 0), MAGMA_Z_ONE, X);
    mb_ztrsm(call, MagmaRight, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE,
             mb_zmatrix_block(A, j, j, count, count), X);
    mb_zlacpy_unless(call, info, MagmaFull, X, columns);
}

static void invert(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    int *sources = mb_scratch(call, A.n, sizeof *sources);
    if (A.n > 0) {
        mb_permutation(call, A.n, true, pivots, sources);
        MB_RUN(call, mb_zgetri_check_cuda, mb_zgetri_check_host, A, sources);
    }
    mb_ztrtri(call, MagmaUpper, MagmaNonUnit, A, info);
    if (A.n == 0 || mb_is_over(call, info))
        return;
    const int64_t size = mb_ztrtri_panel_size(call, A.n);
    const mb_zelement *scratch = mb_ztrtri_scratch(call, A.n);
    for (int64_t j = (A.n - 1) / size * size; j >= 0; j -= size)
        divide_by_lower(call, A, j, mb_min(size, A.n - j), scratch, info);
    for (int64_t i = 0; i < A.n; i += size) {
        const mb_zmatrix rows = mb_zmatrix_block(A, i, 0, mb_min(size, A.n - i), A.n),
                         X = mb_ztrtri_panel(scratch, rows.m, A.n);
        MB_RUN(call, mb_zgetri_gather_cuda, mb_zgetri_gather_host, sources, rows, X);
        mb_zlacpy_unless(call, info, MagmaFull, X, rows);
    }
}

static void invert_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgetrf_args *a = arguments;
    invert(call, mb_zmatrix_chunk(a->A, chunk), mb_integers_chunk(a->pivots, chunk),
           a->info + chunk.first);
}

void mb_zgetri(mb_call *call, mb_zmatrix A, mb_integers pivots, magma_int_t *info)
{
    mb_in_chunks(call, A.stack.count, mb_ztrtri_cost(A), invert_chunk,
                 &(mb_zgetrf_args){A, pivots, info});
}

magma_int_t magmablas_zgetri(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             const magma_int_t *dipiv, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call = mb_call_begin(queue, MB_CHECK(n >= 0, MB_MATRIX(queue, A, n == 0),
                                                 MB_ARRAY(queue, dipiv, n == 0),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    mb_zgetri(&call, A, mb_integers_single(dipiv), dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
