#include "driver/members.h"

#include <stdlib.h>

#include "driver/choices.h"
#include "stack.h"

static void set_strides(test_case *c)
{
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        const pattern *p = &op->pattern;
        const int64_t whole_columns = c->timed && p->rows > 1 ? p->cols * p->step : 0;
        op->stride = op->is_stacked ? mb_max(p->cells, whole_columns) : 0;
    }
}

void members_prepare(const tester *t, test_case *c, int64_t count)
{
    if (count && !takes_stacks(t, c->version))
        c->version = first_stack_version(t);
    REQUIRE(c->version);
    c->is_stack = takes_stacks(t, c->version);
    c->members = (magma_int_t)(count ? count : !c->is_stack ? 1 : c->m + c->n < 100 ? 5 : 2);
    c->tight |= c->is_stack && (c->timed || count > 1000); /* guards would be most of it */
    const test_case blank = *c;
    if (c->members > 1)
        REQUIRE((c->others = calloc(DISTINCT_MEMBERS - 1, sizeof *c->others)));
    for (int64_t k = 0; k < distinct_members(c); k++) {
        test_case *member = distinct_member(c, k);
        if (k) {
            *member = blank;
            member->seed += (uint64_t)k << 32;
            member->is_other = true;
        }
        t->prepare(member);
    }
    set_strides(c);
    c->flops *= (double)c->members;
    c->bytes *= (double)c->members;
    c->scratch_bound *= (double)c->members;
}

static int64_t stride_bytes(const operand *op)
{
    return op->stride * (int64_t)element_bytes(op->pattern.type);
}

static bool make_pointers(const test_case *c, operand *op)
{
    op->pointers = harness_of(c->queue)->allocate((size_t)c->members * sizeof(void *));
    if (!op->pointers)
        return false;
    mb_call call = mb_call_begin(c->queue, MAGMA_SUCCESS);
    mb_stack_pointers(&call, op->ptr, mb_strided(op->stride, c->members),
                      element_bytes(op->pattern.type), op->pointers);
    REQUIRE(!mb_call_end(&call));
    return true;
}

bool members_place(test_case *c)
{
    for (int i = 0; c->is_stack && i < c->count; i++) {
        operand *op = &c->operands[i];
        if (op->is_stacked && !make_pointers(c, op))
            return false;
        for (int64_t k = 1; k < distinct_members(c); k++) {
            operand *other = &distinct_member(c, k)->operands[i];
            other->memory = (char *)op->memory + k * stride_bytes(op);
        }
    }
    return true;
}

static void copy_bytes(const test_case *c, const void *from, void *to, int64_t bytes, bool to_host)
{
    const mb_copy copy = {.src = from,
                          .dst = to,
                          .src_pitch = bytes,
                          .dst_pitch = bytes,
                          .width = bytes,
                          .count = 1,
                          .dst_on_host = to_host};
    REQUIRE(bytes == 0 || !c->queue->backend->copy(copy, c->queue));
}

/* From the start of the first member to the end of this many. */
static int64_t span(const operand *op, int64_t members)
{
    return (members - 1) * stride_bytes(op) +
           op->pattern.cells * (int64_t)element_bytes(op->pattern.type);
}

void members_repeat(const test_case *c, const operand *op)
{
    for (int64_t done = DISTINCT_MEMBERS; op->is_stacked && done < c->members; done *= 2)
        copy_bytes(c, op->memory, (char *)op->memory + done * stride_bytes(op),
                   span(op, mb_min(done, c->members - done)), false);
}

static bool copies_agree(const test_case *c, const operand *op)
{
    char *all = malloc((size_t)span(op, c->members) + 1);
    REQUIRE(all);
    copy_bytes(c, op->memory, all, span(op, c->members), true);
    REQUIRE(!c->queue->backend->queue_sync(c->queue));
    bool agree = true;
    for (int64_t k = DISTINCT_MEMBERS; agree && k < c->members; k++)
        agree = memcmp(all + k * stride_bytes(op), all + k % DISTINCT_MEMBERS * stride_bytes(op),
                       (size_t)span(op, 1)) == 0;
    free(all);
    return agree;
}

bool members_agree(const test_case *c)
{
    for (const operand *op = c->operands; op < c->operands + c->count; op++)
        if (c->members > DISTINCT_MEMBERS && !c->later_members_differ && op->is_result &&
            !copies_agree(c, op))
            return false;
    return true;
}

test_case member_alone(const test_case *c, int64_t k)
{
    test_case alone = *c;
    for (operand *op = alone.operands; op < alone.operands + alone.count; op++)
        op->ptr = (char *)op->ptr + k * stride_bytes(op);
    return alone;
}
