/* What the eigensolver chooses on each card that MAGMA_CARD can name, and that it is right there.
 * @precisions normal z -> s d c */
#include <stdlib.h>

#include "driver/check.h"
#include "driver/options.h"
#include "eigen/zheevd.h"
#include "tuning.h"
#include "zheevd_case.h"

static const tester solver = {HEEVD_DESCRIPTION};

#ifdef MAGMA_HAVE_CUDA
#include "cuda/cards.h"

static const mb_device h100 = {.arch = 900,
                               .code_arch = 900,
                               .multiprocessors = 132,
                               .fp64_ratio = 2,
                               .shared_bytes = 227 << 10};

static bool gives(const char *card, int arch, int code_arch, int multiprocessors, int kb, int ratio)
{
    mb_device d = h100;
    const bool is_accepted = !mb_cuda_imitate(card, &d);
    return is_accepted == (arch > 0) && d.arch == (arch ? arch : h100.arch) &&
           d.code_arch == code_arch && d.multiprocessors == multiprocessors &&
           d.shared_bytes == kb << 10 && d.fp64_ratio == ratio;
}

static void test_values(void)
{
    EXPECT(gives("T4", 750, 750, 40, 64, 32));
    EXPECT(gives("b200", 1000, 900, 132, 227, 2));
    EXPECT(gives("86, 28, 99, 64\r", 860, 860, 28, 99, 64));
    const char *const bad[] = {"t5",         "t4,",        "90",          "90,132,227",
                               "70,80,96,2", "90,0,227,2", "90,132,48,2", "90,132,227,2,1"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        report(gives(bad[i], 0, 900, 132, 227, 2), "MAGMA_CARD=%s must change nothing", bad[i]);
    /* Later cards lack some of sm_90's instructions. */
    mb_device later = {.arch = 1200, .code_arch = 1200};
    EXPECT(!mb_cuda_imitate("h20", &later) && later.code_arch == 1200);
}

static void test_choices(magma_queue_t queue, const char *card, bool is_fast)
{
    static magmaDoubleComplex A;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    call.is_planning = true;
    const mb_zheevd_args small = {.A = mb_zmatrix_of(&A, 6, 6, 6), .range = {.count = 6}};
    report(mb_has_fast_fp64(&call) == is_fast, "%s: the speed of FP64", card);
    report(mb_zheevd_jacobi_cuda(&call, &small) == is_fast, "%s: Jacobi's method", card);
    report(mb_zstages_are_wanted(&call, 3000, 3000) == (is_fast || !element.is_double) &&
               !mb_zstages_are_wanted(&call, 100, 100),
           "%s: two stages", card);
    mb_call_end(&call);
}

static void test_results(test_case settings, const char *card)
{
    shape_list sizes = suite_shapes(is_emulated() ? "6@2 35 70" : "6@2 24@10 100@20 300 1100 3000");
    for (size_t i = 0; i < sizes.count; i++) {
        test_case c = settings;
        c.uplo = i % 2 ? MagmaUpper : MagmaLower;
        mb_knob_set(MB_STAGES, is_emulated() && i == 2 ? 2 : -1);
        c.version = sizes.shapes[i].count ? 2 : 1;
        if (case_open_or_skip(&solver, &c, sizes.shapes[i], card)) {
            case_report(&solver, &c, card, case_check(&solver, &c, 30));
            case_free(&c);
        }
    }
    mb_knob_set(MB_STAGES, -1);
    free(sizes.shapes);
}

static void test_cards(test_case settings)
{
    const char *const cards[] = {"a100", "b200", "t4", "rtx3090", "l4", "l40s", "h20", "rtx5090"};
    mb_device *const device = (mb_device *)mb_cuda_device(0), real = *device;
    if (real.shared_bytes < h100.shared_bytes) {
        report_skip("other cards' choices", "this card has less shared memory than they have");
        return;
    }
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        REQUIRE(!mb_cuda_imitate(cards[i], device));
        magma_queue_create(0, &settings.queue);
        REQUIRE(settings.queue);
        test_choices(settings.queue, cards[i], i < 2);
        test_results(settings, cards[i]);
        magma_queue_destroy(settings.queue);
        *device = real;
    }
}
#endif

int main(int argc, char **argv)
{
    (void)argc;
    options o = parse_options(&solver, 1, argv);
    free(o.sizes.shapes);
    o.settings.queue = report_start(0);
#ifdef MAGMA_HAVE_CUDA
    test_values();
    if (on_gpu(o.settings.queue))
        test_cards(o.settings);
#endif
    report_needs_gpu("other cards' choices");
    return report_finish(o.settings.queue);
}
