/* The Hermitian eigensolver: A = Q T Q^H, T = Z diag(w) Z^T, and the eigenvectors are Q Z.
 * @precisions normal z -> s d c */
#include "magmablas/zheevd.h"

#include "blas/zblas.h"
#include "check.h"
#include "eigen/zeigen.h"
#include "eigen/zheevd.h"
#include "magma/report.h"
#include "spectral/zscaling.h"
#include "spectral/zvectors.h"

/* Solves the scaled A, by way of T, and puts `count` vectors in its place. */
static void solve_in_one_stage(mb_call *call, const mb_zheevd_args *a, mb_dconquer_args *T,
                               int64_t count, const magma_zreal_t *negligible)
{
    const int64_t n = a->A.n, members = a->A.stack.count;
    const mb_zmatrix Z = mb_zvectors_scratch(call, n, count, members, a->uplo == MagmaLower);
    const mb_zvector tau = mb_zvector_scratch_stack(call, n - 1, members);
    mb_zhetrd(call, a->uplo, a->A, T->d, T->e, tau, negligible);
    mb_zvectors_find(call, *T, Z, (mb_zmatrix){0});
    MB_WITH(call, is_normwise, true);
    mb_zunmtr(call, MagmaLeft, a->uplo, MagmaNoTrans, a->A, tau, true, Z);
    mb_zlacpy(call, MagmaFull, Z, a->A);
}

static void solve(mb_call *call, const mb_zheevd_args *a)
{
    if (MB_TRY_CUDA(call, mb_zheevd_jacobi_cuda, a))
        return;
    const int64_t n = a->A.n, count = a->jobz == MagmaVec ? a->range.count : 0;
    const mb_dvector e = mb_dvector_scratch_stack(call, n - 1, a->A.stack.count);
    const mb_zscaling scaling = mb_zscaling_of(call, a->uplo, a->A, 0, (mb_zmatrix){0});
    if (call->status)
        return;

    MB_RUN(call, mb_zscaling_apply_cuda, mb_zscaling_apply_host, &scaling);
    mb_dconquer_args T = {.d = a->w,
                          .e = e,
                          .exponents = scaling.exponents,
                          .range = a->range,
                          .w = a->w,
                          .info = a->info,
                          .found = a->found};
    if (!MB_TRY_CUDA(call, mb_zheevd_two_stages_cuda, a, &T, count, scaling.negligible))
        solve_in_one_stage(call, a, &T, count, scaling.negligible);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zheevd_args a = mb_zheevd_chunk(*(const mb_zheevd_args *)arguments, chunk);
    solve(call, &a);
}

void mb_zheevd(mb_call *call, const mb_zheevd_args *a)
{
    mb_note(call, a->A.n <= MB_EIGEN_LARGEST_N ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC);
    if (call->status)
        return;
    if (a->A.n > 0) {
        mb_in_chunks(call, a->A.stack.count, mb_zhetrd_cost(call, a->A), solve_chunk, a);
        return;
    }
    mb_clear_infos(call, a->info, a->A.stack.count);
    if (a->found)
        mb_clear_infos(call, a->found, a->A.stack.count);
}

magma_int_t mb_zheevd_check_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                  magma_zreal_t vu, int64_t il, int64_t iu, int position_of_vl)
{
    const bool by_value = range == MagmaRangeV && n > 0, by_index = range == MagmaRangeI;
    return MB_CHECK_FROM(position_of_vl, !by_value || !isnan(vl), !by_value || vu > vl,
                         !by_index || (il >= 1 && il <= mb_max(1, n)),
                         !by_index || (iu >= mb_min(n, il) && iu <= n));
}

mb_dconquer_range mb_zheevd_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                  magma_zreal_t vu, int64_t il, int64_t iu)
{
    if (range == MagmaRangeI)
        return (mb_dconquer_range){.first = il - 1, .count = iu - il + 1};
    return (mb_dconquer_range){.count = n, .by_value = range == MagmaRangeV, .low = vl, .high = vu};
}

magma_int_t magmablas_zheevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_zreal_t *dw,
                             magma_int_t *dinfo, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0,
                                                 MB_ARRAY(queue, dA, n == 0), mb_ld_holds(ldda, n),
                                                 MB_ARRAY(queue, dw, n == 0),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    if (!call.status)
        mb_zheevd(&call, &(mb_zheevd_args){.jobz = jobz,
                                           .uplo = uplo,
                                           .A = mb_zmatrix_of(dA, n, n, ldda),
                                           .range = {.count = n},
                                           .w = mb_dvector_of(dw, n, 1),
                                           .info = dinfo});
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magmablas_zheevdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,
                              magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                              magma_zreal_t vl, magma_zreal_t vu, magma_int_t il, magma_int_t iu,
                              magma_int_t *dmout, magma_zreal_t *dw, magma_int_t *dinfo,
                              magma_queue_t queue)
{
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_jobz(jobz), mb_is_range(range), mb_is_triangle(uplo),
                                      n >= 0, MB_ARRAY(queue, dA, n == 0), mb_ld_holds(ldda, n)));
    mb_note(&call, mb_zheevd_check_range(range, n, vl, vu, il, iu, 7));
    mb_note(&call, MB_CHECK_FROM(11, MB_ARRAY(queue, dmout, false), MB_ARRAY(queue, dw, n == 0),
                                 MB_ARRAY(queue, dinfo, false), queue));
    if (!call.status)
        mb_zheevd(&call, &(mb_zheevd_args){.jobz = jobz,
                                           .uplo = uplo,
                                           .A = mb_zmatrix_of(dA, n, n, ldda),
                                           .range = mb_zheevd_range(range, n, vl, vu, il, iu),
                                           .w = mb_dvector_of(dw, n, 1),
                                           .info = dinfo,
                                           .found = dmout});
    return mb_report(__func__, mb_call_end(&call));
}
