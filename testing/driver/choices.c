#include "driver/choices.h"

shape_list short_paths(const tester *t)
{
    return suite_shapes(t->short_paths ? t->short_paths : t->paths);
}

shape_list suite_paths(const tester *t)
{
    const bool is_slow = mb_default()->backend == &mb_host_backend || is_emulated();
    return is_slow ? short_paths(t) : suite_shapes(t->paths);
}

bool suite_combination(const tester *t, test_case *c, int index)
{
    if (t->has_uplo) {
        c->uplo = index % 2 ? MagmaUpper : MagmaLower;
        index /= 2;
    }
    if (t->has_side) {
        c->side = index % 2 ? MagmaRight : MagmaLeft;
        index /= 2;
    }
    if (t->has_direct) {
        c->direct = index % 2 ? MagmaBackward : MagmaForward;
        c->storev = index / 2 % 2 ? MagmaRowwise : MagmaColumnwise;
        index /= 4;
    }
    if (t->trans_letters) {
        const int count = (int)strlen(t->trans_letters);
        c->trans = magma_trans_const(t->trans_letters[index % count]);
        index /= count;
        if (t->has_transb) {
            c->transb = magma_trans_const(t->trans_letters[index % count]);
            index /= count;
        }
    }
    return index == 0;
}

bool version_takes(const version *v, const char *argument)
{
    return strstr(v->signature, argument);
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
