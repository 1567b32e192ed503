/* Times each step of the SVD in two stages, and checks that it keeps the Frobenius norm. It takes
 * the options -n and --tune of testing_zgesvd.
 * @precisions normal z -> s d c
 * @family svd */
#include <stdio.h>
#include <stdlib.h>

#include "blas/zblas.h"
#include "driver/harness.h"
#include "driver/options.h"
#include "qr/zqr.h"
#include "spectral/zchase.h"
#include "svd/zgebrd.h"
#include "unit/zvalues.h"

#ifdef MAGMA_HAVE_CUDA

enum { TO_BAND, CHASE, CONQUER, APPLY_CHASED, APPLY_PANELS, STEPS };
static const char *const names[STEPS] = {"to band", "chase", "divide and conquer",
                                         "the chase's reflectors", "the panels' reflectors"};

typedef struct {
    mb_zgebrd_args a;
    mb_dconquer_args B;
    mb_zmatrix U, V;
    mb_zelement *left, *right;
} problem;

/* Of the elements from `below` under the diagonal to `above` over it. */
static double squares(magma_queue_t queue, mb_zmatrix A, int64_t below, int64_t above)
{
    magmaDoubleComplex *column = random_matrix((int)A.m, 1);
    long double sum = 0;
    for (int64_t j = 0; j < A.n; j++) {
        magma_zgetvector((magma_int_t)A.m, A.data + j * A.ld, 1, column, 1, queue);
        for (int64_t i = mb_max(0, j - above); i < mb_min(A.m, j + below + 1); i++)
            sum += pow(MAGMA_Z_ABS(column[i]), 2);
    }
    free(column);
    return (double)sum;
}

static double real_squares(magma_queue_t queue, mb_dvector x, int64_t n)
{
    magma_zreal_t *values = calloc((size_t)x.n, sizeof *values);
    REQUIRE(values);
    magma_getvector((magma_int_t)n, sizeof(magma_zreal_t), x.data, 1, values, 1, queue);
    long double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += pow(values[i], 2);
    free(values);
    return (double)sum;
}

static void run_step(mb_call *call, int step, const problem *p)
{
    if (step == TO_BAND) {
        mb_zgebrd_to_band(call, &p->a);
    } else if (step == CHASE) {
        mb_zgebrd_chase(call, &p->a, p->left, p->right);
    } else if (step == CONQUER) {
        mb_zvectors_find(call, p->B, p->V, p->U);
    } else if (step == APPLY_CHASED) {
        mb_zchase_apply(call, p->left, p->U);
        mb_zchase_apply(call, p->right, p->V);
    } else {
        mb_zgebrd_apply_p(call, &p->a, MB_BAND, p->V);
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans,
                  (mb_zreflectors){
                      .direct = MagmaForward, .A = p->a.A, .tau = p->a.tauq, .precise = true},
                  p->U);
    }
}

/* The square of what a step leaves, over that of what it should. */
static double norm_ratio(magma_queue_t queue, int step, const problem *p, double of_a)
{
    const int64_t n = p->U.n;
    if (step == TO_BAND)
        return squares(queue, p->a.A, 0, MB_BAND) / of_a;
    if (step == CHASE)
        return (real_squares(queue, p->a.d, n) + real_squares(queue, p->a.e, n - 1)) / of_a;
    if (step == CONQUER)
        return real_squares(queue, p->B.w, n) / of_a;
    return (squares(queue, p->U, n, n) + squares(queue, p->V, n, n)) / (2 * (double)n);
}

static problem problem_of(mb_call *call, int m, int n)
{
    problem p = {.a = {.A = mb_zmatrix_scratch(call, m, n)}};
    p.a.negligible = mb_scratch_zeroed(call, 1, sizeof *p.a.negligible);
    p.a.tauq = mb_zvector_scratch(call, n);
    p.a.taup = mb_zvector_scratch(call, n);
    p.B = (mb_dconquer_args){.kind = MB_SECULAR_SQUARES, .w = mb_dvector_scratch(call, n)};
    p.B.info = mb_scratch(call, 1, sizeof *p.B.info);
    p.a.d = p.B.d = mb_dvector_scratch(call, n);
    p.a.e = p.B.e = mb_dvector_scratch(call, n);
    p.U = mb_zvectors_scratch(call, n, n, 1, false);
    p.V = mb_zvectors_scratch(call, n, n, 1, false);
    p.left = mb_scratch(call, mb_zchase_elements(n), sizeof(mb_zelement));
    p.right = mb_scratch(call, mb_zchase_elements(n), sizeof(mb_zelement));
    REQUIRE(!call->status);
    magmaDoubleComplex *A = random_matrix(m, n);
    magma_zsetmatrix(m, n, A, m, (void *)p.a.A.data, (magma_int_t)p.a.A.ld, call->queue);
    free(A);
    return p;
}

static void run(magma_queue_t queue, int n, const char *tuning)
{
    const harness *timer = harness_of(queue);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    const problem p = problem_of(&call, n, n);
    const double of_a = squares(queue, p.a.A, n, n);
    printf("%% | zgebrd | %5d |", n);
    for (int step = 0; step < STEPS; step++) {
        timer->start_timer(queue);
        run_step(&call, step, &p);
        printf(" %8.2f |", 1e3 * timer->stop_timer(queue));
        const double error = fabs(norm_ratio(queue, step, &p, of_a) - 1) / DBL_EPSILON;
        report(error <= 8 + 4 * sqrt(n), "n = %d, %s: an error of %g", n, names[step], error);
    }
    printf(" %s\n", tuning);
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS);
}

/* The SVD gives so many rows only to a matrix that is too large for the emulator. */
static void test_one_stage(magma_queue_t queue)
{
    enum { M = 515, N = 70 };
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    const problem p = problem_of(&call, M, N);
    const double of_a = squares(queue, p.a.A, M, N);
    mb_zgebrd_cuda(&call, &p.a);
    EXPECT(fabs(norm_ratio(queue, CHASE, &p, of_a) - 1) <= 30 * DBL_EPSILON);
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS);
}

static void run_all(const options *o, bool by_default)
{
    printf("%% | routine | n | ms:");
    for (int step = 0; step < STEPS; step++)
        printf(" %s |", names[step]);
    printf("\n");
    shape_list own = suite_shapes(is_emulated() ? "70" : "70 700");
    const shape_list *sizes = by_default ? &own : &o->sizes;
    for (size_t i = 0; i < sizes->count; i++)
        for (int t = 0; t < tuning_count(&o->tunings); t++)
            run(o->settings.queue, (int)mb_max(2, sizes->shapes[i].m),
                tuning_apply(&o->tunings, t));
    free(own.shapes);
    if (by_default)
        test_one_stage(o->settings.queue);
}
#endif

int main(int argc, char **argv)
{
    static const tester stages = {.name = "zgebrd_stages",
                                  .type = ELEMENT_TYPE(magmaDoubleComplex),
                                  .dimensions = 1,
                                  .versions = {{"mb_zgebrd_two_stages_cuda", ""}},
                                  .default_version = 1};
    options o = parse_options(&stages, argc, argv);
    o.settings.queue = report_start((magma_device_t)o.device);
    if (report_needs_gpu("two stages")) {
#ifdef MAGMA_HAVE_CUDA
        run_all(&o, argc == 1);
#endif
    }
    free(o.sizes.shapes);
    return report_finish(o.settings.queue);
}
