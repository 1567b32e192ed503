#include "driver/suite_planted.h"

#include <stdlib.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/names.h"

/* A planted error is this many times what the tolerance allows, in the Frobenius norm. */
static const double excess = 4;

typedef struct {
    const tester *t;
    test_case *c;
    double tolerance;
    const operand *op;
    int64_t cols;
} target;

static int64_t rows_begin(const target *at, int64_t j)
{
    return mb_rows_begin(written_part(&at->op->pattern), at->op->pattern.rows, j);
}

static int64_t rows_end(const target *at, int64_t j)
{
    return mb_rows_end(written_part(&at->op->pattern), at->op->pattern.rows, j);
}

static long double norm(const target *at)
{
    long double squares = 0;
    for (int64_t j = 0; j < at->cols; j++)
        for (int64_t i = rows_begin(at, j); i < rows_end(at, j); i++)
            squares += creall(after(at->op, i, j) * conjl(after(at->op, i, j)));
    return sqrtl(squares);
}

static void reconcile(const target *at)
{
    if (at->t->reconcile)
        at->t->reconcile(at->c);
}

/* Fetches the right results again afterwards. */
static void expect_failure(const target *at, const char *what)
{
    const test_case *c = at->c;
    const double error = at->t->error(c);
    report(!(error <= at->tolerance),
           "planted, %s: the check misses %s of %s (error %.2e). m %lld, n %lld, k %lld",
           describe(at->t, c).text, what, at->op->name, error, (long long)c->m, (long long)c->n,
           (long long)c->k);
    case_fetch(at->c);
}

/* As if the result had been rounded to fewer bits. */
static void plant_everywhere(const target *at, double relative)
{
    uint64_t state = at->op->pattern.seed;
    for (int64_t j = 0; j < at->cols; j++)
        for (int64_t i = rows_begin(at, j); i < rows_end(at, j); i++)
            set_after(at->op, i, j,
                      after(at->op, i, j) * (1 + (draw(&state, 2) ? relative : -relative)));
    reconcile(at);
    expect_failure(at, "errors in all elements");
}

/* In the first or the last element of column j. */
static void plant_once(const target *at, int64_t j, bool last, long double change, const char *what)
{
    const int64_t i = last ? rows_end(at, j) - 1 : rows_begin(at, j);
    const wide right = after(at->op, i, j);
    set_after(at->op, i, j, right + change);
    reconcile(at);
    /* Otherwise it was a copy of an element of another result, which has its own turn. */
    if (after(at->op, i, j) != right)
        expect_failure(at, what);
}

static void plant_each(const target *at)
{
    const bool is_integer = at->op->pattern.type.is_integer;
    const double relative = excess * at->tolerance * at->op->leeway;
    const long double change = is_integer ? 1 : relative * norm(at);
    if (change == 0 || at->cols == 0)
        return;
    if (!is_integer)
        plant_everywhere(at, relative);
    plant_once(at, 0, true, change, "an error in the first column");
    plant_once(at, at->cols - 1, false, change, "an error in the last column");
    /* In long double, arithmetic on NaN is a hundred times as slow. */
    if (at->c->operands[0].pattern.cells < 1 << 16)
        plant_once(at, at->cols / 2, true, NAN, "a NaN in the middle column");
}

static void run_case(const tester *t, const options *o, int combination, shape size)
{
    test_case c = o->settings;
    suite_combination(t, &c, combination);
    if (!case_open_or_skip(t, &c, size, "planted"))
        return;
    const verdict v = case_check_once(t, &c, o->tolerance);
    case_report(t, &c, "planted", v);
    for (const operand *op = c.operands; op < c.operands + c.count && !v.fault; op++)
        if (op->is_result)
            plant_each(
                &(target){t, &c, o->tolerance * unit_roundoff(t->type), op, result_cols(&c, op)});
    case_free(&c);
}

void suite_planted(const tester *t, const options *o)
{
    /* All precisions share the checkers, so the cheapest one alone takes the large sizes. */
    const bool cheapest = !t->type.is_complex && !t->type.is_double && !is_emulated();
    shape_list list = cheapest ? suite_shapes(t->paths) : short_paths(t);
    for (size_t i = 0; i < list.count; i++)
        run_case(t, o, (int)i, list.shapes[i]);
    free(list.shapes);
}
