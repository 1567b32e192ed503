/* Blocked QR in up to three levels, so that most of the work is in large matrix products. LAPACK's
 * geqrf would bring in its larfg, which overflows before it has to.
 * @precisions normal z -> s d c */
#include "magmablas/zgeqrf.h"

#include "blas/zblas.h"
#include "blas/zheadroom.h"
#include "check.h"
#include "common/zstaged.h"
#include "magma/batched.h"
#include "magma/report.h"
#include "qr/zgeqr2.h"
#include "qr/zqr.h"

typedef struct {
    mb_zmatrix A;
    mb_zvector tau;
    const double *negligible;
    mb_zgeqr2_plan plan;
    mb_zheadroom room; /* for the columns that no leaf has scaled before they change, if any */
    /* The reflectors of the outer block in full, from its first row and column on, and the Gram
     * matrix of the last panel. They have no data if one panel is all. */
    mb_zmatrix V, G;
    mb_zmatrix W; /* T^H V^H C for a small C, on the GPU */
    /* C has yet to lose V W, beside the next panel. With that, V also keeps the block before. */
    struct {
        mb_zmatrix V, W, C;
    } lagging;
} factorization;

/* Reflector j stands in V at row and column j modulo this. */
static int64_t kept_reflectors(const factorization *f)
{
    return mb_max(f->plan.outer, f->plan.update_bytes > 0 ? 2 * f->plan.inner : 0);
}

static int64_t panel_width(const factorization *f, int64_t j)
{
    return f->A.m - j <= f->plan.wide_rows ? f->plan.inner : f->plan.narrow;
}

static void factor_panel(mb_call *call, factorization *f, int64_t j, int64_t count)
{
    const int64_t rows = f->A.m - j, place = j % kept_reflectors(f);
    const mb_zgeqr2_args panel = {.A = mb_zmatrix_block(f->A, j, j, rows, count),
                                  .tau = mb_zvector_part(f->tau, j, count),
                                  .V = mb_zmatrix_block(f->V, 0, place, place + rows, count),
                                  .G = mb_zmatrix_block(f->G, 0, 0, count, count),
                                  .negligible = f->negligible};
    MB_RUN(call, mb_zgeqr2_cuda, mb_zgeqr2_host, &panel, &f->plan);
    if (j == 0 && f->plan.scales_panel)
        mb_zheadroom_make(call, &f->room, true);
#ifdef MAGMA_HAVE_CUDA
    if (f->lagging.C.n > 0)
        mb_zmatmul_subtract_beside_cuda(call, f->lagging.V, f->lagging.W, f->lagging.C);
    f->lagging.C.n = 0;
#endif
}

#ifdef MAGMA_HAVE_CUDA
/* Applies one panel's reflectors to a small C. A next panel waits only for its own columns. */
static void update_small(mb_call *call, factorization *f, mb_zmatrix V, mb_zvector tau,
                         mb_zmatrix C, bool has_next)
{
    const int64_t urgent = mb_min(MB_QR_URGENT, C.n);
    mb_zmatrix W = mb_zmatrix_block(f->W, 0, 0, V.n, C.n);
    mb_zgeqrf_weights_cuda(call, V, mb_zmatrix_block(f->G, 0, 0, V.n, V.n), tau, C, W);
    W = mb_zmatrix_from(W, 0, urgent);
    C = mb_zmatrix_from(C, 0, urgent);
    if (has_next) {
        f->lagging.V = V;
        f->lagging.W = W;
        f->lagging.C = C;
    } else {
        mb_zmatmul_subtract(call, V, W, C);
    }
}
#endif

/* Applies `count` reflectors from column j on to the columns after them, up to `end`. */
static void update(mb_call *call, factorization *f, int64_t j, int64_t count, int64_t end,
                   bool has_gram)
{
    MB_SCOPE(call);
    const int64_t rows = f->A.m - j, place = j % kept_reflectors(f);
    const mb_zvector tau = mb_zvector_part(f->tau, j, count);
    const mb_zmatrix V = mb_zmatrix_block(f->V, place, place, rows, count),
                     C = mb_zmatrix_block(f->A, j, j + count, rows, end - j - count);
#ifdef MAGMA_HAVE_CUDA
    if (has_gram && f->W.data && mb_zgeqrf_update_is_small(call, C)) {
        update_small(call, f, V, tau, C, j + count < mb_min(f->A.m, f->A.n));
        return;
    }
#endif
    const mb_zblock block = {.V = V,
                             .T = mb_zmatrix_scratch_stack(call, count, count, f->A.stack.count)};
    if (has_gram)
        MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, MagmaForward, f->G, tau,
               block.T, true);
    else
        mb_zlarft_of_expanded(call, MagmaForward, block.V, tau, block.T, true);
    mb_zblock_apply(call, MagmaLeft, MagmaConjTrans, block, C);
}

/* Factors the columns from `first` up to `last`, `step` at a time, and updates those up to `end`.
 */
static void factor(mb_call *call, factorization *f, int64_t first, int64_t last, int64_t end,
                   int64_t step)
{
    for (int64_t j = first; j < last; j += step) {
        const int64_t count = mb_min(step, last - j), width = panel_width(f, j);
        if (count <= width)
            factor_panel(call, f, j, count);
        else
            factor(call, f, j, j + count, j + count, count > f->plan.inner ? f->plan.inner : width);
        if (j + count < end)
            update(call, f, j, count, end, count <= width);
    }
}

