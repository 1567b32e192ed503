#include "reference/product.h"
#include "reference/reflectors.h"

static vector hermitian_times(const view *triangle, vector x)
{
    const vector y = view_times(triangle, false, x), mirrored = view_times(triangle, true, x);
    for (int64_t i = 0; i < x.length; i++)
        y.at[i] += mirrored.at[i] - creall(view_at(triangle, i, i)) * x.at[i];
    return y;
}

static vector tridiagonal_times(const operand *d, const operand *e, vector x)
{
    const vector y = vector_zeros(x.length);
    for (int64_t i = 0; i < x.length; i++)
        y.at[i] = after(d, 0, i) * x.at[i] + (i > 0 ? after(e, 0, i - 1) * x.at[i - 1] : 0) +
                  (i + 1 < x.length ? after(e, 0, i) * x.at[i + 1] : 0);
    return y;
}

static bool holds_tridiagonal(const operand *A, const operand *d, const operand *e)
{
    const bool lower = A->pattern.part == MagmaLower;
    for (int64_t i = 0; i < d->pattern.cols; i++)
        if (after(A, i, i) != after(d, 0, i) ||
            (i > 0 && after(A, i - !lower, i - lower) != after(e, 0, i - 1)))
            return false;
    return true;
}

double hetrd_error(const operand *A, const operand *d, const operand *e, const operand *tau)
{
    if (!holds_tridiagonal(A, d, e))
        return INFINITY;
    const view old = input_view(A);
    const int64_t n = old.rows;
    const product Q = {{A, true, MagmaFull, tridiagonal_layout(old.part, n), n, n},
                       result_view(tau)};
    const vector x = vector_probe(n);
    const vector found =
        product_times(&Q, false, tridiagonal_times(d, e, product_times(&Q, true, x)));
    const double residual =
        vector_error(found, hermitian_times(&old, x), view_norm(&old) * growth(n));
    return vectors_free(worse(residual, product_error(&Q)));
}
