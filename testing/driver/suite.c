/* The groups that differ only in sizes, layouts and values. */
#include "driver/suite.h"

#include <stdio.h>
#include <stdlib.h>

#include "driver/groups.h"
#include "driver/suite_alignment.h"
#include "driver/suite_arguments.h"
#include "driver/suite_concurrency.h"
#include "driver/suite_planted.h"
#include "driver/suite_stacks.h"

static void run_case(const tester *t, const options *o, const char *group, test_case c, shape size)
{
    if (!case_open_or_skip(t, &c, size, group))
        return;
    case_report(t, &c, group, case_check(t, &c, o->tolerance));
    case_free(&c);
}

/* Every combination at every size. Frees the list. */
static void run_all(const tester *t, const options *o, const char *group, test_case c,
                    shape_list list)
{
    for (size_t i = 0; i < list.count; i++)
        for (int index = 0; suite_combination(t, &c, index); index++, c.seed++)
            run_case(t, o, group, c, list.shapes[i]);
    free(list.shapes);
}

/* An odd leading dimension, a pointer off by one element, and strides of both signs. */
static test_case awkward(test_case c)
{
    c.align = 2;
    c.pad = c.offset = 1;
    c.incx = -2;
    c.incy = 3;
    return c;
}

static tuning_grid forcing_tunings(const tester *t, const options *o)
{
    tuning_grid grid = {0};
    if (t->tunings && on_gpu(o->settings.queue))
        REQUIRE(tuning_parse(&grid, t->tunings));
    return grid;
}

static void edges(const tester *t, const options *o)
{
    const tuning_grid grid = forcing_tunings(t, o);
    test_case shifted = o->settings;
    shifted.offset = 3;
    shifted.incy = -1;
    for (int i = 0; i < tuning_count(&grid); i++) {
        tuning_apply(&grid, i);
        run_all(t, o, "edges", i % 2 ? shifted : o->settings, suite_shapes(t->edges));
        run_all(t, o, "edges", awkward(o->settings), suite_shapes(t->edges));
    }
    tuning_apply(&o->tunings, 0);
}

static void thresholds(const tester *t, const options *o)
{
    shape_list list = {0};
    if (t->thresholds && report_needs_gpu("the sizes at which the kernel changes"))
        t->thresholds(&list, o->settings.queue->device);
    run_all(t, o, "thresholds", o->settings, list);
}

static void allocation_ends(const tester *t, const options *o)
{
    test_case c = o->settings;
    c.tight = true;
    c.align = 1;
    run_all(t, o, "ends", c, suite_shapes("0:67:1"));
    run_all(t, o, "ends", c, suite_paths(t));
}

static void scalars(const tester *t, const options *o)
{
    if (!version_takes(&t->versions[0], "alpha"))
        return;
    const wide values[] = {0, 1, WIDE(-0.5, 2)};
    shape_list list = suite_paths(t);
    for (int i = 0; i < 9; i++)
        for (size_t s = 0; s < list.count; s++) {
            test_case c = i % 2 ? awkward(o->settings) : o->settings;
            c.alpha = values[i / 3];
            c.beta = values[i % 3];
            suite_combination(t, &c, i + (int)s);
            run_case(t, o, "scalars", c, list.shapes[s]);
        }
    free(list.shapes);
}

static void versions(const tester *t, const options *o)
{
    test_case c = awkward(o->settings);
    for (c.version = 1; t->versions[c.version - 1].name; c.version++)
        run_all(t, o, "versions", c, suite_paths(t));
}

static void all_ones(const tester *t, const options *o)
{
    test_case c = o->settings;
    c.fill = FILL_ONES;
    c.alpha = c.beta = 1;
    c.align = 1;
    options exact = *o;
    exact.tolerance = 0;
    run_all(t, &exact, "ones", c, suite_shapes(t->all_ones));
}

static void matrices(const tester *t, const options *o)
{
    test_case c = o->settings;
    for (const char *rest = t->matrices; next_matrix(&rest, &c.fill);)
        run_all(t, o, "matrices", c, suite_paths(t));
}

/* Whatever --matrix offers, on the smallest path. */
static void kinds(const tester *t, const options *o)
{
    shape_list list = short_paths(t);
    test_case c = o->settings;
    for (c.fill = 0; c.fill < FILL_KINDS; c.fill++) {
        suite_combination(t, &c, (int)c.fill);
        if (takes_matrix(t, c.fill))
            run_case(t, o, "kinds", c, list.shapes[0]);
    }
    free(list.shapes);
}

static void hard_cases(const tester *t, const options *o)
{
    test_case c = o->settings;
    if (t->hard_cases)
        t->hard_cases(t, c, o->tolerance);
    if (t->hard_cases && (c.version = first_stack_version(t)))
        t->hard_cases(t, c, o->tolerance);
}

/* Small and large sizes are about equally likely. */
static int64_t draw_size(uint64_t *state, int64_t limit)
{
    return 1 + draw(state, mb_max(1, limit >> draw(state, 6)));
}

static void run_random(const tester *t, const options *o, const char *group, uint64_t state,
                       int count)
{
    const tuning_grid grid = forcing_tunings(t, o);
    const int64_t limit = t->random_limit / (is_emulated() ? 3 : 1);
    for (int i = 0; i < count; i++) {
        test_case c = draw_layout(t, o->settings, &state);
        c.alpha = uniform(scramble(++state), true);
        c.alpha += I * uniform(scramble(++state), true);
        c.beta = draw(&state, 3) ? c.alpha * c.alpha - 1 : 0;
        shape size = {0};
        size.m = draw_size(&state, limit);
        size.n = draw_size(&state, limit);
        size.k = draw_size(&state, limit);
        tuning_apply(&grid, (int)draw(&state, 720720));
        run_case(t, o, group, c, size);
    }
    tuning_apply(&o->tunings, 0);
}

