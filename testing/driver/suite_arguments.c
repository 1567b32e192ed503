#include "driver/suite_arguments.h"

#include <stdio.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/modes.h"

static bool is(const char *word, const char *prefix, const char *name)
{
    return strncmp(word, prefix, strlen(prefix)) == 0 && strcmp(word + strlen(prefix), name) == 0;
}

/* An array that the job leaves out may be anywhere. */
static bool is_used(const operand *op)
{
    return op->pattern.rows > 0 || op->pattern.cols > 0;
}

static bool spoil_operand(operand *op, const char *word)
{
    if (is(word, "", op->name) && is_used(op))
        op->ptr = NULL;
    else if (is(word, "*", op->name))
        op->pointers = NULL;
    else if (is(word, "stride", op->name) && op->pattern.written && is_used(op))
        op->stride = 0;
    else if (is(word, "ld", op->name))
        op->ld = (magma_int_t)op->pattern.rows - 1;
    else if (is(word, "inc", op->name))
        op->inc = 0;
    else if (is(word, "l", op->name))
        op->length--;
    else
        return false;
    return true;
}

/* Returns false for an argument that has no bad value. */
static bool spoil(test_case *c, const char *word)
{
    for (int i = 0; i < c->count; i++)
        if (spoil_operand(&c->operands[i], word))
            return true;
    for (const mode *m = modes; m < modes + MODE_COUNT; m++)
        if (is(word, "", m->name)) {
            mode_set(m, c, m->bad);
            return true;
        }
    if (is(word, "", "vu") && c->range == MagmaRangeV)
        c->vu = c->vl;
    else if (is(word, "", "il") && c->range == MagmaRangeI)
        c->il = 0;
    else if (is(word, "", "iu") && c->range == MagmaRangeI)
        c->iu = c->n + 1;
    else if (is(word, "", "m"))
        c->m = -1;
    else if (is(word, "", "n"))
        c->n = -1;
    else if (is(word, "", "k"))
        c->k = -1;
    else if (is(word, "", "count"))
        c->members = -1;
    else if (is(word, "", "queue"))
        c->queue = NULL;
    else
        return false;
    return true;
}

/* A routine without a queue or stream may have this array on the host. */
static bool misalign(test_case *c, const version *v, const char *word)
{
    if (!on_gpu(c->queue) || !(version_takes(v, "queue") || version_takes(v, "stream")))
        return false;
    for (operand *op = c->operands; op < c->operands + c->count; op++)
        if (is(word, "", op->name) && is_used(op)) {
            op->ptr = (char *)op->ptr + element_bytes(op->pattern.type) / 2;
            return true;
        }
    return false;
}

static void try_each_argument(const tester *t, const test_case *good, bool misaligned)
{
    const version *v = &t->versions[good->version - 1];
    const char *rest = v->signature;
    const bool tells = version_takes(v, "queue") || version_takes(v, "info");
    char word[32];
    for (int position = 1, length = 0; sscanf(rest, "%31s%n", word, &length) == 1;
         position++, rest += length) {
        test_case bad = *good;
        if (!(misaligned ? misalign(&bad, v, word) : spoil(&bad, word)))
            continue;
        report_catch_xerbla();
        const magma_int_t status = t->call(&bad), told = report_xerbla();
        const bool changed = case_violation(good, true);
        report(status == -position && told == (tells ? status : 0) && !changed,
               "%s with a %s %s returned %d, told magma_xerbla of %d, and changed %s", v->name,
               misaligned ? "misaligned" : "bad", word, (int)status, (int)told,
               changed ? "an operand" : "nothing");
    }
}

void suite_bad_arguments(const tester *t, const options *o)
{
    for (int version = 1; t->versions[version - 1].name; version++)
        for (int index = 0;; index++) {
            test_case c = o->settings;
            c.version = version;
            if (!suite_combination(t, &c, index))
                break;
            if (!case_open_or_skip(t, &c, (shape){.m = 9, .n = 7, .k = 5}, "arguments"))
                continue;
            try_each_argument(t, &c, false);
            try_each_argument(t, &c, true);
            case_free(&c);
        }
}
