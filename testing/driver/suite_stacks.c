#include "driver/suite_stacks.h"

#include <stdlib.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/members.h"
#include "tuning.h"

/* After a right call: with NaN for all of the second member, the others must get the same bits. */
static verdict check_neighbours(const tester *t, test_case *c)
{
    test_case *spoiled = distinct_member(c, 1);
    pattern *p = &spoiled->operands[0].pattern;
    *p = (pattern){p->type,
                   .rows = p->rows,
                   .cols = p->cols,
                   .step = p->step,
                   .lead = p->lead,
                   .cells = p->cells,
                   .part = p->part,
                   .fill = FILL_NAN,
                   .written = p->written,
                   .written_whole = p->written_whole,
                   .values = p->values};
    case_refill(c);
    verdict v = status_verdict(c, t->call(c));
    for (int64_t k = 0; k < distinct_members(c) && !v.fault; k++)
        if (k != 1 && !member_fetch(distinct_member(c, k)))
            v.fault = "a matrix of NaN changed its neighbour's bits";
    return v;
}

/* No work, and no error. */
static verdict check_none(const tester *t, const test_case *c)
{
    test_case none = *c;
    none.members = 0;
    case_reset(c);
    verdict v = status_verdict(c, t->call(&none));
    if (!v.fault && case_violation(c, true))
        v.fault = "it wrote to a stack of no matrices";
    return v;
}

static void run_case(const tester *t, const options *o, test_case c, shape size)
{
    if (!case_open_or_skip(t, &c, size, "stacks"))
        return;
    verdict v = case_check(t, &c, o->tolerance);
    if (!v.fault)
        v = check_none(t, &c);
    if (!v.fault && c.members > 1)
        v = check_neighbours(t, &c);
    case_report(t, &c, "stacks", v);
    case_free(&c);
}

/* Layouts, chunks and the tester's kinds of matrix take turns. */
void suite_stacks(const tester *t, const options *o)
{
    shape_list list = suite_shapes(t->stacks);
    const char *kinds = NULL;
    uint64_t state = 17;
    for (size_t i = 0; i < list.count; i++)
        for (int turn = 0; turn < 4; turn++) {
            test_case c = draw_layout(t, o->settings, &state);
            while (!takes_stacks(t, c.version))
                c.version = c.version % version_count(t) + 1;
            c.tight = turn == 1;
            if (turn == 3 && !next_matrix(&kinds, &c.fill))
                kinds = t->matrices;
            mb_knob_set(MB_STACK_CHUNK, turn == 2 && list.shapes[i].count < 100 ? 3 : -1);
            run_case(t, o, c, list.shapes[i]);
        }
    mb_knob_set(MB_STACK_CHUNK, -1);
    tuning_apply(&o->tunings, 0);
    free(list.shapes);
}
