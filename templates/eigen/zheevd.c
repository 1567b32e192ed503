/* The Hermitian eigensolver: A = Q T Q^H, T = Z diag(w) Z^T, and the eigenvectors are Q Z.
 * @precisions normal z -> s d c */
#include "magmablas/zheevd.h"

#include "blas/zblas.h"
#include "check.h"
#include "eigen/zeigen.h"
#include "eigen/zheevd.h"
#include "eigen/zstages.h"
#include "magma/report.h"
#include "qr/zqr.h"
#include "spectral/zscaling.h"
#include "tuning.h"

/* T's eigenvectors are real. */
static void solve_tridiagonal(mb_call *call, mb_dstedc_args *T, mb_zmatrix Z)
{
#if MAGMA_Z_IS_COMPLEX
    MB_SCOPE(call);
    T->Z = mb_dmatrix_scratch_stack(call, Z.m, Z.n, Z.stack.count);
    mb_dstedc(call, T);
    if (Z.n > 0)
        MB_RUN(call, mb_zheevd_widen_cuda, mb_zheevd_widen_host, T->Z, Z);
#else
    T->Z = Z;
    mb_dstedc(call, T);
#endif
}

/* Q leaves Z's first row alone if it comes from a lower triangle, and cuBLAS is faster if the
 * second is the one that is aligned. */
static int64_t rows_above(int64_t n)
{
    return n > MB_UNMQR_SMALL_ROWS ? 3 : 0;
}

/* Each of these solves the scaled A, by way of T, and puts `count` vectors in its place. */
static void solve_in_one_stage(mb_call *call, const mb_zheevd_args *a, mb_dstedc_args *T,
                               int64_t count, const double *negligible)
{
    const int64_t n = a->A.n, members = a->A.stack.count,
                  top = a->uplo == MagmaLower ? rows_above(n) : 0;
    const mb_zmatrix Z =
        mb_zmatrix_from(mb_zmatrix_scratch_stack(call, top + n, count, members), top, 0);
    const mb_zvector tau = mb_zvector_scratch_stack(call, n - 1, members);
    mb_zhetrd(call, a->uplo, a->A, T->d, T->e, tau, negligible);
    solve_tridiagonal(call, T, Z);
    mb_zunmtr(call, MagmaLeft, a->uplo, MagmaNoTrans, a->A, tau, true, Z);
    mb_zlacpy(call, MagmaFull, Z, a->A);
}

#ifdef MAGMA_HAVE_CUDA
static void solve_in_two_stages(mb_call *call, const mb_zheevd_args *a, mb_dstedc_args *T,
                                int64_t count, const double *negligible)
{
    const mb_zmatrix Z = mb_zmatrix_scratch(call, a->A.n, count);
    const mb_zstages stages = mb_zstages_begin(call, a->uplo, a->A, count > 0);
    mb_zstages_to_band(call, &stages, negligible);
    mb_zstages_chase(call, &stages, T->d, T->e, negligible);
    solve_tridiagonal(call, T, Z);
    if (count == 0)
        return;
    mb_zchase_apply(call, stages.chased, Z);
    mb_zstages_apply_q1(call, &stages, Z);
    mb_zlacpy(call, MagmaFull, Z, a->A);
}

static bool is_for_jacobi(const mb_call *call, const mb_zheevd_args *a)
{
    return !call->status && !mb_on_host(call) && !a->range.by_value && a->range.count == a->A.n &&
           mb_tuned(MB_STAGES, mb_call_arch(call)) == 0 &&
           mb_zheevd_jacobi_pays(call, a->A.n, mb_max(a->A.stack.count, call->chunk_members));
}
#endif

/* Z, e, tau and the scaling. */
static int64_t kept_bytes(int64_t n, int64_t count, int64_t members)
{
    const int64_t elements = mb_scratch_rows(n + rows_above(n), members) * (count + 2);
    return members * elements * (int64_t)sizeof(magmaDoubleComplex) +
           mb_zscaling_bytes(n, members) + 2048;
}

