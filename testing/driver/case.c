#include "driver/case.h"

#include <stdlib.h>

#include "driver/members.h"
#include "driver/report.h"

enum { GUARD_CELLS = 64 };

static void tabulate_elements(test_case *c, const pattern *p)
{
    cell_value *values = calloc((size_t)(p->rows * p->cols) + 1, sizeof *values);
    REQUIRE(values);
    for (int64_t j = 0; j < p->cols; j++)
        for (int64_t i = 0; i < p->rows; i++)
            values[i + j * p->rows] = c->element(c, i, j);
    give_values(c, values);
}

static void add_operand(test_case *c, const char *name, pattern p, unsigned use)
{
    REQUIRE(c->count < MOST_OPERANDS);
    const int64_t extent = p.rows && p.cols ? (p.cols - 1) * mb_abs(p.step) + p.rows : 0;
    const bool adjacent = c->is_stack && use & ADJACENT;
    const int64_t guard = c->tight || adjacent ? 0 : GUARD_CELLS;
    p.lead = adjacent ? 0 : c->offset + guard;
    p.cells = p.lead + extent + guard;
    p.written = use & WRITTEN;
    p.written_whole = use & WHOLE;
    p.clean = use & CLEAN;
    p.real_diagonal = use & REAL_DIAGONAL;
    p.fill = use & READ ? c->fill : FILL_NAN;
    if (use & FACTOR && p.fill > FILL_NAN) {
        p.exponent = p.fill == FILL_HUGE ? unit_norm_exponent(mb_max(p.rows, p.cols)) : 0;
        p.fill = FILL_RANDOM;
    }
    p.seed = scramble(c->seed * MOST_OPERANDS + (uint64_t)c->count + 1);
    const magma_int_t step = (magma_int_t)p.step;
    c->operands[c->count++] =
        (operand){name,
                  p,
                  .ld = step,
                  .inc = step,
                  .length = (magma_int_t)p.cols,
                  .is_result = p.written && !(use & WORKSPACE),
                  .leeway = 1,
                  .is_stacked = c->is_stack && (use & (READ | WORKSPACE)) != WORKSPACE};
    if (c->element && c->count == 1)
        tabulate_elements(c, &p);
}

void add_matrix(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                magma_uplo_t part, unsigned use)
{
    int64_t ld = mb_max(1, mb_roundup(rows, c->align) + c->pad);
    if (c->spread && (use & READ) && (use & WRITTEN) && cols > 2)
        ld = mb_roundup(2200000000 / (cols - 1), c->align);
    add_operand(c, name,
                (pattern){.type = type, .rows = rows, .cols = cols, .step = ld, .part = part}, use);
}

void add_vector(test_case *c, const char *name, element_type type, int64_t length, int64_t inc,
                unsigned use)
{
    add_operand(c, name,
                (pattern){.type = type, .rows = 1, .cols = length, .step = inc, .part = MagmaFull},
                use);
}

void give_values(test_case *c, cell_value *values)
{
    pattern *p = &last_operand(c)->pattern;
    for (int64_t i = 0; !p->type.is_integer && i < p->rows * p->cols; i++)
        values[i] = pattern_scaled(p, values[i], 0);
    free((void *)p->values);
    p->values = values;
}

void add_values(test_case *c, const char *name, element_type type, int64_t length,
                cell_value *values)
{
    add_vector(c, name, type, length, 1, READ);
    give_values(c, values);
}

static size_t bytes_of(const test_case *c, const operand *op)
{
    return (size_t)((c->members - 1) * op->stride + op->pattern.cells) *
           element_bytes(op->pattern.type);
}

static size_t bytes_of_values(const operand *op)
{
    return (size_t)(op->pattern.rows * op->pattern.cols) * sizeof(cell_value);
}

