/* Blocked QR in up to three levels, so that most of the work is in large matrix products. LAPACK's
 * geqrf would bring in its larfg, which overflows before it has to.
 * @precisions normal z -> s d c */
#include "magmablas/zgeqrf.h"

#include "blas/zheadroom.h"
#include "check.h"
#include "magma/report.h"
#include "overlap.h"
#include "qr/zgeqr2.h"
#include "qr/zqr.h"

/* With few columns LAPACK sums by gemv, whose chains are short. The spectral routines keep up with
 * that. cuBLAS cuts longer sums into parts by itself. */
enum { PRECISE_COLUMNS = 256, PRECISE_ROWS = 8192 };

typedef struct {
    mb_zmatrix A;
    mb_zvector tau;
    mb_zmatrix B; /* gets Q^H too */
    const magma_zreal_t *negligible;
    mb_zgeqr2_plan plan;
    mb_zheadroom room; /* for the columns that no leaf has scaled before they change, if any */
    /* The reflectors of the outer block in full, from its first row and column on, and the Gram
     * matrix of the last panel. They have no data if one panel is all. */
    mb_zmatrix V, G;
    bool overlaps; /* an outer block is factored beside the last one's update, and V holds both */
} factorization;

/* Reflector j stands in V at row and column j modulo this. */
static int64_t kept_reflectors(const factorization *f)
{
    return mb_max((1 + f->overlaps) * f->plan.outer,
                  f->plan.has_small_updates ? 2 * f->plan.inner : 1);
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
}

static mb_zmatrix reflectors_at(const factorization *f, int64_t j, int64_t count)
{
    const int64_t place = j % kept_reflectors(f);
    return mb_zmatrix_block(f->V, place, place, f->A.m - j, count);
}

/* Its T is in scratch memory. */
static mb_zblock block_at(mb_call *call, const factorization *f, int64_t j, int64_t count,
                          bool has_gram)
{
    const mb_zvector tau = mb_zvector_part(f->tau, j, count);
    const mb_zblock block = {.V = reflectors_at(f, j, count),
                             .T = mb_zmatrix_scratch_stack(call, count, count, f->A.stack.count),
                             .precise = f->negligible && f->A.n <= PRECISE_COLUMNS &&
                                        f->A.m - j <= PRECISE_ROWS};
    if (has_gram)
        MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, MagmaForward, f->G, tau,
               block.T, true);
    else
        mb_zlarft_of_expanded(call, MagmaForward, block.V, tau, block.T, true);
    return block;
}

typedef struct {
    mb_zblock block;
    mb_zmatrix C; /* whose last rows the block meets */
} product;

static void apply(mb_call *call, const void *arguments)
{
    const product *p = arguments;
    if (p->C.n > 0)
        mb_zblock_apply(call, MagmaLeft, MagmaConjTrans, p->block,
                        mb_zmatrix_from(p->C, p->C.m - p->block.V.m, 0));
}

/* Applies `count` reflectors from column j on to the columns after them, up to `end`, and to B. */
static void update(mb_call *call, factorization *f, int64_t j, int64_t count, int64_t end,
                   bool has_gram, mb_zmatrix B)
{
    MB_SCOPE(call);
    const mb_zmatrix C = mb_zmatrix_block(f->A, j, j + count, f->A.m - j, end - j - count);
    const bool is_done =
        C.n == 0 ||
        (has_gram &&
         MB_TRY_CUDA(call, mb_zgeqrf_update_small_cuda, &f->plan, reflectors_at(f, j, count), f->G,
                     mb_zvector_part(f->tau, j, count), C, j + count < mb_min(f->A.m, f->A.n)));
    if (is_done && B.n == 0)
        return;
    const mb_zblock block = block_at(call, f, j, count, has_gram);
    if (!is_done)
        apply(call, &(product){block, C});
    apply(call, &(product){block, B});
}

/* Factors the columns from `first` up to `last`, `step` at a time, and updates those up to `end`,
 * and B. No block's T is formed for B alone. */
static void factor(mb_call *call, factorization *f, int64_t first, int64_t last, int64_t end,
                   int64_t step, mb_zmatrix B)
{
    for (int64_t j = first; j < last; j += step) {
        const int64_t count = mb_min(step, last - j), width = panel_width(f, j);
        const bool is_panel = count <= width, updates = is_panel || j + count < end;
        if (is_panel)
            factor_panel(call, f, j, count);
        else
            factor(call, f, j, j + count, j + count, count > f->plan.inner ? f->plan.inner : width,
                   updates ? (mb_zmatrix){0} : B);
        if (updates)
            update(call, f, j, count, end, is_panel, B);
    }
}

