#include "driver/case.h"

#include <stdlib.h>

#include "driver/report.h"

enum { GUARD_CELLS = 64 };

static void add_operand(test_case *c, const char *name, pattern p, unsigned use)
{
    REQUIRE(c->count < MOST_OPERANDS);
    const int64_t extent = p.rows && p.cols ? (p.cols - 1) * mb_abs(p.step) + p.rows : 0;
    p.lead = c->offset + (c->tight ? 0 : GUARD_CELLS);
    p.cells = p.lead + extent + (c->tight ? 0 : GUARD_CELLS);
    p.written = use & WRITTEN;
    p.real_diagonal = use & REAL_DIAGONAL;
    p.fill = use & READ ? c->fill : FILL_NAN;
    p.seed = scramble(c->seed * MOST_OPERANDS + (uint64_t)c->count + 1);
    const magma_int_t step = (magma_int_t)p.step;
    c->operands[c->count++] =
        (operand){name, p, .ld = step, .inc = step, .length = (magma_int_t)p.cols};
}

void add_matrix(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                magma_uplo_t part, unsigned use)
{
    const int64_t ld = mb_max(1, mb_roundup(rows, c->align) + c->pad);
    add_operand(c, name, (pattern){type, rows, cols, ld, .part = part}, use);
}

void add_vector(test_case *c, const char *name, element_type type, int64_t length, int64_t inc,
                unsigned use)
{
    add_operand(c, name, (pattern){type, 1, length, inc, .part = MagmaFull}, use);
}

static size_t bytes_of(const operand *op)
{
    return (size_t)op->pattern.cells * element_bytes(op->pattern.type);
}

bool case_allocate(test_case *c)
{
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        op->memory = harness_of(c->queue)->allocate(bytes_of(op));
        if (!op->memory) {
            case_free(c);
            return false;
        }
        op->ptr = (char *)op->memory + (size_t)op->pattern.lead * element_bytes(op->pattern.type);
        harness_of(c->queue)->fill(&op->pattern, op->memory, c->queue);
    }
    return true;
}

void case_free(test_case *c)
{
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (op->memory)
            harness_of(c->queue)->release(op->memory, bytes_of(op));
        free(op->result);
        op->memory = op->result = NULL;
    }
}

void case_reset(const test_case *c)
{
    for (const operand *op = c->operands; op < c->operands + c->count; op++)
        if (op->pattern.written)
            harness_of(c->queue)->fill(&op->pattern, op->memory, c->queue);
}

bool case_fetch(test_case *c)
{
    bool same = true;
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (!op->pattern.written)
            continue;
        const size_t bytes = bytes_of(op);
        char *result = malloc(bytes + 1);
        REQUIRE(result);
        const mb_copy copy = {op->memory,     result, (int64_t)bytes,     (int64_t)bytes,
                              (int64_t)bytes, 1,      .dst_on_host = true};
        REQUIRE(!c->queue->backend->copy(copy, c->queue) &&
                !c->queue->backend->queue_sync(c->queue));
        same = same && op->result && memcmp(result, op->result, bytes) == 0;
        free(op->result);
        op->result = result;
    }
    return same;
}

const operand *case_violation(const test_case *c, bool untouched)
{
    for (const operand *op = c->operands; op < c->operands + c->count; op++) {
        pattern p = op->pattern;
        p.frozen = untouched;
        if (harness_of(c->queue)->violated(&p, op->memory, c->queue))
            return op;
    }
    return NULL;
}

wide after(const operand *op, int64_t i, int64_t j)
{
    const element_type type = op->pattern.type;
    const int64_t at = pattern_cell(&op->pattern, i, j) * (type.is_complex ? 2 : 1);
    const double *doubles = op->result;
    const float *floats = op->result;
    if (type.is_double)
        return WIDE(doubles[at], type.is_complex ? doubles[at + 1] : 0);
    return WIDE(floats[at], type.is_complex ? floats[at + 1] : 0);
}
