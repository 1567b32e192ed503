#include "driver/choices.h"

#include "driver/modes.h"
#include "driver/names.h"
#include "driver/parse.h"

shape_list short_paths(const tester *t)
{
    return suite_shapes(t->short_paths ? t->short_paths : t->paths);
}

shape_list suite_paths(const tester *t)
{
    const bool is_slow = mb_default()->backend == &mb_host_backend || is_emulated();
    return is_slow ? short_paths(t) : suite_shapes(t->paths);
}

bool next_matrix(const char **list, fill_kind *fill)
{
    if (!*list || !**list)
        return false;
    REQUIRE(fill_parse(list, fill));
    skip(list, ' ');
    return true;
}

static bool lists_matrix(const tester *t, fill_kind fill)
{
    const char *rest = t->matrices;
    for (fill_kind listed = FILL_RANDOM; next_matrix(&rest, &listed);)
        if (listed == fill)
            return true;
    return false;
}

bool takes_matrix(const tester *t, fill_kind fill)
{
    return fill == FILL_RANDOM || lists_matrix(t, fill) ||
           !(t->only_these_matrices || fill == FILL_NAN || fill == FILL_LARGEST);
}

double matrix_allowance(const tester *t, const test_case *c)
{
    const bool equal_terms =
        c->fill == FILL_ONES || c->fill == FILL_SIGNS || c->fill == FILL_PROJECTOR;
    return equal_terms && !lists_matrix(t, c->fill) ? 1 + sqrt((double)mb_max(c->m, c->n)) / 4 : 1;
}

bool suite_combination(const tester *t, test_case *c, int index)
{
    for (const mode *m = modes; m < modes + MODE_COUNT; m++) {
        char letters[MOST_MODE_VALUES + 1];
        mode_letters(m, t, letters);
        const int count = (int)strlen(letters);
        if (count) {
            REQUIRE(mode_set_letter(m, c, letters[index % count]));
            index /= count;
        }
    }
    return index == 0;
}

bool version_takes(const version *v, const char *argument)
{
    return strstr(v->signature, argument);
}

bool takes_stacks(const tester *t, int number)
{
    const version *v = &t->versions[number - 1];
    return v->signature && version_takes(v, "count");
}

int first_stack_version(const tester *t)
{
    for (int number = 1; number <= version_count(t); number++)
        if (takes_stacks(t, number))
            return number;
    return 0;
}

int64_t draw(uint64_t *state, int64_t count)
{
    return (int64_t)(scramble(++*state) % (uint64_t)count);
}

int version_count(const tester *t)
{
    int count = 1;
    while (t->versions[count].name)
        count++;
    return count;
}

test_case draw_layout(const tester *t, test_case c, uint64_t *state)
{
    const magma_int_t increments[] = {1, 1, 1, -1, 2, -3};
    c.seed = *state;
    suite_combination(t, &c, (int)draw(state, 48));
    c.version = 1 + (int)draw(state, version_count(t));
    c.incx = increments[draw(state, 6)];
    c.incy = increments[draw(state, 6)];
    c.align = 1 << draw(state, 6);
    c.offset = draw(state, 40);
    return c;
}