/* Returns the columns that it has factored. */
static int64_t factor_overlapped(mb_call *call, factorization *f, mb_zmatrix B)
{
    const int64_t width = f->plan.outer, k = mb_min(f->A.m, f->A.n);
    const mb_zmatrix A = f->A, none = {0};
    int64_t j = width;
    factor(call, f, 0, width, width, f->plan.inner, none);
    for (; k - j >= width && mb_can_overlap(call, k - j); j += width) {
        MB_SCOPE(call);
        const mb_zblock block = block_at(call, f, j - width, width, false);
        const int64_t end = j + width,
                      beside = mb_min(
                          A.n - end, mb_overlap_columns(call, (A.m - j) * (int64_t)sizeof *A.data));
        apply(call, &(product){block, mb_zmatrix_columns(A, j, width)});
        mb_overlap_begin(call, 0, apply, &(product){block, mb_zmatrix_columns(A, end, beside)});
        factor(call, f, j, end, end, f->plan.inner, none);
        apply(call, &(product){block, mb_zmatrix_from(A, 0, end + beside)});
        apply(call, &(product){block, B});
        mb_overlap_end(call);
    }
    update(call, f, j - width, width, A.n, false, B);
    return j;
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    factorization f = *(const factorization *)arguments;
    const mb_zmatrix A = f.A = mb_zmatrix_chunk(f.A, chunk);
    const mb_zvector tau = f.tau = mb_zvector_chunk(f.tau, chunk);
    const int64_t k = mb_min(A.m, A.n);
    MB_WITH(call, packs_doubles, !f.negligible);
    f.plan.may_take_gram = !f.negligible && mb_is_single(A.stack) && mb_is_single(tau.stack);
    MB_PLAN(call, mb_zgeqr2_plan_cuda, mb_zgeqr2_plan_host, A, &f.plan);
    if (call->status)
        return;
    if (f.negligible && A.n <= f.plan.precise_whole)
        f.plan.is_whole = true;
    const int64_t first_width = f.plan.is_whole ? A.n : mb_min(k, panel_width(&f, 0)),
                  scaled = f.plan.scales_panel ? first_width : 0;
    if (A.n > scaled && !f.negligible)
        f.room = mb_zheadroom_of(call, mb_zmatrix_from(A, 0, scaled), false);
    const mb_zmatrix B = mb_zmatrix_chunk(f.B, chunk);
    f.overlaps =
        f.plan.gram && f.plan.outer > f.plan.inner && mb_can_overlap(call, k - 2 * f.plan.outer);
    if (A.n > first_width || (B.n > 0 && !f.plan.is_whole)) {
        const int64_t members = A.stack.count;
        f.V = mb_zmatrix_scratch_stack(call, A.m, mb_min(k, kept_reflectors(&f)), members);
        f.G = mb_zmatrix_scratch_stack(call, f.plan.inner, f.plan.inner, members);
        if (f.plan.has_small_updates)
            f.plan.W = mb_zmatrix_scratch(call, f.plan.inner, mb_min(A.n, MB_QR_SMALL_SIDE));
    }
    if (!f.plan.scales_panel)
        mb_zheadroom_make(call, &f.room, false);
    if (f.plan.is_whole) {
        MB_RUN(call, mb_zgeqr2_cuda, mb_zgeqr2_host, &(mb_zgeqr2_args){.A = A, .tau = tau},
               &f.plan);
        mb_zunmqr(
            call, MagmaLeft, MagmaConjTrans,
            (mb_zreflectors){.direct = MagmaForward, .A = mb_zmatrix_columns(A, 0, k), .tau = tau},
            B);
    } else {
        factor(call, &f, f.overlaps ? factor_overlapped(call, &f, B) : 0, k, A.n, f.plan.outer, B);
    }
    mb_zheadroom_undo(call, &f.room, scaled + 1);
}

static void run(mb_call *call, const factorization *f)
{
    const mb_zmatrix A = f->A;
    const mb_member_cost cost = {.elements = A.m * A.n,
                                 .in_one_launch = mb_max(A.m, A.n) <= 32 && f->B.n == 0};
    if (A.m > 0 && A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk, f);
}

void mb_zgeqrf(mb_call *call, mb_zmatrix A, mb_zvector tau, const magma_zreal_t *negligible)
{
    run(call, &(factorization){.A = A, .tau = tau, .negligible = negligible});
}

void mb_zgeqrf_and_apply(mb_call *call, mb_zmatrix A, mb_zvector tau, mb_zmatrix B)
{
    run(call, &(factorization){.A = A, .tau = tau, .B = B});
}

static magma_int_t factor_checked(mb_zmatrix A, magmaDoubleComplex *tau, magma_queue_t queue,
                                  magma_int_t status_of_rest)
{
    const int64_t k = mb_min(A.m, A.n);
    mb_call call = mb_call_begin(queue, MB_CHECK(A.m >= 0, A.n >= 0, MB_MATRIX(queue, A, k == 0),
                                                 MB_ARRAY(queue, tau, k == 0)));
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

magma_int_t magma_zgeqr2_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dtau, magma_zreal_t *dwork,
                             magma_queue_t queue, magma_int_t *info)
{
    (void)dwork;
    const magma_int_t status =
        factor_checked(mb_zmatrix_of(dA, m, n, ldda), dtau, queue, MB_CHECK_FROM(7, queue, info));
    return mb_report_info(__func__, status, info);
}
