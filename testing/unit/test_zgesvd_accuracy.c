/* Prints residual and orthogonality beside those of LAPACK's gesdd on the same matrices, and
 * demands that ours are at most three times as large. A GPU takes each of its ways to the SVD. An
 * argument sets the order.
 * @precisions normal z -> s d c */
#include <stdio.h>
#include <stdlib.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/names.h"
#include "driver/options.h"
#include "svd/zgebrd.h"
#include "tuning.h"
#include "unit/accuracy.h"
#include "zgesvd_case.h"

static void prepare(test_case *c)
{
    const int64_t k = mb_min(c->m, c->n);
    gesvd_prepare(c, element, k, k, k);
    add_lapack_workspace(c);
}

static const tester solver = {.name = "zgesvd",
                              SVD_DESCRIPTION,
                              .dimensions = 2,
                              .has_jobz = true,
                              .versions = {{"magmablas_zgesvd", ""}},
                              .prepare = prepare,
                              .matrices = SVD_MATRICES};

/* In units of rounding, or NaN if the solver has failed. Frees the case. */
static pair_errors measure(test_case *c)
{
    case_fetch(c);
    pair_errors errors = {NAN, NAN};
    if (after(&c->operands[SVD_INFO], 0, 0) == 0)
        errors = singular_pair_errors(c, mb_min(c->m, c->n) <= EVERY_COLUMN_ORDER);
    case_free(c);
    return in_units(errors, element);
}

static void compare(test_case ours, magma_queue_t host, shape size, const char *method)
{
    test_case theirs = ours;
    theirs.queue = host;
    theirs.timed = true;
    if (!case_open_or_skip(&solver, &ours, size, "accuracy"))
        return;
    REQUIRE(call_gesvd(&ours) == MAGMA_SUCCESS && case_open(&solver, &theirs, size));
    gesdd(&theirs, 'S');
    const pair_errors our = measure(&ours), their = measure(&theirs);
    report_beside_lapack("zgesvd", method, fill_name(ours.fill), our, their);
}

static void compare_all(test_case c, magma_queue_t host, int64_t m, int64_t n, const char *method)
{
    for (const char *rest = "random ones signs projector " SVD_MATRICES;
         next_matrix(&rest, &c.fill);)
        if (c.fill != FILL_NAN)
            compare(c, host, (shape){.m = m, .n = n, .k = n}, method);
}

int main(int argc, char **argv)
{
    const int64_t n = order_from(argc, argv, 8);
    options o = parse_options(&solver, 1, argv);
    free(o.sizes.shapes);
    test_case c = o.settings;
    c.queue = report_start(0);
    magma_queue_t host = NULL;
    REQUIRE(magma_queue_create_host(&host) == MAGMA_SUCCESS);
    printf("%% n = %lld. The worst pair's residual over |A|, and orthogonality, in units of %.2g\n",
           (long long)n, unit_roundoff(element));
    printf("%% | routine | method | matrix | residual | LAPACK's | orthogonality | LAPACK's |\n");
    compare_all(c, host, n, n, "square");
    compare_all(c, host, 16 * n, n / 4, "tall");
    /* Its reflectors are nearly alike, and few enough for the host to take one at a time. */
    c.fill = FILL_PROJECTOR;
    if (!on_gpu(c.queue))
        compare(c, host, (shape){.m = 960, .n = 15, .k = 15}, "thin");
    if (on_gpu(c.queue)) {
        compare_all(c, host, MB_SVD_JACOBI_ORDER, MB_SVD_JACOBI_ORDER, "Jacobi");
        mb_knob_set(MB_STAGES, 2);
        compare_all(c, host, n, n, "two stages");
    }
    /* LAPACK is at its best here, while the chase's many reflectors each add an error. */
    for (int is_fast = 0; is_fast <= 1 && on_gpu(c.queue) && !is_emulated(); is_fast++) {
        mb_knob_set(MB_FAST_FP64_RATIO, is_fast ? -1 : 0);
        c.fill = FILL_CLUSTERED;
        compare(c, host, (shape){.m = 500, .n = 500, .k = 500}, "two stages, order 500");
    }
    if (on_gpu(c.queue) && !element.is_double) {
        mb_knob_set(MB_FAST_FP64_RATIO, 0);
        compare_all(c, host, n, n, "two stages, slow FP64");
        mb_knob_set(MB_STAGES, 0);
        compare_all(c, host, 16 * n, n / 4, "tall, slow FP64");
        mb_knob_set(MB_FAST_FP64_RATIO, -1);
    }
    mb_knob_set(MB_STAGES, 0);
    if (on_gpu(c.queue) && !element.is_double) {
        compare_all(c, host, n / 4, 16 * n, "wide");
        compare_all(c, host, 3 * n / 2 + 16, n, "nearly square");
    }
    mb_knob_set(MB_SVD_IN_DOUBLE_N, INT32_MAX);
    compare_all(c, host, n / 4, 16 * n, "wide, by rows");
    c.align = 1;
    c.pad = 0;
    mb_knob_set(MB_SVD_PARTS, 2);
    mb_knob_set(MB_SVD_PART_ROWS, (int)(3 * n));
    compare_all(c, host, n / 4, 16 * n, "wide, in parts");
    magma_queue_destroy(host);
    return report_finish(c.queue);
}
