#include "reference/columns.h"

/* Four probes take a column's error for an eighth of what it is once in 2000 times. */
enum { PROBES = 4, SUSPECTS = 2 };

static int64_t rows_of(const factor *X)
{
    return X->adjoint || X->e ? X->matrix.cols : X->matrix.rows;
}

static int64_t columns_of(const factor *X)
{
    return X->adjoint && !X->e ? X->matrix.rows : X->matrix.cols;
}

factor first_columns(factor X, int64_t count)
{
    *(X.adjoint ? &X.matrix.rows : &X.matrix.cols) = count;
    return X;
}

vector factor_times(const factor *X, int64_t count, vector x)
{
    if (!X->e)
        return view_times_each(&X->matrix, X->adjoint, count, x);
    const int64_t n = X->matrix.cols;
    const vector y = vector_zeros(x.length);
    for (int64_t i = 0; i < n; i++) {
        const long double d = creall(before(X->matrix.op, 0, i)),
                          e = i > 0 ? creall(before(X->e, 0, i - 1)) : 0;
        for (int64_t at = i; at < x.length; at += n) {
            y.at[at] = d * x.at[at] + (i > 0 ? e * x.at[at - 1] : 0);
            if (i > 0)
                y.at[at - 1] += e * x.at[at];
        }
    }
    return y;
}

static wide element_of(const factor *X, int64_t i, int64_t j)
{
    if (!X)
        return i == j;
    return X->adjoint ? conjl(view_at(&X->matrix, j, i)) : view_at(&X->matrix, i, j);
}

static long double weight(const operand *w, int64_t j)
{
    return w ? creall(after(w, 0, j)) : 1;
}

/* Of the columns listed, or if that is NULL of the first `count`. */
static long double worst_of(const factor *X, const factor *Y, const factor *Z, const operand *w,
                            const int64_t *listed, int64_t count)
{
    const int64_t m = rows_of(X), inner = rows_of(Y);
    const vector y = vector_zeros(inner * count);
    for (int64_t k = 0; k < count; k++)
        for (int64_t i = 0; i < inner; i++)
            y.at[i + k * inner] = element_of(Y, i, listed ? listed[k] : k);
    const vector product = factor_times(X, count, y);
    long double worst = 0;
    for (int64_t k = 0; k < count; k++) {
        const int64_t j = listed ? listed[k] : k;
        const long double value = weight(w, j);
        long double squares = 0;
        for (int64_t i = 0; i < m; i++)
            squares += squared(product.at[i + k * m] - value * element_of(Z, i, j));
        worst = worst > squares || isnan(worst) ? worst : squares;
    }
    return sqrtl(worst);
}

/* Takes the largest estimate, or a NaN, out of the list. */
static int64_t take_worst(vector estimates)
{
    int64_t worst = 0;
    for (int64_t j = 0; j < estimates.length && !isnan(creall(estimates.at[worst])); j++)
        if (!(creall(estimates.at[j]) <= creall(estimates.at[worst])))
            worst = j;
    estimates.at[worst] = -1;
    return worst;
}

static vector adjoint_times(const factor *X, vector y)
{
    const factor adjoint = adjoint_of(*X);
    return factor_times(&adjoint, PROBES, y);
}

/* For random signs y, a column r has the mean of |r^H y|^2 as its squared length. */
static vector estimates_of(const factor *X, const factor *Y, const factor *Z, const operand *w)
{
    const int64_t m = rows_of(X), n = columns_of(Y);
    const vector y = vector_probe(m * PROBES), estimates = vector_zeros(n);
    for (int64_t i = 0; i < y.length; i++)
        y.at[i] = copysignl(1, creall(y.at[i]));
    const vector first = adjoint_times(Y, adjoint_times(X, y)),
                 second = Z ? adjoint_times(Z, y) : y;
    for (int64_t j = 0; j < n; j++)
        for (int64_t at = j; at < n * PROBES; at += n)
            estimates.at[j] += squared(first.at[at] - weight(w, j) * second.at[at]);
    return estimates;
}

long double worst_column(factor X, factor Y, const factor *Z, const operand *w, bool every_column)
{
    int64_t suspects[SUSPECTS];
    const int64_t n = columns_of(&Y);
    every_column = every_column || n <= 4 * PROBES;
    if (!every_column) {
        const vector estimates = estimates_of(&X, &Y, Z, w);
        for (int k = 0; k < SUSPECTS; k++)
            suspects[k] = take_worst(estimates);
    }
    const long double worst =
        worst_of(&X, &Y, Z, w, every_column ? NULL : suspects, every_column ? n : SUSPECTS);
    vectors_free(0);
    return worst;
}
