/* A case whose operands are stacks. Its first few members are cases of their own, with other seeds,
 * and a tester's checker sees each as a single matrix. All later members repeat those in turn, and
 * must end with the same bits. So every member is checked, at any count. */
#pragma once

#include "driver/tester.h"

enum { DISTINCT_MEMBERS = 3 };

/* Member k of the distinct ones. The case itself is the first, and the others follow it to
 * whatever queue it has been given since. */
static inline test_case *distinct_member(const test_case *c, int64_t k)
{
    if (k == 0)
        return (test_case *)c;
    c->others[k - 1].queue = c->queue;
    return &c->others[k - 1];
}

static inline int64_t distinct_members(const test_case *c)
{
    return c->others ? mb_min(c->members, DISTINCT_MEMBERS) : 1;
}

/* Prepares a case that has its sizes, for this many members. 0 leaves the number open. */
void members_prepare(const tester *t, test_case *c, int64_t count);
/* Once the operands are allocated: places the other members, and makes the arrays of pointers. */
bool members_place(test_case *c);
/* Copies the distinct members of an operand to the later ones. */
void members_repeat(const test_case *c, const operand *op);
/* Whether the later members hold the bits of those that they repeat, guards included. */
bool members_agree(const test_case *c);
/* The case with its pointers on member k, for a routine that takes one matrix. */
test_case member_alone(const test_case *c, int64_t k);
