#include "reference/view.h"

#include <stdlib.h>

#include "driver/report.h"

view input_view(const operand *op)
{
    const pattern *p = &op->pattern;
    view A = {
        .op = op, .part = p->part, .reflectors = p->reflectors, .rows = p->rows, .cols = p->cols};
    if (p->reflectors.direct) {
        A.rows = p->reflectors.storev == MagmaRowwise ? p->cols : p->rows;
        A.cols = p->reflectors.count;
    }
    return A;
}

view result_view(const operand *op)
{
    return (view){op, true, written_part(&op->pattern), .rows = op->pattern.rows,
                  .cols = op->pattern.cols};
}

view mirrored_view(const operand *op)
{
    view A = input_view(op);
    A.mirrored = A.part != MagmaFull;
    return A;
}

static void conjugate(cell_value *values, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        values[k].im = -values[k].im;
}

/* As the operand holds them, whether they count or not. */
static void stored_line(const view *A, bool is_row, int64_t line, int64_t first, int64_t end,
                        cell_value *out)
{
    (A->result ? after_line : before_line)(A->op, is_row ? line : first, is_row ? first : line,
                                           is_row, end - first, out);
}

static void reflector_line(const view *V, bool is_row, int64_t line, int64_t first, int64_t end,
                           cell_value *out)
{
    const bool rowwise = V->reflectors.storev == MagmaRowwise;
    stored_line(V, is_row != rowwise, line, first, end, out);
    if (rowwise)
        conjugate(out, end - first);
    for (int64_t k = first; k < end; k++) {
        const int64_t past =
            past_the_one(V->reflectors, V->rows, is_row ? line : k, is_row ? k : line);
        if (past <= 0)
            out[k - first] = (cell_value){past == 0, 0};
    }
}

void view_line(const view *A, bool is_row, int64_t line, int64_t first, int64_t end,
               cell_value *out)
{
    if (A->reflectors.direct) {
        reflector_line(A, is_row, line, first, end, out);
        return;
    }
    /* The diagonal cuts the line into a stored piece and another. */
    const bool stored_first = A->part == MagmaFull || is_row == (A->part == MagmaLower);
    const int64_t cut =
        A->part == MagmaFull ? end : mb_max(first, mb_min(end, line + stored_first));
    const int64_t other = stored_first ? cut : first, other_end = stored_first ? end : cut;
    if (stored_first)
        stored_line(A, is_row, line, first, cut, out);
    else
        stored_line(A, is_row, line, cut, end, out + (cut - first));
    if (!A->mirrored) {
        memset(out + (other - first), 0, (size_t)(other_end - other) * sizeof *out);
        return;
    }
    stored_line(A, !is_row, line, other, other_end, out + (other - first));
    if (!A->op->pattern.real_diagonal)
        return;
    conjugate(out + (other - first), other_end - other);
    if (first <= line && line < end)
        out[line - first].im = 0;
}

wide view_at(const view *A, int64_t i, int64_t j)
{
    cell_value value = {0, 0};
    view_line(A, false, j, i, i + 1, &value);
    return WIDE(value.re, value.im);
}

long double view_column_squares(const view *A, int64_t j)
{
    long double sum = 0;
    cell_value a[PIECE];
    for (int64_t first = 0; first < A->rows; first += PIECE) {
        const int64_t count = mb_min(PIECE, A->rows - first);
        view_line(A, false, j, first, first + count, a);
        for (int64_t k = 0; k < count; k++)
            sum += squared(WIDE(a[k].re, a[k].im));
    }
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

long double view_scale(const view *A)
{
    return fmaxl(view_norm(A),
                 least_normal(A->op->pattern.type) * sqrtl((long double)(A->rows * A->cols)));
}

wide piece_dot(const cell_value *a, bool conjugate, const wide *x, int64_t count, bool is_complex)
{
    long double re = 0, im = 0;
    if (!is_complex) {
        /* Two sums, since each addition waits for the last. */
        for (int64_t k = 0; k + 1 < count; k += 2) {
            re += a[k].re * creall(x[k]);
            im += a[k + 1].re * creall(x[k + 1]);
        }
        return re + im + (count % 2 ? a[count - 1].re * creall(x[count - 1]) : 0);
    }
    long double re_of_im = 0, im_of_im = 0;
    for (int64_t k = 0; k < count; k++) {
        re += a[k].re * creall(x[k]);
        im += a[k].re * cimagl(x[k]);
        re_of_im += a[k].im * cimagl(x[k]);
        im_of_im += a[k].im * creall(x[k]);
    }
    return conjugate ? WIDE(re + re_of_im, im - im_of_im) : WIDE(re - re_of_im, im + im_of_im);
}

vector view_times_each(const view *A, bool adjoint, int64_t count, vector x)
{
    enum { BAND = 16 }; /* results that advance together, to use whole cache lines */
    const int64_t inner = adjoint ? A->rows : A->cols, length = adjoint ? A->cols : A->rows;
    REQUIRE(x.length == inner * count);
    const vector y = vector_zeros(length * count);
#pragma omp parallel for if (x.length * length > PARALLEL_TERMS)
    for (int64_t top = 0; top < length; top += BAND)
        for (int64_t first = 0; first < inner; first += PIECE)
            for (int64_t i = top; i < mb_min(top + BAND, length); i++) {
                const int64_t terms = mb_min(PIECE, inner - first);
                cell_value a[PIECE];
                view_line(A, !adjoint, i, first, first + terms, a);
                for (int64_t k = 0; k < count; k++)
                    y.at[i + k * length] += piece_dot(a, adjoint, x.at + first + k * inner, terms,
                                                      A->op->pattern.type.is_complex);
            }
    return y;
}

vector view_times(const view *A, bool adjoint, vector x)
{
    return view_times_each(A, adjoint, 1, x);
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
