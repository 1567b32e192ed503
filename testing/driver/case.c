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
    int64_t ld = mb_max(1, mb_roundup(rows, c->align) + c->pad);
    if (c->spread && (use & READ) && (use & WRITTEN) && cols > 2)
        ld = mb_roundup(2200000000 / (cols - 1), c->align);
    add_operand(c, name, (pattern){type, rows, cols, ld, .part = part}, use);
}

void add_vector(test_case *c, const char *name, element_type type, int64_t length, int64_t inc,
                unsigned use)
{
    add_operand(c, name, (pattern){type, 1, length, inc, .part = MagmaFull}, use);
}

void add_values(test_case *c, const char *name, element_type type, int64_t length,
                cell_value *values)
{
    const pattern p = {type, 1, length, 1, .part = MagmaFull, .values = values};
    for (int64_t i = 0; i < length; i++)
        values[i] = pattern_scaled(&p, values[i], 0);
    add_operand(c, name, p, READ);
}

static size_t bytes_of(const operand *op)
{
    return (size_t)op->pattern.cells * element_bytes(op->pattern.type);
}

static size_t bytes_of_values(const operand *op)
{
    return (size_t)op->pattern.cols * sizeof(cell_value);
}

static void upload_values(operand *op, magma_queue_t queue)
{
    if (!op->pattern.values || op->pattern.cols == 0)
        return;
    op->values = harness_of(queue)->allocate(bytes_of_values(op));
    REQUIRE(op->values);
    magma_setvector((magma_int_t)op->pattern.cols, sizeof(cell_value), op->pattern.values, 1,
                    op->values, 1, queue);
}

/* The pattern as the queue's back end can read it. */
static pattern queue_pattern(const operand *op)
{
    pattern p = op->pattern;
    p.values = op->values;
    return p;
}

static void fill(const operand *op, magma_queue_t queue)
{
    const pattern p = queue_pattern(op);
    harness_of(queue)->fill(&p, op->memory, queue);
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
        upload_values(op, c->queue);
        fill(op, c->queue);
    }
    return true;
}

void case_free(test_case *c)
{
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (op->memory)
            harness_of(c->queue)->release(op->memory, bytes_of(op));
        if (op->values)
            harness_of(c->queue)->release(op->values, bytes_of_values(op));
        free((void *)op->pattern.values);
        free(op->result);
        op->pattern.values = op->memory = op->values = op->result = NULL;
    }
}

void case_reset(const test_case *c)
{
    for (const operand *op = c->operands; op < c->operands + c->count; op++)
        if (op->pattern.written)
            fill(op, c->queue);
}

/* The result of a matrix that is mostly padding holds its columns alone. */
static bool is_packed(const pattern *p)
{
    return p->rows > 1 && p->cols > 0 && p->step > 4 * p->rows + 4096;
}

bool case_fetch(test_case *c)
{
    bool same = true;
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (!op->pattern.written)
            continue;
        const pattern *p = &op->pattern;
        const bool packed = is_packed(p);
        const int64_t size = (int64_t)element_bytes(p->type),
                      width = (packed ? p->rows : p->cells) * size;
        const size_t bytes = (size_t)(packed ? width * p->cols : width);
        char *result = malloc(bytes + 1);
        REQUIRE(result);
        const mb_copy copy = {(char *)op->memory + (packed ? p->lead * size : 0),
                              result,
                              packed ? p->step * size : width,
                              width,
                              width,
                              packed ? p->cols : 1,
                              .dst_on_host = true};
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
        pattern p = queue_pattern(op);
        p.frozen = untouched;
        if (harness_of(c->queue)->violated(&p, op->memory, c->queue))
            return op;
    }
    return NULL;
}

const char *fill_name(fill_kind fill)
{
    static const char *const names[FILL_KINDS] = {
        "random", "ones", "nan",       "rank3", "dependent", "zeros",       "triangular",
        "graded", "tiny", "subnormal", "huge",  "diagonal",  "tridiagonal", "clustered"};
    return names[fill];
}

bool fill_parse(const char *name, fill_kind *fill)
{
    for (*fill = 0; *fill < FILL_KINDS; ++*fill)
        if (strcmp(name, fill_name(*fill)) == 0)
            return true;
    return false;
}

const char *storage_name(const test_case *c)
{
    if (c->direct == MagmaForward)
        return c->storev == MagmaColumnwise ? "forward columns" : "forward rows";
    return c->storev == MagmaColumnwise ? "backward columns" : "backward rows";
}

wide after(const operand *op, int64_t i, int64_t j)
{
    const element_type type = op->pattern.type;
    const int64_t at =
        (is_packed(&op->pattern) ? i + j * op->pattern.rows : pattern_cell(&op->pattern, i, j)) *
        (type.is_complex ? 2 : 1);
    const double *doubles = op->result;
    const float *floats = op->result;
    if (type.is_double)
        return WIDE(doubles[at], type.is_complex ? doubles[at + 1] : 0);
    return WIDE(floats[at], type.is_complex ? floats[at + 1] : 0);
}
