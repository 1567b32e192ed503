/* @precisions normal z -> s d c */
#include "magmablas/zgetrf_batched.h"

#include "blas/zblas.h"
#include "lu/zlu.h"
#include "magma/batched.h"
#include "magma/report.h"

typedef struct {
    magma_trans_t trans;
    mb_zmatrix A, B;
    mb_integers pivots;
    magma_int_t *info;
} systems;

/* With an info, B becomes the inverse. */
static magma_int_t solve(const systems *s, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zfactors_solve(&call, mb_zlu_factors(s->trans, s->A, s->pivots), s->B, s->info);
    return mb_call_end(&call);
}

static magma_int_t factor(const systems *s, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zgetrf(&call, s->A, s->pivots, s->info);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgetrf_batched_strided(magma_int_t m, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_int_t *dipiv, int64_t stridepiv,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const systems s = {.A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                       .pivots = mb_integers_of(dipiv, mb_strided(stridepiv, count)),
                       .info = dinfo};
    const bool empty = m == 0 || n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(m >= 0, n >= 0, MB_STRIDED(queue, s.A, empty),
                                        MB_STRIDED_VECTOR(queue, s.pivots, mb_min(m, n), empty),
                                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__, factor(&s, queue, status));
}

magma_int_t magma_zgetrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                 magma_int_t ldda, magma_int_t **dipiv, magma_int_t *dinfo,
                                 magma_int_t count, magma_queue_t queue)
{
    const systems s = {.A = mb_zmatrix_pointed(dA, m, n, ldda, count),
                       .pivots = mb_integers_of(NULL, mb_pointed(dipiv, count)),
                       .info = dinfo};
    const bool empty = m == 0 || n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, MB_POINTED(queue, s.A, empty), MB_MEMBERS(queue, s.pivots, empty),
                 MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__,
                     mb_wait_after(queue, factor(&s, queue, mb_wait_before(queue, status))));
}

magma_int_t magmablas_zgetrs_batched_strided(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                             int64_t strideA, const magma_int_t *dipiv,
                                             int64_t stridepiv, magmaDoubleComplex_ptr dB,
                                             magma_int_t lddb, int64_t strideB, magma_int_t count,
                                             magma_queue_t queue)
{
    const systems s = {.trans = trans,
                       .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                       .B = mb_zmatrix_strided(dB, n, nrhs, lddb, strideB, count),
                       .pivots = mb_integers_of(dipiv, mb_strided(stridepiv, count))};
    const bool empty = n == 0 || nrhs == 0 || count == 0;
    const magma_int_t status = MB_CHECK(
        mb_is_blas_trans(trans), n >= 0, nrhs >= 0, MB_MATRIX(queue, s.A, empty), MB_ANY,
        MB_ARRAY(queue, dipiv, empty), MB_ANY, MB_STRIDED(queue, s.B, empty), count >= 0, queue);
    return mb_report(__func__, solve(&s, queue, status));
}

magma_int_t magma_zgetrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                 magmaDoubleComplex **dA, magma_int_t ldda, magma_int_t **dipiv,
                                 magmaDoubleComplex **dB, magma_int_t lddb, magma_int_t count,
                                 magma_queue_t queue)
{
    const systems s = {.trans = trans,
                       .A = mb_zmatrix_pointed(dA, n, n, ldda, count),
                       .B = mb_zmatrix_pointed(dB, n, nrhs, lddb, count),
                       .pivots = mb_integers_of(NULL, mb_pointed(dipiv, count))};
    const bool empty = n == 0 || nrhs == 0 || count == 0;
    const magma_int_t status = MB_CHECK(
        mb_is_blas_trans(trans), n >= 0, nrhs >= 0, MB_POINTED(queue, s.A, empty),
        MB_MEMBERS(queue, s.pivots, empty), MB_POINTED(queue, s.B, empty), count >= 0, queue);
    return mb_report(__func__,
                     mb_wait_after(queue, solve(&s, queue, mb_wait_before(queue, status))));
}

magma_int_t magmablas_zgetri_outofplace_batched_strided(
    magma_int_t n, magmaDoubleComplex_const_ptr dA, magma_int_t ldda, int64_t strideA,
    const magma_int_t *dipiv, int64_t stridepiv, magmaDoubleComplex_ptr dinvA, magma_int_t lddia,
    int64_t strideinvA, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue)
{
    const systems s = {.trans = MagmaNoTrans,
                       .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                       .B = mb_zmatrix_strided(dinvA, n, n, lddia, strideinvA, count),
                       .pivots = mb_integers_of(dipiv, mb_strided(stridepiv, count)),
                       .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(
        n >= 0, MB_MATRIX(queue, s.A, empty), MB_ANY, MB_ARRAY(queue, dipiv, empty), MB_ANY,
        MB_STRIDED(queue, s.B, empty), MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__, solve(&s, queue, status));
}

magma_int_t magma_zgetri_outofplace_batched(magma_int_t n, magmaDoubleComplex **dA,
                                            magma_int_t ldda, magma_int_t **dipiv,
                                            magmaDoubleComplex **dinvA, magma_int_t lddia,
                                            magma_int_t *dinfo, magma_int_t count,
                                            magma_queue_t queue)
{
    const systems s = {.trans = MagmaNoTrans,
                       .A = mb_zmatrix_pointed(dA, n, n, ldda, count),
                       .B = mb_zmatrix_pointed(dinvA, n, n, lddia, count),
                       .pivots = mb_integers_of(NULL, mb_pointed(dipiv, count)),
                       .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(
        n >= 0, MB_POINTED(queue, s.A, empty), MB_MEMBERS(queue, s.pivots, empty),
        MB_POINTED(queue, s.B, empty), MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__,
                     mb_wait_after(queue, solve(&s, queue, mb_wait_before(queue, status))));
}

static void factor_and_solve(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const systems *s = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(s->A, chunk);
    const mb_integers pivots = mb_integers_chunk(s->pivots, chunk);
    const mb_zmatrix B = mb_zmatrix_chunk(s->B, chunk),
                     X = mb_zmatrix_scratch_stack(call, B.m, B.n, chunk.count);
    mb_zlacpy(call, MagmaFull, B, X);
    mb_zgetrf(call, A, pivots, s->info + chunk.first);
    mb_zgetrs(call, MagmaNoTrans, A, pivots, X);
    mb_zlacpy_unless(call, s->info + chunk.first, MagmaFull, X, B);
}

magma_int_t magma_zgesv_batched(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex **dA,
                                magma_int_t ldda, magma_int_t **dipiv, magmaDoubleComplex **dB,
                                magma_int_t lddb, magma_int_t *dinfo, magma_int_t count,
                                magma_queue_t queue)
{
    const systems s = {.A = mb_zmatrix_pointed(dA, n, n, ldda, count),
                       .B = mb_zmatrix_pointed(dB, n, nrhs, lddb, count),
                       .pivots = mb_integers_of(NULL, mb_pointed(dipiv, count)),
                       .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(n >= 0, nrhs >= 0, MB_POINTED(queue, s.A, empty),
                 MB_MEMBERS(queue, s.pivots, empty), MB_POINTED(queue, s.B, empty || nrhs == 0),
                 MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    mb_call call = mb_call_begin(queue, mb_wait_before(queue, status));
    if (empty || nrhs == 0)
        mb_zgetrf(&call, s.A, s.pivots, dinfo);
    else
        mb_in_chunks(&call, count, (mb_member_cost){.elements = n * ((int64_t)n + nrhs)},
                     factor_and_solve, &s);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}
