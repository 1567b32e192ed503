/* The driver's verdicts on routines that misbehave. */
#include <stdlib.h>

#include "driver/check.h"
#include "driver/options.h"
#include "driver/timing.h"

enum { X, COUNT };

/* The routine sets two of x's four elements to 1, and says that `count` of them are results. */
static struct {
    magma_int_t count, status;
    float rest, drift; /* each call adds the drift to the rest */
    int overrun;
} routine;

static void prepare(test_case *c)
{
    add_vector(c, "x", (element_type)ELEMENT_TYPE(float), 4, 1, WRITTEN);
    add_vector(c, "found", integer_type, 1, 1, WRITTEN);
    c->operands[X].counter = COUNT;
}

static magma_int_t call(const test_case *c)
{
    float x[5];
    routine.rest += routine.drift;
    for (int i = 0; i < 5; i++)
        x[i] = i < 2 ? 1 : routine.rest;
    magma_ssetvector(4 + routine.overrun, x, 1, c->operands[X].ptr, 1, c->queue);
    magma_setvector(1, sizeof routine.count, &routine.count, 1, c->operands[COUNT].ptr, 1,
                    c->queue);
    return routine.status;
}

static double error(const test_case *c)
{
    return after(&c->operands[X], 0, 1) != 1 || after(&c->operands[COUNT], 0, 0) != routine.count;
}

static const tester described = {.name = "ones",
                                 .versions = {{"ones", "x found"}},
                                 .default_version = 1,
                                 .prepare = prepare,
                                 .call = call,
                                 .error = error};

static bool has_fault(test_case *c, const char *part)
{
    const verdict v = case_check(&described, c, 1);
    return v.fault && strstr(v.fault, part);
}

static void test_results(test_case *c)
{
    routine.count = 2;
    routine.drift = 1;
    EXPECT(!case_check(&described, c, 1).fault);
    routine.count = 3;
    EXPECT(has_fault(c, "other bits"));
    routine.drift = 0;
    routine.overrun = 1;
    EXPECT(has_fault(c, "outside"));
    routine.overrun = 0;
}

/* Only a device that is really short of memory excuses a routine that says so. */
static void test_lack_of_memory(test_case *c)
{
    const double more_than_exists = 0x1p60;
    routine.status = MAGMA_ERR_DEVICE_ALLOC;
    if (case_check(&described, c, 1).fault == no_room)
        report_skip("a false report of no memory", no_room);
    else
        EXPECT(has_fault(c, magma_strerror(routine.status)));
    EXPECT(isnan(time_routine(&described, c).warm));
    c->scratch_bound = more_than_exists;
    EXPECT(case_check(&described, c, 1).fault == no_room);
    routine.status = MAGMA_ERR_UNKNOWN;
    EXPECT(has_fault(c, magma_strerror(routine.status)));
}

int main(void)
{
    options o = parse_options(&described, 1, (char *[]){"test_driver", NULL});
    test_case *c = &o.settings;
    c->queue = report_start(0);
    if (case_open_or_skip(&described, c, (shape){.m = 4, .n = 4, .k = 4}, "the driver")) {
        test_results(c);
        test_lack_of_memory(c);
    }
    case_free(c);
    free(o.sizes.shapes);
    return report_finish(c->queue);
}
