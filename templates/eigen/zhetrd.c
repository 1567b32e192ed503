/* The tridiagonal reduction. eigen/zhetrd.h defines its terms.
 * @precisions normal z -> s d c */
#include "magmablas/zhetrd.h"

#include "blas/zblas.h"
#include "blas/zsyr2k.h"
#include "check.h"
#include "common/dstaged.h"
#include "common/zstaged.h"
#include "eigen/zeigen.h"
#include "eigen/zhetrd.h"
#include "magma/report.h"
#include "matvec/zmatvec.h"
#include "spectral/zscaling.h"
#include "tuning.h"

/* Elements for symv's partial sums. */
static int64_t partial_sums(int64_t n)
{
    return n * mb_min(n / 64 + 1, n / 1024 + 128);
}

#ifdef MAGMA_HAVE_CUDA
/* The rows and columns from k on. */
static mb_zmatrix rest_of(const mb_zhetrd_args *a, int64_t k)
{
    const int64_t top = mb_zhetrd_rest(a, k);
    return mb_zmatrix_block(mb_zmatrix_strided(a->A, a->n, a->n, a->lda, a->stride_A, a->count),
                            top, top, a->n - k, a->n - k);
}

static void reduce_panel(mb_call *call, const mb_zhetrd_args *a, const mb_zhetrd_panel *panel,
                         mb_zhetrd_plan *plan)
{
    if (a->count > 1) {
        mb_zhetrd_stack_panel_cuda(call, a, panel, plan);
        return;
    }
    mb_zhetrd_step_cuda(call, a, panel, 0, plan);
    for (int pair = 0; pair < panel->pairs; pair++) {
        const int64_t k = panel->first + pair + 1;
        const mb_zmatrix P = mb_zhetrd_rows(a, panel->columns, k);
        mb_zsymv(call, &(mb_zsymv_args){.uplo = a->uplo,
                                        .hermitian = MAGMA_Z_IS_COMPLEX,
                                        .alpha = MAGMA_Z_ONE,
                                        .A = rest_of(a, k),
                                        .x = mb_zmatrix_column(P, 2 * pair),
                                        .y = mb_zmatrix_column(P, 2 * pair + 1)});
        if (!call->status)
            mb_zhetrd_step_cuda(call, a, panel, pair + 1, plan);
    }
}

static void update_rest(mb_call *call, const mb_zhetrd_args *a, const mb_zhetrd_panel *panel)
{
    const int64_t end = panel->first + panel->pairs;
    const mb_zmatrix P = mb_zhetrd_rows(a, panel->columns, end);
    mb_zsyr2k(call, &(mb_zsyr2k_args){.uplo = a->uplo,
                                      .trans = MagmaNoTrans,
                                      .hermitian = true,
                                      .frugal = true,
                                      .alpha = MAGMA_Z_NEG_ONE,
                                      .beta = MAGMA_Z_ONE,
                                      .A = mb_zmatrix_alternate_columns(P, 0, panel->pairs),
                                      .B = mb_zmatrix_alternate_columns(P, 1, panel->pairs),
                                      .C = rest_of(a, end)});
}

/* The first `head` columns. */
static void reduce_by_panels(mb_call *call, const mb_zhetrd_args *a, int64_t head,
                             mb_zhetrd_plan *plan)
{
    mb_zhetrd_panel panel = {
        .columns = mb_zmatrix_scratch_stack(call, a->n, 2 * mb_min(plan->pairs, head), a->count)};
    /* So that no column has to allocate. */
    mb_scratch_reserve(call, a->count == 1 ? partial_sums(a->n) : 0, sizeof *a->A);
    for (; panel.first < head && !call->status; panel.first += panel.pairs) {
        panel.pairs = (int)mb_min(plan->pairs, head - panel.first);
        reduce_panel(call, a, &panel, plan);
        update_rest(call, a, &panel);
    }
}
#endif

/* The plan's boards and shares take less than 16 columns. A stack's teams have 512 blocks at most,
 * and small members are all tail. */
int64_t mb_zhetrd_scratch_bytes(const mb_call *call, magma_uplo_t uplo, mb_zmatrix A)
{
    const int64_t n = A.n, members = A.stack.count,
                  all_tail = mb_min(64, mb_tuned(MB_HETRD_TAIL_N, mb_call_arch(call)));
    const int64_t columns = (2 * mb_min(n, MB_HETRD_MOST_PAIRS) + 16) * mb_scratch_aligned(n);
    const int64_t exchanged =
        mb_min(members * (n / 32 + 3), 1024) * (n + 2 * MB_HETRD_MOST_PAIRS + 1);
    const int64_t elements = members == 1   ? columns + partial_sums(n)
                             : n > all_tail ? members * columns + exchanged
                                            : 0;
    return mb_max(elements * (int64_t)sizeof *A.data, mb_zhetrd_host_bytes(call, uplo, A)) + 2048;
}

