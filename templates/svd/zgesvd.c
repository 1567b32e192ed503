/* @precisions normal z -> s d c */
#include "magmablas/zgesvd.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "svd/zgesvd_in_double.h"
#include "svd/zsvd.h"

static void solve(mb_call *call, const mb_zgesvd_args *a)
{
#if DBL_MANT_DIG < 32
    if (MB_TRY_CUDA(call, mb_zgesvd_in_double_cuda, a))
        return;
#endif
    const bool is_wide = a->A.m < a->A.n;
    const int64_t k = mb_min(a->A.m, a->A.n), of_u = mb_min(a->U.n, k), of_v = mb_min(a->VT.m, k);
    const mb_zsvd f = mb_zsvd_factor(call, a->A, false, a->s, is_wide ? of_v : of_u,
                                     is_wide ? of_u : of_v, a->info);
    mb_zsvd_unscale(call, &f);
    mb_zsvd_expand(call, f.Q, f.U, MAGMA_Z_ONE, is_wide, is_wide ? a->VT : a->U);
    mb_zsvd_expand(call, (mb_zsvd_q){0}, f.V, MAGMA_Z_ONE, !is_wide, is_wide ? a->U : a->VT);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgesvd_args *all = arguments;
    mb_zgesvd_args a = {.s = mb_dvector_chunk(all->s, chunk), .info = all->info + chunk.first};
    a.A = mb_zmatrix_plain(call, all->A, chunk);
    a.U = mb_zmatrix_plain(call, all->U, chunk);
    a.VT = mb_zmatrix_plain(call, all->VT, chunk);
    solve(call, &a);
    mb_zmatrix_put_back(call, MagmaFull, a.U, all->U, chunk);
    mb_zmatrix_put_back(call, MagmaFull, a.VT, all->VT, chunk);
}

void mb_zgesvd(mb_call *call, const mb_zgesvd_args *a)
{
    if (call->status)
        return;
    if (a->A.m > 0 && a->A.n > 0) {
        mb_in_chunks(call, a->A.stack.count, mb_zsvd_cost(call, a->A), solve_chunk, a);
        return;
    }
    mb_clear_infos(call, a->info, a->A.stack.count);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, a->U);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, a->VT);
}

static bool is_job(magma_vec_t jobz)
{
    return jobz == MagmaNoVec || jobz == MagmaSomeVec || jobz == MagmaAllVec;
}

/* How many vectors of this length a job gives. */
static int64_t vectors(magma_vec_t jobz, int64_t length, int64_t other)
{
    return jobz == MagmaAllVec ? length : jobz == MagmaSomeVec ? mb_min(length, other) : 0;
}

static bool is_empty(mb_zmatrix A)
{
    return A.m == 0 || A.n == 0 || A.stack.count == 0;
}

/* The conditions on an array of vectors and its leading dimension, which is 1 or more if there are
 * none. */
#define VECTORS(queue, X)                                                                          \
    MB_ARRAY(queue, (X).data, is_empty(X)), mb_ld_holds((X).ld, (X).n > 0 ? (X).m : 0)
#define STRIDED_VECTORS(queue, X) VECTORS(queue, X), mb_are_apart((X).m, (X).n, (X).ld, (X).stack)

static magma_int_t solve_checked(const mb_zgesvd_args *a, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zgesvd(&call, a);
    return mb_call_end(&call);
}

/* The arguments of gesvd and gesvdx are alike from the fourth on. */
static magma_int_t solve_one(const mb_zgesvd_args *a, magma_queue_t queue, magma_int_t status)
{
    return solve_checked(a, queue,
                         status ? status
                                : MB_CHECK_FROM(4, MB_MATRIX(queue, a->A, is_empty(a->A)),
                                                MB_ARRAY(queue, a->s.data, a->s.n == 0),
                                                VECTORS(queue, a->U), VECTORS(queue, a->VT),
                                                MB_ARRAY(queue, a->info, false), queue));
}

