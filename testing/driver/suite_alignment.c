/* An access that counts on more faults only where the compiler has made use of that. UBSan reports
 * every one. */
#include "driver/suite_alignment.h"

#include <stdlib.h>
#include <string.h>

#include "driver/check.h"
#include "driver/choices.h"

/* Moves each complex operand by half an element, into the last cell of its guard, or back. */
static void shift(test_case *c, int direction)
{
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (!op->pattern.type.is_complex)
            continue;
        const int64_t size = (int64_t)element_bytes(op->pattern.type), step = direction * size / 2;
        op->pattern.cells -= direction;
        if (direction > 0)
            memmove((char *)op->memory + step, op->memory, (size_t)(op->pattern.cells * size));
        op->memory = (char *)op->memory + step;
        op->ptr = (char *)op->ptr + step;
    }
}

static void run_shifted(const tester *t, const options *o, test_case c, shape size)
{
    if (!case_open_or_skip(t, &c, size, "alignment"))
        return;
    shift(&c, 1);
    case_report(t, &c, "alignment", case_check_once(t, &c, o->tolerance));
    shift(&c, -1);
    case_free(&c);
}

void suite_alignment(const tester *t, const options *o)
{
    if (on_gpu(o->settings.queue) || !t->type.is_complex || takes_stacks(t, o->settings.version))
        return;
    shape_list list = short_paths(t);
    test_case c = o->settings;
    for (int index = 0; suite_combination(t, &c, index); index++) {
        for (size_t i = 0; i < list.count; i++)
            run_shifted(t, o, c, list.shapes[i]);
        test_case other = c;
        for (other.version = 1; other.version <= version_count(t); other.version++)
            if (!takes_stacks(t, other.version))
                run_shifted(t, o, other, list.shapes[0]);
        other = c;
        other.alpha = 0;
        run_shifted(t, o, other, list.shapes[0]);
    }
    free(list.shapes);
}
