#include "reference/view.h"

#include <stdlib.h>

#include "driver/report.h"

view input_view(const operand *op)
{
    const pattern *p = &op->pattern;
    view A = {op, false, p->part, p->reflectors, p->rows, p->cols};
    if (p->reflectors.direct) {
        A.rows = p->reflectors.storev == MagmaRowwise ? p->cols : p->rows;
        A.cols = p->reflectors.count;
    }
    return A;
}

view result_view(const operand *op)
{
    return (view){op, true, op->pattern.part, .rows = op->pattern.rows, .cols = op->pattern.cols};
}

wide view_at(const view *A, int64_t i, int64_t j)
{
    if (i < mb_rows_begin(A->part, A->rows, j) || i >= mb_rows_end(A->part, A->rows, j))
        return 0;
    const int64_t past = A->reflectors.direct ? past_the_one(A->reflectors, A->rows, i, j) : 1;
    if (past <= 0)
        return past == 0;
    if (A->reflectors.storev == MagmaRowwise)
        return conjl(A->result ? after(A->op, j, i) : before(A->op, j, i));
    return A->result ? after(A->op, i, j) : before(A->op, i, j);
}

long double view_column_squares(const view *A, int64_t j)
{
    long double sum = 0;
    for (int64_t i = 0; i < A->rows; i++)
        sum += squared(view_at(A, i, j));
    return sum;
}

long double view_norm(const view *A)
{
    long double sum = 0;
#pragma omp parallel for reduction(+ : sum) if (A->rows * A->cols > PARALLEL_TERMS)
    for (int64_t j = 0; j < A->cols; j++)
        sum += view_column_squares(A, j);
    return sqrtl(sum);
}

vector view_times(const view *A, bool adjoint, vector x)
{
    enum { BAND = 16 }; /* results that advance together, to use whole cache lines */
    REQUIRE(x.length == (adjoint ? A->rows : A->cols));
    const vector y = vector_zeros(adjoint ? A->cols : A->rows);
#pragma omp parallel for if (A->rows * A->cols > PARALLEL_TERMS)
    for (int64_t first = 0; first < y.length; first += BAND)
        for (int64_t j = 0; j < x.length; j++)
            for (int64_t i = first; i < mb_min(first + BAND, y.length); i++)
                y.at[i] += (adjoint ? conjl(view_at(A, j, i)) : view_at(A, i, j)) * x.at[j];
    return y;
}

enum { MOST_VECTORS = 32 };
static _Thread_local wide *live[MOST_VECTORS];
static _Thread_local int live_count;

vector vector_zeros(int64_t length)
{
    const vector x = {calloc((size_t)length + 1, sizeof(wide)), length};
    REQUIRE(x.at && live_count < MOST_VECTORS);
    live[live_count++] = x.at;
    return x;
}

double vectors_free(double error)
{
    while (live_count > 0)
        free(live[--live_count]);
    return error;
}

vector vector_probe(int64_t length)
{
    const vector x = vector_zeros(length);
    for (int64_t i = 0; i < length; i++) {
        const double u = uniform(scramble((uint64_t)i + 1), true);
        x.at[i] = (u + copysign(1, u)) / 2;
    }
    return x;
}

vector vector_resized(vector x, int64_t length)
{
    const vector y = vector_zeros(length);
    memcpy(y.at, x.at, (size_t)mb_min(x.length, length) * sizeof(wide));
    return y;
}

vector vector_minus(vector x, vector y)
{
    REQUIRE(x.length == y.length);
    const vector z = vector_zeros(x.length);
    for (int64_t i = 0; i < x.length; i++)
        z.at[i] = x.at[i] - y.at[i];
    return z;
}

double vector_error(vector x, vector y, long double scale)
{
    const vector difference = vector_minus(x, y);
    long double sum = 0;
    for (int64_t i = 0; i < x.length; i++)
        sum += squared(difference.at[i]);
    return sum == 0 ? 0 : (double)(sqrtl(sum) / scale);
}
