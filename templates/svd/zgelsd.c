/* The least-squares solution of least norm, and the pseudoinverse, from the SVD.
 * @precisions normal z -> s d c */
#include "magmablas/zgels.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "spectral/zlascl.h"
#include "svd/zsvd.h"

static mb_zgelsd_args chunk_of(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_zgelsd_args a = *(const mb_zgelsd_args *)arguments;
    a.A = mb_zmatrix_plain(call, a.A, chunk);
    a.B = mb_zmatrix_plain(call, a.B, chunk);
    a.s = mb_dvector_chunk(a.s, chunk);
    a.rconds = a.rconds ? a.rconds + chunk.first : NULL;
    a.rank += chunk.first;
    a.info += chunk.first;
    return a;
}

/* The SVD, with U divided by the values that count, and s as the caller gets it. */
static mb_zsvd factor(mb_call *call, const mb_zgelsd_args *a)
{
    const int64_t count = a->B.n > 0 ? a->s.n : 0;
    const mb_zsvd f = mb_zsvd_factor(call, a->A, false, a->s, count, count, a->info);
    /* Without a limit, a fit to many samples in float would lose columns that are far from
     * dependent. */
    const double usual = fmin((double)mb_max(a->A.m, a->A.n) * DBL_EPSILON, sqrt(DBL_EPSILON));
    const magma_zreal_t rcond = a->rcond < 0 ? (magma_zreal_t)usual : a->rcond;
    MB_RUN(call, mb_zsvd_weigh_cuda, mb_zsvd_weigh_host,
           &(mb_zsvd_weights){f.U, f.s, rcond, a->rconds, a->rank});
    mb_zsvd_unscale(call, &f);
    return f;
}

static void put_back(mb_call *call, mb_zmatrix B, const void *arguments, mb_chunk chunk)
{
    mb_zmatrix_put_back(call, MagmaFull, B, ((const mb_zgelsd_args *)arguments)->B, chunk);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgelsd_args a = chunk_of(call, arguments, chunk);
    const mb_zsvd f = factor(call, &a);
    const int64_t k = a.s.n;
    if (a.B.n == 0)
        return;
    const mb_zmatrix top = mb_zmatrix_block(a.B, 0, 0, k, a.B.n), rest = mb_zmatrix_from(a.B, k, 0),
                     Y = mb_zmatrix_scratch_stack(call, k, a.B.n, chunk.count);
    const mb_exponents of_b =
        mb_zlascl_within(call, f.is_adjoint ? top : a.B, true, DBL_MAX_EXP / 8, NULL);
    if (!f.is_adjoint)
        mb_zsvd_apply(call, MagmaLeft, MagmaConjTrans, f.Q, a.B);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, f.is_adjoint ? f.V : f.U, top,
               MAGMA_Z_ZERO, Y);
    mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE, f.is_adjoint ? f.U : f.V, Y,
               MAGMA_Z_ZERO, top);
    if (f.is_adjoint) {
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, rest);
        mb_zsvd_apply(call, MagmaLeft, MagmaNoTrans, f.Q, a.B);
    } else {
        mb_zlascl(call, MagmaFull, rest, of_b, (mb_exponents){0});
    }
    mb_zlascl(call, MagmaFull, f.is_adjoint ? a.B : top, of_b, f.exponent);
    put_back(call, a.B, arguments, chunk);
}

static void invert_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgelsd_args a = chunk_of(call, arguments, chunk);
    const mb_zsvd f = factor(call, &a);
    const mb_zmatrix product = mb_zmatrix_scratch_stack(call, a.s.n, a.s.n, chunk.count);
    mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_ONE, f.U, f.V, MAGMA_Z_ZERO, product);
    mb_zsvd_expand(call, f.Q, product, MAGMA_Z_ZERO, !f.is_adjoint, a.B);
    mb_zlascl(call, MagmaFull, a.B, (mb_exponents){0}, f.exponent);
    put_back(call, a.B, arguments, chunk);
}

static void run(mb_call *call, const mb_zgelsd_args *a, mb_chunk_work *work)
{
    const int64_t count = a->A.stack.count;
    if (call->status)
        return;
    if (a->A.m > 0 && a->A.n > 0) {
        mb_in_chunks(call, count, mb_zsvd_cost(call, a->A), work, a);
        return;
    }
    mb_clear_infos(call, a->info, count);
    mb_clear_infos(call, a->rank, count);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO,
              mb_zmatrix_block(a->B, 0, 0, a->A.n, a->B.n));
}

void mb_zgelsd(mb_call *call, const mb_zgelsd_args *a)
{
    run(call, a, solve_chunk);
}

void mb_zpinv(mb_call *call, const mb_zgelsd_args *a)
{
    run(call, a, invert_chunk);
}

static magma_int_t solve_checked(const mb_zgelsd_args *a, magma_queue_t queue,
                                 magma_int_t status_of_rest)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(a->A.m >= 0, a->A.n >= 0, a->B.n >= 0));
    mb_note(&call, status_of_rest);
    mb_zgelsd(&call, a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgelsd(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                             magma_int_t lddb, magma_zreal_t *ds, magma_zreal_t rcond,
                             magma_int_t *drank, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zgelsd_args a = {.A = mb_zmatrix_of(dA, m, n, ldda),
                              .B = mb_zmatrix_of(dB, mb_max(m, n), nrhs, lddb),
                              .s = mb_dvector_of(ds, mb_min(m, n), 1),
                              .rcond = rcond,
                              .rank = drank,
                              .info = dinfo};
    const magma_int_t status = MB_CHECK_FROM(
        4, MB_MATRIX(queue, a.A, a.s.n == 0), MB_MATRIX(queue, a.B, a.B.m == 0 || nrhs == 0),
        MB_ARRAY(queue, ds, a.s.n == 0), !isnan(rcond), MB_ARRAY(queue, drank, false),
        MB_ARRAY(queue, dinfo, false), queue);
    return mb_report(__func__, solve_checked(&a, queue, status));
}

magma_int_t magmablas_zgelsd_batched_strided(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_ptr dB,
                                             magma_int_t lddb, int64_t strideB, magma_zreal_t *ds,
                                             int64_t strides, magma_zreal_t rcond,
                                             magma_int_t *drank, magma_int_t *dinfo,
                                             magma_int_t count, magma_queue_t queue)
{
    const mb_zgelsd_args a = {.A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                              .B = mb_zmatrix_strided(dB, mb_max(m, n), nrhs, lddb, strideB, count),
                              .s = mb_dvector_strided(ds, mb_min(m, n), 1, strides, count),
                              .rcond = rcond,
                              .rank = drank,
                              .info = dinfo};
    const bool empty = a.s.n == 0 || count == 0;
    const magma_int_t status = MB_CHECK_FROM(
        4, MB_STRIDED(queue, a.A, empty),
        MB_STRIDED(queue, a.B, a.B.m == 0 || nrhs == 0 || count == 0),
        MB_STRIDED_VECTOR(queue, a.s, a.s.n, empty), !isnan(rcond),
        MB_ARRAY(queue, drank, count == 0), MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__, solve_checked(&a, queue, status));
}
