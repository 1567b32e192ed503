/* @precisions normal z -> s d c */
#include "magmablas/zpotrf.h"

#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "magma/report.h"

static void factor(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    if (MB_TRY_CUDA(call, mb_zpotrf_small_cuda, uplo, A, info))
        return;
    mb_zpotrf_plan plan = {0};
    MB_PLAN(call, mb_zpotrf_plan_cuda, mb_zpotrf_plan_host, A, &plan);
    mb_clear_infos(call, info, A.stack.count);
    for (int64_t j = 0, count = 0; j < A.n && !call->status; j += count) {
        const mb_zmatrix rest = mb_zmatrix_from(A, j, j);
        count = mb_zpotrf_width(&plan, rest.n);
        MB_RUN(call, mb_zpotrf_panel_cuda, mb_zpotrf_panel_host, uplo, A, j, count, info, &plan);
        if (mb_is_over(call, info))
            break;
        mb_zsyrk(call, true, uplo, uplo == MagmaLower ? MagmaNoTrans : MagmaConjTrans,
                 MAGMA_Z_NEG_ONE, plan.update, MAGMA_Z_ONE, mb_zmatrix_from(rest, count, count));
    }
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zpotrf_args *a = arguments;
    factor(call, a->uplo, mb_zmatrix_chunk(a->A, chunk), a->info + chunk.first);
}

void mb_zpotrf(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    /* Only a plain matrix can have its updates from cuBLAS's herk. */
    const mb_member_cost cost = {.elements = A.n * A.n,
                                 .fills_the_card = A.n > 3072 && !A.stack.pointers};
    if (A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk, &(mb_zpotrf_args){uplo, A, info});
    else
        mb_clear_infos(call, info, A.stack.count);
}

magma_int_t magmablas_zpotrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, A, n == 0),
                                      MB_ARRAY(queue, dinfo, false), queue));
    mb_zpotrf(&call, uplo, A, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}

void mb_zpotrs(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    mb_zfactors_solve(call, mb_zcholesky_factors(uplo, A), B, NULL);
}

magma_int_t magmablas_zpotrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, nrhs >= 0,
                                                 MB_MATRIX(queue, A, empty),
                                                 MB_MATRIX(queue, B, empty), queue));
    mb_zpotrs(&call, uplo, A, B);
    return mb_report(__func__, mb_call_end(&call));
}
