/* @precisions normal z -> s d c */
#include "magmablas/zpotrf_batched.h"

#include "blas/zblas.h"
#include "cholesky/zcholesky.h"
#include "magma/batched.h"
#include "magma/report.h"

typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A, B;
    magma_int_t *info;
} systems;

static magma_int_t solve(const systems *s, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zpotrs(&call, s->uplo, s->A, s->B);
    return mb_call_end(&call);
}

static magma_int_t factor(const systems *s, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zpotrf(&call, s->uplo, s->A, s->info);
    return mb_call_end(&call);
}

magma_int_t magmablas_zpotrf_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const systems s = {
        .uplo = uplo, .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count), .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_STRIDED(queue, s.A, empty),
                                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__, factor(&s, queue, status));
}

magma_int_t magma_zpotrf_batched(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex **dA,
                                 magma_int_t ldda, magma_int_t *dinfo, magma_int_t count,
                                 magma_queue_t queue)
{
    const systems s = {.uplo = uplo, .A = mb_zmatrix_pointed(dA, n, n, ldda, count), .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_POINTED(queue, s.A, empty),
                                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__,
                     mb_wait_after(queue, factor(&s, queue, mb_wait_before(queue, status))));
}

magma_int_t magmablas_zpotrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_ptr dB,
                                             magma_int_t lddb, int64_t strideB, magma_int_t count,
                                             magma_queue_t queue)
{
    const systems s = {.uplo = uplo,
                       .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                       .B = mb_zmatrix_strided(dB, n, nrhs, lddb, strideB, count)};
    const bool empty = n == 0 || nrhs == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), n >= 0, nrhs >= 0, MB_MATRIX(queue, s.A, empty), MB_ANY,
                 MB_STRIDED(queue, s.B, empty), count >= 0, queue);
    return mb_report(__func__, solve(&s, queue, status));
}

magma_int_t magma_zpotrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                 magmaDoubleComplex **dA, magma_int_t ldda, magmaDoubleComplex **dB,
                                 magma_int_t lddb, magma_int_t count, magma_queue_t queue)
{
    const systems s = {.uplo = uplo,
                       .A = mb_zmatrix_pointed(dA, n, n, ldda, count),
                       .B = mb_zmatrix_pointed(dB, n, nrhs, lddb, count)};
    const bool empty = n == 0 || nrhs == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), n >= 0, nrhs >= 0, MB_POINTED(queue, s.A, empty),
                 MB_POINTED(queue, s.B, empty), count >= 0, queue);
    return mb_report(__func__,
                     mb_wait_after(queue, solve(&s, queue, mb_wait_before(queue, status))));
}

static void factor_and_solve(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const systems *s = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(s->A, chunk);
    const mb_zmatrix B = mb_zmatrix_chunk(s->B, chunk),
                     X = mb_zmatrix_scratch_stack(call, B.m, B.n, chunk.count);
    mb_zlacpy(call, MagmaFull, B, X);
    mb_zpotrf(call, s->uplo, A, s->info + chunk.first);
    mb_zpotrs(call, s->uplo, A, X);
    mb_zlacpy_unless(call, s->info + chunk.first, MagmaFull, X, B);
}

magma_int_t magma_zposv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                magmaDoubleComplex **dA, magma_int_t ldda, magmaDoubleComplex **dB,
                                magma_int_t lddb, magma_int_t *dinfo, magma_int_t count,
                                magma_queue_t queue)
{
    const systems s = {.uplo = uplo,
                       .A = mb_zmatrix_pointed(dA, n, n, ldda, count),
                       .B = mb_zmatrix_pointed(dB, n, nrhs, lddb, count),
                       .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), n >= 0, nrhs >= 0, MB_POINTED(queue, s.A, empty),
                 MB_POINTED(queue, s.B, empty || nrhs == 0), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    mb_call call = mb_call_begin(queue, mb_wait_before(queue, status));
    if (empty || nrhs == 0)
        mb_zpotrf(&call, uplo, s.A, dinfo);
    else
        mb_in_chunks(&call, count, (mb_member_cost){.elements = n * ((int64_t)n + nrhs)},
                     factor_and_solve, &s);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}
