/* Prints residual and orthogonality beside those of LAPACK's heevd on the same matrices, and
 * demands that ours are at most three times as large. The triangles take turns, and a GPU
 * takes one stage, two, a stack, and Jacobi's method. In s and c it also takes the ways for slow
 * FP64. An argument sets the order.
 * @precisions normal z -> s d c */
#include <stdio.h>
#include <stdlib.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/names.h"
#include "driver/options.h"
#include "eigen/zheevd.h"
#include "tuning.h"
#include "unit/accuracy.h"
#include "zheevd_case.h"

static const tester solver = {HEEVD_DESCRIPTION, .matrices = EIGEN_MATRICES};

/* In units of rounding, or NaN if the solver has failed. Frees the case. */
static pair_errors measure(test_case *c)
{
    case_fetch(c);
    const eigenpairs p = eigen_results(c);
    pair_errors errors = {NAN, NAN};
    if (after(&c->operands[EIGEN_INFO], 0, 0) == 0)
        errors = eigenpair_errors(p, largest_value(p), c->n <= EVERY_COLUMN_ORDER);
    case_free(c);
    return in_units(errors, element);
}

static void compare(test_case ours, magma_queue_t host, shape size, const char *method)
{
    test_case theirs = ours;
    theirs.queue = host;
    theirs.version = 1;
    theirs.timed = true;
    if (!case_open_or_skip(&solver, &ours, size, "accuracy"))
        return;
    REQUIRE(call_heevd(&ours) == MAGMA_SUCCESS && case_open(&solver, &theirs, size));
    openblas(&theirs);
    const pair_errors our = measure(&ours), their = measure(&theirs);
    report_beside_lapack("zheevd", method, fill_name(ours.fill), our, their);
}

/* With many equal elements, long sums and the chase lose little more than short ones. The bound
 * is in units of rounding. */
static void test_equal_elements(test_case c, int64_t n, double bound)
{
    c.fill = FILL_PROJECTOR;
    if (!case_open_or_skip(&solver, &c, (shape){.m = n, .n = n, .k = n}, "equal elements"))
        return;
    REQUIRE(call_heevd(&c) == MAGMA_SUCCESS);
    const pair_errors errors = measure(&c);
    printf("%% I - ones / %lld has the errors %.1f and %.1f\n", (long long)n, errors.residual,
           errors.orthogonality);
    EXPECT(errors.residual <= bound && errors.orthogonality <= 2 * bound);
}

int main(int argc, char **argv)
{
    const int64_t n = order_from(argc, argv, 1);
    options o = parse_options(&solver, 1, argv);
    free(o.sizes.shapes);
    test_case c = o.settings;
    c.queue = report_start(0);
    magma_queue_t host = NULL;
    REQUIRE(magma_queue_create_host(&host) == MAGMA_SUCCESS);
    printf("%% n = %lld. The worst column's |A z - w z| / |A| and |Z^H z - e|, in units of %.2g\n",
           (long long)n, unit_roundoff(element));
    printf("%% | routine | method | matrix | residual | LAPACK's | orthogonality | LAPACK's |\n");
    const char *const methods[] = {
        "one stage", "two stages", "stack", "Jacobi", "two stages, slow FP64", "stack, slow FP64"};
    mb_knob_set(MB_JACOBI_COUNT, 999);
    for (int method = 0; method < (!on_gpu(c.queue) ? 1 : element.is_double ? 4 : 6); method++) {
        const int64_t order = method == 3 ? mb_min(n, MB_JACOBI_ORDER) : n;
        mb_knob_set(MB_STAGES, method == 3 ? 0 : method % 3 == 1 ? 2 : 1);
        mb_knob_set(MB_FAST_FP64_RATIO, method > 3 ? 0 : INT32_MAX);
        c.version = method % 3 == 2 ? 2 : 1;
        for (const char *rest = "random ones signs projector " EIGEN_MATRICES;
             next_matrix(&rest, &c.fill);)
            if (c.fill != FILL_NAN) {
                compare(c, host, (shape){.m = order, .n = order, .k = order}, methods[method]);
                c.uplo = c.uplo == MagmaLower ? MagmaUpper : MagmaLower;
            }
    }
    /* Its panels are rounding noise of equal elements, which takes several of them to show. The
     * second call factors them as those of a very large matrix. */
    if (on_gpu(c.queue) && argc == 1) {
        const shape several_panels = {.m = 130, .n = 130, .k = 130};
        mb_knob_set(MB_STAGES, 2);
        c.version = 1;
        c.fill = FILL_PROJECTOR;
        for (int is_fast = element.is_double; is_fast <= 1; is_fast++) {
            mb_knob_set(MB_FAST_FP64_RATIO, is_fast ? INT32_MAX : 0);
            compare(c, host, several_panels, methods[is_fast ? 1 : 4]);
            test_equal_elements(c, is_emulated() ? 260 : 5000, is_emulated() ? 20 : 50);
        }
        mb_knob_set(MB_QR_GRAM_ROWS, INT32_MAX);
        mb_knob_set(MB_PANEL_WIDE_BLOCKS, 0);
        compare(c, host, several_panels, "two stages, narrow panels");
    }
    magma_queue_destroy(host);
    return report_finish(c.queue);
}