static magma_int_t solve_stack(const mb_zgesvd_args *a, magma_queue_t queue, magma_int_t status)
{
    const int64_t count = a->A.stack.count;
    return solve_checked(
        a, queue,
        status ? status
               : MB_CHECK_FROM(4, MB_STRIDED(queue, a->A, is_empty(a->A)),
                               MB_STRIDED_VECTOR(queue, a->s, a->s.n, a->s.n == 0 || count == 0),
                               STRIDED_VECTORS(queue, a->U), STRIDED_VECTORS(queue, a->VT),
                               MB_ARRAY(queue, a->info, count == 0), count >= 0, queue));
}

magma_int_t magmablas_zgesvd(magma_vec_t jobz, magma_int_t m, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_zreal_t *ds,
                             magmaDoubleComplex_ptr dU, magma_int_t lddu,
                             magmaDoubleComplex_ptr dVT, magma_int_t lddvt, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zgesvd_args a = {mb_zmatrix_of(dA, m, n, ldda), mb_dvector_of(ds, mb_min(m, n), 1),
                              mb_zmatrix_of(dU, m, vectors(jobz, m, n), lddu),
                              mb_zmatrix_of(dVT, vectors(jobz, n, m), n, lddvt), dinfo};
    return mb_report(__func__, solve_one(&a, queue, MB_CHECK(is_job(jobz), m >= 0, n >= 0)));
}

magma_int_t magmablas_zgesvdx(magma_int_t m, magma_int_t n, magma_int_t k,
                              magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_zreal_t *ds,
                              magmaDoubleComplex_ptr dU, magma_int_t lddu,
                              magmaDoubleComplex_ptr dVT, magma_int_t lddvt, magma_int_t *dinfo,
                              magma_queue_t queue)
{
    const mb_zgesvd_args a = {mb_zmatrix_of(dA, m, n, ldda), mb_dvector_of(ds, k, 1),
                              mb_zmatrix_of(dU, m, k, lddu), mb_zmatrix_of(dVT, k, n, lddvt),
                              dinfo};
    return mb_report(__func__,
                     solve_one(&a, queue, MB_CHECK(m >= 0, n >= 0, k >= 0 && k <= mb_min(m, n))));
}

magma_int_t magmablas_zgesvd_batched_strided(
    magma_vec_t jobz, magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
    int64_t strideA, magma_zreal_t *ds, int64_t strides, magmaDoubleComplex_ptr dU,
    magma_int_t lddu, int64_t strideU, magmaDoubleComplex_ptr dVT, magma_int_t lddvt,
    int64_t strideVT, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue)
{
    const mb_zgesvd_args a = {
        mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
        mb_dvector_strided(ds, mb_min(m, n), 1, strides, count),
        mb_zmatrix_strided(dU, m, vectors(jobz, m, n), lddu, strideU, count),
        mb_zmatrix_strided(dVT, vectors(jobz, n, m), n, lddvt, strideVT, count), dinfo};
    return mb_report(__func__, solve_stack(&a, queue, MB_CHECK(is_job(jobz), m >= 0, n >= 0)));
}

magma_int_t magmablas_zgesvdx_batched_strided(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA, magma_int_t ldda,
    int64_t strideA, magma_zreal_t *ds, int64_t strides, magmaDoubleComplex_ptr dU,
    magma_int_t lddu, int64_t strideU, magmaDoubleComplex_ptr dVT, magma_int_t lddvt,
    int64_t strideVT, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue)
{
    const mb_zgesvd_args a = {mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                              mb_dvector_strided(ds, k, 1, strides, count),
                              mb_zmatrix_strided(dU, m, k, lddu, strideU, count),
                              mb_zmatrix_strided(dVT, k, n, lddvt, strideVT, count), dinfo};
    return mb_report(__func__,
                     solve_stack(&a, queue, MB_CHECK(m >= 0, n >= 0, k >= 0 && k <= mb_min(m, n))));
}
