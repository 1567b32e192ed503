/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"

#include "magma/batched.h"
#include "magma/report.h"
#include "stack.h"
#include "vbatched/zvbatched.h"

/* What a query asks for, so that no caller allocates nothing. */
enum { WORK_BYTES = 256 };

/* The columns from `first` up to `end`. */
static void factor_columns(mb_call *call, const mb_zgetrf_vbatched_args *a, int64_t first,
                           int64_t end)
{
    if (end - first <= MB_VBATCHED_PANEL) {
        MB_RUN(call, mb_zgetf2_vbatched_cuda, mb_zgetf2_vbatched_host, a, first);
        return;
    }
    const int64_t width = mb_first_part(end - first, MB_VBATCHED_PANEL), middle = first + width;
    factor_columns(call, a, first, middle);

    const mb_zvbatched U = mb_zvbatched_block(a->A, first, middle, width, end - middle);
    const mb_ztrsm_vbatched_args solve = {a->count,
                                          width,
                                          end - middle,
                                          {.side = MagmaLeft,
                                           .uplo = MagmaLower,
                                           .trans = MagmaNoTrans,
                                           .diag = MagmaUnit,
                                           .alpha = MAGMA_Z_ONE},
                                          mb_zvbatched_block(a->A, first, first, width, width),
                                          U};
    MB_RUN(call, mb_ztrsm_vbatched_cuda, mb_ztrsm_vbatched_host, &solve);
    if (middle >= a->max_m)
        return;

    const mb_zgemm_vbatched_args update = {
        .count = a->count,
        .max_m = a->max_m - middle,
        .max_n = end - middle,
        .uplo = MagmaFull,
        .transa = MagmaNoTrans,
        .transb = MagmaNoTrans,
        .alpha = MAGMA_Z_NEG_ONE,
        .beta = MAGMA_Z_ONE,
        .A = mb_zvbatched_block(a->A, middle, first, INT64_MAX, width),
        .B = U,
        .C = mb_zvbatched_block(a->A, middle, middle, INT64_MAX, end - middle)};
    MB_RUN(call, mb_zgemm_vbatched_cuda, mb_zgemm_vbatched_host, &update);
    factor_columns(call, a, middle, end);
}

static void factor_all(mb_call *call, const void *arguments, mb_chunk chunk)
{
    (void)chunk;
    const mb_zgetrf_vbatched_args *a = arguments;
    magma_zreal_t *scales = mb_scratch(call, a->count, sizeof *scales);
    const bool has_scales =
        a->pivots && MB_TRY_CUDA(call, mb_zheadroom_vbatched_cuda, a, scales, false);
    factor_columns(call, a, 0, a->max_n);
    if (has_scales)
        (void)MB_TRY_CUDA(call, mb_zheadroom_vbatched_cuda, a, scales, true);
}

static void factor(mb_call *call, const mb_zgetrf_vbatched_args *a)
{
    if (a->count > 0 && !MB_TRY_HOST(call, mb_zgetrf_vbatched_host, a))
        mb_as_one_chunk(call, a->count, factor_all, a);
}

/* For the forms that start with m, n, dA and ldda. */
static magma_int_t check_and_factor(mb_zgetrf_vbatched_args a, magma_queue_t queue,
                                    magma_int_t rest)
{
    const int64_t count = a.count;
    const mb_size_rules rules = {
        {{1, MB_IS_SIZE, a.A.m, NULL}, {2, MB_IS_SIZE, a.A.n, NULL}, {4, MB_IS_LD, a.A.ld, a.A.m}}};
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_FOR_MEMBERS(queue, a.A.m, count),
                                                 MB_FOR_MEMBERS(queue, a.A.n, count),
                                                 MB_FOR_MEMBERS(queue, a.A.data, count),
                                                 MB_FOR_MEMBERS(queue, a.A.ld, count)));
    const mb_vbatched_form form = mb_await_sizes(&call, &rules, count, rest);
    a.max_m = form.max_m;
    a.max_n = form.max_n;
    factor(&call, &a);
    return mb_wait_after(queue, mb_call_end(&call));
}

magma_int_t magma_zgetrf_vbatched(const magma_int_t *m, const magma_int_t *n,
                                  magmaDoubleComplex **dA, const magma_int_t *ldda,
                                  magma_int_t **dipiv, magma_int_t *dinfo, magma_int_t count,
                                  magma_queue_t queue)
{
    const mb_zgetrf_vbatched_args a = {.count = count,
                                       .A = mb_zvbatched_of(dA, MagmaNoTrans, m, n, ldda),
                                       .info = dinfo,
                                       .pivots = dipiv};
    const magma_int_t rest = MB_CHECK_FROM(5, MB_FOR_MEMBERS(queue, dipiv, count),
                                           MB_FOR_MEMBERS(queue, dinfo, count), count >= 0, queue);
    return mb_report(__func__, check_and_factor(a, queue, rest));
}

