/* The GPU's reduction: panels, and then a tail in shared memory.
 * @precisions normal z -> s d c */
#include "eigen/zhetrd.h"

#include "blas/zsyr2k.h"
#include "matvec/zmatvec.h"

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
    for (; panel.first < head && !call->status; panel.first += panel.pairs) {
        panel.pairs = (int)mb_min(plan->pairs, head - panel.first);
        reduce_panel(call, a, &panel, plan);
        update_rest(call, a, &panel);
    }
}

void mb_zhetrd_cuda(mb_call *call, const mb_zhetrd_args *a)
{
    MB_SCOPE(call);
    mb_zhetrd_plan plan = {0};
    mb_zhetrd_plan_cuda(call, a, &plan);
    if (plan.tail < a->n)
        reduce_by_panels(call, a, a->n - plan.tail, &plan);
    mb_zhetrd_tail_cuda(call, a, &plan);
}
