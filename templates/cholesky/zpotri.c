/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "magma/report.h"
#include "magmablas/zpotrf.h"
#include "triangular/ztrtri.h"

/* Replaces the first `count` columns of L by those of L^H L, or such rows of U by those of U U^H.
 */
static void multiply_out(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, int64_t count,
                         const mb_zelement *scratch, const magma_int_t *info)
{
    const bool lower = uplo == MagmaLower;
    const mb_zmatrix X = mb_ztrtri_panel(scratch, lower ? A.n : count, lower ? count : A.n);
    mb_ztriangle_copy(call, uplo, MagmaNoTrans, A, X);
    mb_ztrmm(call, lower ? MagmaLeft : MagmaRight, uplo, MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE,
             A, X);
    if (MAGMA_Z_IS_COMPLEX)
        mb_ztrscale(call, uplo, true, MAGMA_Z_ONE, mb_zmatrix_block(X, 0, 0, count, count));
    mb_zlacpy_unless(call, info, uplo, X, A);
}

static void invert(mb_call *call, const void *arguments, mb_chunk member)
{
    const mb_zpotrf_args *a = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(a->A, member);
    magma_int_t *info = a->info + member.first;
    mb_ztrtri(call, a->uplo, MagmaNonUnit, A, info);
    if (mb_is_over(call, info))
        return;
    const int64_t size = mb_ztrtri_panel_size(call, A.n);
    const mb_zelement *scratch = mb_ztrtri_scratch(call, A.n);
    for (int64_t j = 0; j < A.n; j += size)
        multiply_out(call, a->uplo, mb_zmatrix_from(A, j, j), mb_min(size, A.n - j), scratch, info);
}

void mb_zpotri(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    mb_in_chunks(call, A.stack.count, mb_ztrtri_cost(A), invert, &(mb_zpotrf_args){uplo, A, info});
}

magma_int_t magmablas_zpotri(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, A, n == 0),
                                      MB_ARRAY(queue, dinfo, false), queue));
    mb_zpotri(&call, uplo, A, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