static void random_cases(const tester *t, const options *o)
{
    run_random(t, o, "random", 2026, 100);
}

static void run_chosen(const tester *t, const options *o, tuning_grid grid)
{
    shape_list list = suite_shapes(t->brief);
    for (int i = 0; i < (int)list.count; i++) {
        test_case c = i % 2 ? awkward(o->settings) : o->settings;
        suite_combination(t, &c, i);
        c.version = 1 + i % version_count(t);
        tuning_apply(&grid, i);
        run_case(t, o, "brief", c, list.shapes[i]);
    }
    free(list.shapes);
    tuning_apply(&o->tunings, 0);
}

/* Each forcing tuning on the smaller of two drawn edges. */
static void run_each_tuning(const tester *t, const options *o)
{
    const tuning_grid grid = forcing_tunings(t, o);
    shape_list list = suite_shapes(t->edges);
    uint64_t state = 1 << 24;
    for (int i = 0; t->tunings && list.count && i < tuning_count(&grid); i++) {
        const test_case c = draw_layout(t, o->settings, &state);
        tuning_apply(&grid, i);
        const shape a = list.shapes[draw(&state, (int64_t)list.count)],
                    b = list.shapes[draw(&state, (int64_t)list.count)];
        run_case(t, o, "brief", c, a.m * a.n < b.m * b.n ? a : b);
    }
    free(list.shapes);
    tuning_apply(&o->tunings, 0);
}

/* Every kernel in few cases, for sanitizers under which a call takes a thousand times as long. */
static void brief(const tester *t, const options *o)
{
    if (is_emulated())
        run_each_tuning(t, o);
    if (t->brief) {
        run_chosen(t, o, forcing_tunings(t, o));
        tuning_grid second = {0};
        if (t->brief_has_second && on_gpu(o->settings.queue) &&
            tuning_parse(&second, t->second_method))
            run_chosen(t, o, second);
        return;
    }
    shape_list list = short_paths(t);
    for (int i = 0; i < 4 * (int)list.count; i++) {
        test_case c = i % 4 < 2 ? o->settings : awkward(o->settings);
        if (i == 3)
            c.alpha = 0;
        suite_combination(t, &c, i);
        run_case(t, o, "brief", c, list.shapes[i / 4]);
    }
    free(list.shapes);
    run_random(t, o, "brief", 1 << 20, 20);
}

static void huge(const tester *t, const options *o)
{
    if (!t->huge || !report_needs_gpu("more than 2^31 elements"))
        return;
    shape_list list = suite_shapes(t->huge);
    test_case c = o->settings;
    c.spread = true;
    /* The first two combinations take each kernel; the others only conjugate. */
    for (size_t i = 0; i < list.count; i++)
        for (int index = 0; index < 2 && suite_combination(t, &c, index); index++)
            run_case(t, o, "huge", c, list.shapes[i]);
    free(list.shapes);
}

/* Those that show whether a method keeps the rules. edges and random have the tester's tunings. */
static bool is_for_each_method(suite_group group)
{
    return group == GROUP_GRAPHS || group == GROUP_MATRICES || group == GROUP_KINDS ||
           group == GROUP_HARD || group == GROUP_STREAMS || group == GROUP_THREADS ||
           group == GROUP_HUGE;
}

static bool has_small_sizes(suite_group group)
{
    return group == GROUP_ENDS || group == GROUP_STACKS || group == GROUP_KINDS ||
           group == GROUP_HARD;
}

static void run_method(const tester *t, options o, const char *tuning,
                       void (*run)(const tester *, const options *))
{
    const tuning_grid usual = o.tunings;
    o.tunings = (tuning_grid){0};
    REQUIRE(tuning_parse(&o.tunings, tuning));
    tuning_apply(&o.tunings, 0);
    run(t, &o);
    tuning_apply(&usual, 0);
}

void suite_run(const tester *t, const options *o)
{
    static void (*const run[GROUP_COUNT])(const tester *t, const options *o) = {
        [GROUP_GRAPHS] = suite_graphs,
        [GROUP_ARGUMENTS] = suite_bad_arguments,
        [GROUP_ALIGNMENT] = suite_alignment,
        [GROUP_ENDS] = allocation_ends,
        [GROUP_EDGES] = edges,
        [GROUP_THRESHOLDS] = thresholds,
        [GROUP_SCALARS] = scalars,
        [GROUP_VERSIONS] = versions,
        [GROUP_STACKS] = suite_stacks,
        [GROUP_ONES] = all_ones,
        [GROUP_MATRICES] = matrices,
        [GROUP_KINDS] = kinds,
        [GROUP_HARD] = hard_cases,
        [GROUP_PLANTED] = suite_planted,
        [GROUP_RANDOM] = random_cases,
        [GROUP_BRIEF] = brief,
        [GROUP_STREAMS] = suite_streams,
        [GROUP_THREADS] = suite_threads,
        [GROUP_HUGE] = huge,
    };
    options with_beta = *o;
    with_beta.settings.beta = WIDE(-0.25, 1.25);
    tuning_apply(&o->tunings, 0);
    for (suite_group group = 0; group < GROUP_COUNT; group++)
        if (groups_parse(o->suite) >> group & 1) {
            const double start = magma_wtime();
            run[group](t, &with_beta);
            if (t->second_method && on_gpu(o->settings.queue) && is_for_each_method(group))
                run_method(t, with_beta, t->second_method, run[group]);
            if (t->small_method && on_gpu(o->settings.queue) && has_small_sizes(group))
                run_method(t, with_beta, t->small_method, run[group]);
            printf("%% %s: %.1f s\n", group_name(group), magma_wtime() - start);
        }
}