magma_int_t magma_zgetrf_nopiv_expert_vbatched(const magma_int_t *m, const magma_int_t *n,
                                               magmaDoubleComplex **dA, const magma_int_t *ldda,
                                               const magma_zreal_t *dtol, magma_zreal_t eps,
                                               magma_int_t *dinfo, magma_int_t count,
                                               magma_queue_t queue)
{
    const mb_zgetrf_vbatched_args a = {.count = count,
                                       .A = mb_zvbatched_of(dA, MagmaNoTrans, m, n, ldda),
                                       .info = dinfo,
                                       .tolerances = dtol,
                                       .tolerance = eps};
    const magma_int_t rest = MB_CHECK_FROM(5, MB_ARRAY(queue, dtol, !dtol), MB_ANY,
                                           MB_FOR_MEMBERS(queue, dinfo, count), count >= 0, queue);
    return mb_report(__func__, check_and_factor(a, queue, rest));
}

magma_int_t magma_zgetrf_vbatched_max_nocheck(
    const magma_int_t *m, const magma_int_t *n, const magma_int_t *minmn, magma_int_t max_m,
    magma_int_t max_n, magma_int_t max_minmn, magma_int_t max_mxn, magma_int_t nb,
    magma_int_t recnb, magmaDoubleComplex **dA, const magma_int_t *ldda, magma_int_t **dipiv,
    magma_int_t **dpivinfo, magma_int_t *dinfo, magma_int_t count, magma_queue_t queue)
{
    (void)minmn, (void)max_minmn, (void)max_mxn, (void)nb, (void)recnb, (void)dpivinfo;
    const mb_zgetrf_vbatched_args a = {.count = count,
                                       .max_m = max_m,
                                       .max_n = max_n,
                                       .A = mb_zvbatched_of(dA, MagmaNoTrans, m, n, ldda),
                                       .info = dinfo,
                                       .pivots = dipiv};
    mb_call call = mb_call_begin(
        queue, MB_CHECK(MB_FOR_MEMBERS(queue, m, count), MB_FOR_MEMBERS(queue, n, count), MB_ANY,
                        max_m >= 0, max_n >= 0, MB_ANY, MB_ANY, MB_ANY, MB_ANY,
                        MB_FOR_MEMBERS(queue, dA, count), MB_FOR_MEMBERS(queue, ldda, count),
                        MB_FOR_MEMBERS(queue, dipiv, count), MB_ANY,
                        MB_FOR_MEMBERS(queue, dinfo, count), count >= 0, queue));
    factor(&call, &a);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magma_zgetrf_vbatched_max_nocheck_work(const magma_int_t *m, const magma_int_t *n,
                                                   magma_int_t max_m, magma_int_t max_n,
                                                   magma_int_t max_minmn, magma_int_t max_mxn,
                                                   magmaDoubleComplex **dA, const magma_int_t *ldda,
                                                   magma_int_t **dipiv, magma_int_t *dinfo,
                                                   void *work, magma_int_t *lwork,
                                                   magma_int_t count, magma_queue_t queue)
{
    (void)max_minmn, (void)max_mxn, (void)work;
    if (lwork && *lwork < 0) {
        *lwork = WORK_BYTES;
        return MAGMA_SUCCESS;
    }
    const mb_zgetrf_vbatched_args a = {.count = count,
                                       .max_m = max_m,
                                       .max_n = max_n,
                                       .A = mb_zvbatched_of(dA, MagmaNoTrans, m, n, ldda),
                                       .info = dinfo,
                                       .pivots = dipiv};
    mb_call call = mb_call_begin(
        queue, MB_CHECK(MB_FOR_MEMBERS(queue, m, count), MB_FOR_MEMBERS(queue, n, count),
                        max_m >= 0, max_n >= 0, MB_ANY, MB_ANY, MB_FOR_MEMBERS(queue, dA, count),
                        MB_FOR_MEMBERS(queue, ldda, count), MB_FOR_MEMBERS(queue, dipiv, count),
                        MB_FOR_MEMBERS(queue, dinfo, count), MB_ANY, lwork, count >= 0, queue));
    factor(&call, &a);
    return mb_report(__func__, mb_call_end(&call));
}