void mb_zgeqrf(mb_call *call, mb_zmatrix A, mb_zvector tau, const double *negligible)
{
    const int64_t k = mb_min(A.m, A.n);
    if (call->status || k == 0)
        return;
    MB_SCOPE(call);
    factorization f = {.A = A, .tau = tau, .negligible = negligible};
    MB_RUN(call, mb_zgeqr2_plan_cuda, mb_zgeqr2_plan_host, A, &f.plan);
    const int64_t first_width = f.plan.is_whole ? A.n : mb_min(k, panel_width(&f, 0)),
                  scaled = f.plan.scales_panel ? first_width : 0;
    if (A.n > scaled && !negligible)
        f.room = mb_zheadroom_of(call, mb_zmatrix_from(A, 0, scaled), false);
    if (A.n > first_width) {
        const int64_t members = A.stack.count;
        f.V = mb_zmatrix_scratch_stack(call, A.m, mb_min(k, kept_reflectors(&f)), members);
        f.G = mb_zmatrix_scratch_stack(call, f.plan.inner, f.plan.inner, members);
        if (f.plan.update_bytes > 0)
            f.W = mb_zmatrix_scratch(call, f.plan.inner, mb_min(A.n, MB_QR_SMALL_SIDE));
        mb_scratch_reserve(call,
                           members * mb_zblock_bytes(0, mb_min(k, f.plan.outer), A.n, false) +
                               f.plan.update_bytes,
                           1);
    }
    if (!f.plan.scales_panel)
        mb_zheadroom_make(call, &f.room, false);
    if (f.plan.is_whole)
        MB_RUN(call, mb_zgeqr2_cuda, mb_zgeqr2_host, &(mb_zgeqr2_args){.A = A, .tau = tau},
               &f.plan);
    else
        factor(call, &f, 0, k, A.n, f.plan.outer);
    mb_zheadroom_undo(call, &f.room, scaled + 1);
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zreflectors *all = arguments;
    mb_zgeqrf(call, mb_zmatrix_chunk(all->A, chunk), mb_zvector_chunk(all->tau, chunk), NULL);
}

static void factor_stack(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    if (call->status || tau.n == 0)
        return;
    mb_member_cost cost = {.elements = A.m * A.n};
#ifdef MAGMA_HAVE_CUDA
    if (!mb_zgeqr2_is_small(A.m, A.n))
        cost.scratch_bytes =
            mb_zblock_bytes(A.m + 32, mb_min(tau.n, mb_zgeqr2_stack_block(A.n)), A.n, false);
#endif
    mb_in_chunks(call, A.stack.count, cost, factor_chunk, &(mb_zreflectors){.A = A, .tau = tau});
}

/* The four arguments that every spelling starts with. */
static magma_int_t check(mb_zmatrix A, magma_queue_t queue)
{
    return MB_CHECK(A.m >= 0, A.n >= 0, MB_ARRAY(queue, A.data, A.m == 0 || A.n == 0),
                    mb_ld_holds(A.ld, A.m));
}

static magma_int_t factor_checked(mb_zmatrix A, magmaDoubleComplex *tau, magma_queue_t queue,
                                  magma_int_t status_of_rest)
{
    const int64_t k = mb_min(A.m, A.n);
    mb_call call = mb_call_begin(queue, check(A, queue));
    mb_note(&call, MB_CHECK_FROM(5, MB_ARRAY(queue, tau, k == 0)));
    mb_note(&call, status_of_rest);
    mb_zgeqrf(&call, A, mb_zvector_of(tau, k, 1), NULL);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgeqrf(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    return mb_report(__func__, factor_checked(mb_zmatrix_of(dA, m, n, ldda), dtau, queue,
                                              MB_CHECK_FROM(6, queue)));
}

magma_int_t magmablas_zgeqrf_batched_strided(magma_int_t m, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_ptr dtau,
                                             int64_t stridetau, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count);
    const mb_zvector tau = mb_zvector_strided(dtau, mb_min(m, n), 1, stridetau, count);
    const bool empty = tau.n == 0 || count == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(m >= 0, n >= 0, MB_STRIDED(queue, A, empty),
                                                 MB_STRIDED_VECTOR(queue, tau, tau.n, empty),
                                                 count >= 0, queue));
    factor_stack(&call, A, tau);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magma_zgeqrf_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                 magma_int_t ldda, magmaDoubleComplex **dtau, magma_int_t *dinfo,
                                 magma_int_t count, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_pointed(dA, m, n, ldda, count);
    const mb_zvector tau = mb_zvector_pointed(dtau, mb_min(m, n), 1, count);
    const bool empty = tau.n == 0 || count == 0;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(m >= 0, n >= 0, MB_POINTED(queue, A, empty), MB_MEMBERS(queue, tau, empty),
                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue));
    mb_note(&call, mb_wait_before(queue, call.status));
    factor_stack(&call, A, tau);
    if (count > 0)
        mb_clear(&call, dinfo, (size_t)count * sizeof *dinfo);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}

magma_int_t magma_zgeqr2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dtau, magma_zreal_t *dwork,
                             magma_queue_t queue, magma_int_t *info)
{
    (void)dwork;
    const magma_int_t status =
        factor_checked(mb_zmatrix_of(dA, m, n, ldda), dtau, queue, MB_CHECK_FROM(7, queue, info));
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_zgeqrf2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                              magma_int_t ldda, magmaDoubleComplex *tau, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const int64_t k = mb_min(m, n);
    magma_int_t status = check(A, NULL);
    if (!status)
        status = MB_CHECK_FROM(5, tau || k == 0, info);
    if (status || k == 0)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zgeqrf(call, A, mb_zstaged_vector(&driver, tau, k, MB_OUT), NULL);
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}