static void reduce(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d, mb_dvector e,
                   mb_zvector tau, const double *negligible)
{
    const mb_zhetrd_args a = {.uplo = uplo,
                              .n = A.n,
                              .A = A.data,
                              .lda = A.ld,
                              .d = d.data,
                              .e = e.data,
                              .tau = tau.data,
                              .negligible = negligible,
                              .count = A.stack.count,
                              .stride_A = A.stack.stride,
                              .stride_d = d.stack.stride,
                              .stride_e = e.stack.stride,
                              .stride_tau = tau.stack.stride};
    mb_zhetrd_plan plan = {0};
    MB_RUN(call, mb_zhetrd_plan_cuda, mb_zhetrd_plan_host, &a, &plan);
#ifdef MAGMA_HAVE_CUDA
    if (plan.tail < A.n)
        reduce_by_panels(call, &a, A.n - plan.tail, &plan);
#endif
    MB_RUN(call, mb_zhetrd_tail_cuda, mb_zhetrd_tail_host, &a, &plan);
}

void mb_zhetrd(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d, mb_dvector e,
               mb_zvector tau, const double *negligible)
{
    if (call->status || A.n == 0)
        return;
    MB_SCOPE(call);
    if (negligible) {
        reduce(call, uplo, A, d, e, tau, negligible);
        return;
    }
    /* A lack of memory must show before A is scaled. */
    mb_scratch_reserve(call, mb_zscaling_bytes(A.n, 1) + mb_zhetrd_scratch_bytes(call, uplo, A), 1);
    const mb_zscaling scaling = mb_zscaling_of(call, uplo, A, 0, (mb_zmatrix){0});
    MB_RUN(call, mb_zscaling_apply_cuda, mb_zscaling_apply_host, &scaling);
    reduce(call, uplo, A, d, e, tau, NULL);
    MB_RUN(call, mb_zscaling_undo_tridiagonal_cuda, mb_zscaling_undo_tridiagonal_host, &scaling,
           d.data, e.data);
}

magma_int_t magmablas_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *dd, magma_zreal_t *de,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_ARRAY(queue, dA, n < 1),
                        mb_ld_holds(ldda, n), MB_ARRAY(queue, dd, n < 1),
                        MB_ARRAY(queue, de, n < 2), MB_ARRAY(queue, dtau, n < 2), queue));
    const int64_t steps = (int64_t)n - 1;
    mb_zhetrd(&call, uplo, mb_zmatrix_of(dA, n, n, ldda), mb_dvector_of(dd, n, 1),
              mb_dvector_of(de, steps, 1), mb_zvector_of(dtau, steps, 1), NULL);
    return mb_report(__func__, mb_call_end(&call));
}

enum { WORK_COLUMNS = 32 };

magma_int_t magma_get_zhetrd_nb(magma_int_t n)
{
    (void)n;
    return WORK_COLUMNS;
}

magma_int_t magma_zhetrd_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *d, magma_zreal_t *e,
                             magmaDoubleComplex *tau, magmaDoubleComplex *wA, magma_int_t ldwa,
                             mb_zelement *work, magma_int_t lwork, magma_int_t *info)
{
    const bool query = lwork == -1, idle = query || n == 0;
    magma_int_t status = MB_CHECK(
        mb_is_triangle(uplo), n >= 0, MB_ARRAY(NULL, dA, idle), mb_ld_holds(ldda, n), d || idle,
        e || idle || n == 1, tau || idle || n == 1, wA || idle, mb_ld_holds(ldwa, n),
        work || (idle && !query), query || (lwork >= 0 && lwork / WORK_COLUMNS >= n), info);
    if (!status && !idle) {
        const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
        mb_driver driver;
        mb_call *call = mb_driver_begin(&driver);
        mb_zhetrd(call, uplo, A, mb_dstaged_vector(&driver, d, n, MB_OUT),
                  mb_dstaged_vector(&driver, e, n - 1, MB_OUT),
                  mb_zstaged_vector(&driver, tau, n - 1, MB_OUT), NULL);
        mb_zstaged_result(&driver, uplo, A, mb_zmatrix_of(wA, n, n, ldwa));
        status = mb_driver_end(&driver);
    }
    if (!status && work && lwork != 0)
        mb_zworkspace_report(work, (double)n * WORK_COLUMNS);
    return mb_report_info(__func__, status, info);
}