/* Returns false if there is no room. */
static bool upload_values(operand *op, magma_queue_t queue)
{
    const int64_t bytes = (int64_t)bytes_of_values(op);
    if (!op->pattern.values || bytes == 0)
        return true;
    op->values = harness_of(queue)->allocate((size_t)bytes);
    const mb_copy copy = {.src = (const char *)op->pattern.values,
                          .dst = op->values,
                          .src_pitch = bytes,
                          .dst_pitch = bytes,
                          .width = bytes,
                          .count = 1,
                          .src_on_host = true};
    REQUIRE(!op->values ||
            (!queue->backend->copy(copy, queue) && !queue->backend->queue_sync(queue)));
    return op->values;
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

/* As a peer, OpenBLAS reads the element after a complex row's last, a column further on. */
static size_t bytes_with_spare(const test_case *c, const operand *op)
{
    const bool has_spare = c->timed && !on_gpu(c->queue) && op->pattern.type.is_complex;
    return bytes_of(c, op) +
           (has_spare ? (size_t)mb_max(op->ld, 1) * element_bytes(op->pattern.type) : 0);
}

static void fill_operands(const test_case *c, bool written_only)
{
    for (int i = 0; i < c->count; i++) {
        const operand *op = &c->operands[i];
        if (written_only && !op->pattern.written)
            continue;
        for (int64_t k = 0; k < (op->is_stacked ? distinct_members(c) : 1); k++)
            fill(&distinct_member(c, k)->operands[i], c->queue);
        members_repeat(c, op);
    }
}

void case_reset(const test_case *c)
{
    fill_operands(c, true);
}

void case_refill(const test_case *c)
{
    fill_operands(c, false);
}

static bool allocate_operands(test_case *c)
{
    for (int i = 0; i < c->count; i++) {
        operand *op = &c->operands[i];
        op->memory = harness_of(c->queue)->allocate(bytes_with_spare(c, op));
        if (!op->memory)
            return false;
        op->ptr = (char *)op->memory + (size_t)op->pattern.lead * element_bytes(op->pattern.type);
        for (int64_t k = 0; k < distinct_members(c); k++)
            if (!upload_values(&distinct_member(c, k)->operands[i], c->queue))
                return false;
    }
    return members_place(c);
}

bool case_allocate(test_case *c)
{
    const bool allocated = allocate_operands(c);
    if (allocated)
        case_refill(c);
    else
        case_free(c);
    return allocated;
}

void case_free(test_case *c)
{
    for (int64_t k = 1; k < distinct_members(c); k++)
        case_free(distinct_member(c, k));
    free(c->others);
    c->others = NULL;
    for (operand *op = c->operands; op < c->operands + c->count; op++) {
        if (op->memory && !c->is_other)
            harness_of(c->queue)->release(op->memory, bytes_with_spare(c, op));
        if (op->pointers)
            harness_of(c->queue)->release(op->pointers, (size_t)c->members * sizeof(void *));
        if (op->values)
            harness_of(c->queue)->release(op->values, bytes_of_values(op));
        free((void *)op->pattern.values);
        free(op->result);
        op->pattern.values = op->memory = op->pointers = op->values = op->result = NULL;
    }
}

/* The result of a matrix that is mostly padding holds its columns alone. */
static bool is_packed(const pattern *p)
{
    return p->rows > 1 && p->cols > 0 && p->step > 4 * p->rows + 4096;
}

static int64_t result_cell(const pattern *p, int64_t i, int64_t j)
{
    return is_packed(p) ? i + j * p->rows : pattern_cell(p, i, j);
}

static int64_t result_cells(const pattern *p)
{
    return is_packed(p) ? p->rows * p->cols : p->cells;
}

/* One thread would take longer over a large result than all of them over its check. */
enum { PAGE_BYTES = 4096, PIECE_BYTES = 1 << 24 };

static char *new_pages(int64_t bytes)
{
    char *memory = malloc((size_t)bytes + 1);
    REQUIRE(memory);
#pragma omp parallel for if (bytes > PIECE_BYTES)
    for (int64_t at = 0; at < bytes; at += PAGE_BYTES)
        memory[at] = 0;
    return memory;
}

static bool same_bytes(const char *x, const char *y, int64_t bytes)
{
    bool same = true;
#pragma omp parallel for reduction(&& : same) if (bytes > PIECE_BYTES)
    for (int64_t at = 0; at < bytes; at += PIECE_BYTES)
        same = same && memcmp(x + at, y + at, (size_t)mb_min(bytes - at, PIECE_BYTES)) == 0;
    return same;
}

/* Starts a copy to new host memory. */
static void *fetch(const operand *op, magma_queue_t queue)
{
    const pattern *p = &op->pattern;
    const bool packed = is_packed(p);
    const int64_t size = (int64_t)element_bytes(p->type),
                  width = (packed ? p->rows : p->cells) * size;
    char *host_copy = new_pages(result_cells(p) * size);
    const mb_copy copy = {.src = (char *)op->memory + (packed ? p->lead * size : 0),
                          .dst = host_copy,
                          .src_pitch = packed ? p->step * size : width,
                          .dst_pitch = width,
                          .width = width,
                          .count = packed ? p->cols : 1,
                          .dst_on_host = true};
    REQUIRE(!queue->backend->copy(copy, queue));
    return host_copy;
}

int64_t result_cols(const test_case *c, const operand *op)
{
    const int64_t cols = op->pattern.cols;
    return op->counter
               ? mb_max(0, mb_min(cols, (int64_t)creall(after(&c->operands[op->counter], 0, 0))))
               : cols;
}

bool member_fetch(test_case *c)
{
    void *earlier[MOST_OPERANDS];
    const int count = c->count;
    for (int i = 0; i < count; i++) {
        operand *op = &c->operands[i];
        earlier[i] = op->result;
        op->result = op->is_result ? fetch(op, c->queue) : NULL;
    }
    REQUIRE(!c->queue->backend->queue_sync(c->queue));
    bool same = true;
    for (int i = 0; i < count; i++) {
        const operand *op = &c->operands[i];
        const pattern *p = &op->pattern;
        const int64_t cols = result_cols(c, op),
                      cells = cols < p->cols ? result_cell(p, 0, cols) : result_cells(p);
        if (op->result)
            same = same && earlier[i] &&
                   same_bytes(earlier[i], op->result, cells * (int64_t)element_bytes(p->type));
        free(earlier[i]);
    }
    return same;
}

bool case_fetch(test_case *c)
{
    bool same = true;
    for (int64_t k = 0; k < distinct_members(c); k++)
        same &= member_fetch(distinct_member(c, k));
    return same;
}

bool case_violation(const test_case *c, bool untouched)
{
    for (int64_t k = 1; k < distinct_members(c); k++)
        if (case_violation(distinct_member(c, k), untouched))
            return true;
    pattern patterns[MOST_OPERANDS];
    void *memories[MOST_OPERANDS];
    for (int i = 0; i < c->count; i++) {
        patterns[i] = queue_pattern(&c->operands[i]);
        patterns[i].frozen = untouched;
        memories[i] = c->operands[i].memory;
    }
    return harness_of(c->queue)->violated(c->count, patterns, memories, c->queue);
}

wide after(const operand *op, int64_t i, int64_t j)
{
    const cell_value value =
        load_element(op->pattern.type, op->result, result_cell(&op->pattern, i, j));
    return WIDE(value.re, value.im);
}

void set_after(const operand *op, int64_t i, int64_t j, wide value)
{
    store_element(op->pattern.type, op->result, result_cell(&op->pattern, i, j),
                  (cell_value){(double)creall(value), (double)cimagl(value)});
}

void before_line(const operand *op, int64_t i, int64_t j, bool is_row, int64_t count,
                 cell_value *out)
{
    const pattern p = op->pattern;
    for (int64_t k = 0; k < count; k++)
        out[k] = pattern_element(&p, i + k * !is_row, j + k * is_row);
}

void after_line(const operand *op, int64_t i, int64_t j, bool is_row, int64_t count,
                cell_value *out)
{
    const pattern p = op->pattern;
    const int64_t first = result_cell(&p, i, j),
                  step = is_row ? result_cell(&p, i, j + 1) - first : 1;
    for (int64_t k = 0; k < count; k++)
        out[k] = load_element(p.type, op->result, first + k * step);
}