/* The most that T's solution or a block of Q takes. */
static int64_t solving_bytes(const mb_call *call, int64_t n, int64_t count, int64_t members)
{
    const int64_t real_Z = MAGMA_Z_IS_COMPLEX ? members * mb_scratch_rows(n, members) * count *
                                                    (int64_t)sizeof(magma_zreal_t)
                                              : 0;
    const int64_t block = mb_min(n, mb_zblock_stack_size(call, count, members));
    const bool has_blocks = count > 0 && (members == 1 || n > MB_UNMQR_SMALL_ROWS);
    return mb_max(has_blocks ? members * mb_zblock_bytes(n, block, count, true) : 0,
                  real_Z + mb_dstedc_scratch_bytes(n, count, members));
}

static int64_t vectors_of(const mb_zheevd_args *a)
{
    return a->jobz == MagmaVec ? a->range.count : 0;
}

int64_t mb_zheevd_bytes(const mb_call *call, const mb_zheevd_args *a)
{
    const int64_t n = a->A.n, members = a->A.stack.count, count = vectors_of(a);
    return kept_bytes(n, count, members) + mb_max(solving_bytes(call, n, count, members),
                                                  mb_zhetrd_scratch_bytes(call, a->uplo, a->A));
}

/* All at once, so that it is one piece, and a lack of memory shows before A is changed. */
int mb_zheevd_reserve(mb_call *call, const mb_zheevd_args *a)
{
    const int64_t n = a->A.n;
    mb_note(call, n <= MB_EIGEN_LARGEST_N ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC);
    if (call->status)
        return 0;
#ifdef MAGMA_HAVE_CUDA
    const int64_t count = vectors_of(a);
    if (!mb_on_host(call) && a->A.stack.count == 1 && mb_zstages_are_wanted(call, n, count) &&
        mb_scratch_try(call, kept_bytes(n, count, 1) + mb_zstages_kept_bytes(n, count) +
                                 mb_max(solving_bytes(call, n, count, 1),
                                        mb_zstages_step_bytes(call, n, count))))
        return 2;
#endif
    mb_scratch_reserve(call, mb_zheevd_bytes(call, a), 1);
    return 1;
}

void mb_zheevd(mb_call *call, const mb_zheevd_args *a)
{
#ifdef MAGMA_HAVE_CUDA
    if (is_for_jacobi(call, a)) {
        mb_zheevd_jacobi(call, a);
        return;
    }
#endif
    MB_SCOPE(call);
    const int64_t n = a->A.n, count = vectors_of(a);
    const int stages = mb_zheevd_reserve(call, a);
    const mb_dvector e = mb_dvector_scratch_stack(call, n - 1, a->A.stack.count);
    const mb_zscaling scaling = mb_zscaling_of(call, a->uplo, a->A, 0, (mb_zmatrix){0});
    if (call->status)
        return;

    if (n > 0)
        MB_RUN(call, mb_zscaling_apply_cuda, mb_zscaling_apply_host, &scaling);
    mb_dstedc_args T = {.d = a->w,
                        .e = e,
                        .exponents = n > 0 ? scaling.exponents : NULL,
                        .range = a->range,
                        .w = a->w,
                        .info = a->info,
                        .found = a->found};
    if (stages == 1)
        solve_in_one_stage(call, a, &T, count, scaling.negligible);
#ifdef MAGMA_HAVE_CUDA
    else
        solve_in_two_stages(call, a, &T, count, scaling.negligible);
#endif
}

magma_int_t mb_zheevd_check_range(magma_range_t range, int64_t n, magma_zreal_t vl,
                                  magma_zreal_t vu, int64_t il, int64_t iu, int position_of_vl)
{
    const bool by_value = range == MagmaRangeV && n > 0, by_index = range == MagmaRangeI;
    return MB_CHECK_FROM(position_of_vl, !by_value || !isnan(vl), !by_value || vu > vl,
                         !by_index || (il >= 1 && il <= mb_max(1, n)),
                         !by_index || (iu >= mb_min(n, il) && iu <= n));
}

mb_dstedc_range mb_zheevd_range(magma_range_t range, int64_t n, magma_zreal_t vl, magma_zreal_t vu,
                                int64_t il, int64_t iu)
{
    if (range == MagmaRangeI)
        return (mb_dstedc_range){.first = il - 1, .count = iu - il + 1};
    return (mb_dstedc_range){.count = n, .by_value = range == MagmaRangeV, .low = vl, .high = vu};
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
