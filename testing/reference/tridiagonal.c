#include "reference/product.h"
#include "reference/reflectors.h"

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

void hetrd_reconcile(const operand *A, const operand *d, const operand *e)
{
    const bool lower = A->pattern.part == MagmaLower;
    for (int64_t i = 0; i < d->pattern.cols; i++) {
        set_after(A, i, i, after(d, 0, i));
        if (i > 0)
            set_after(A, i - !lower, i - lower, after(e, 0, i - 1));
    }
}

double hetrd_error(const operand *A, const operand *d, const operand *e, const operand *tau)
{
    if (!holds_tridiagonal(A, d, e))
        return INFINITY;
    const view old = mirrored_view(A);
    const int64_t n = old.rows;
    const product Q = {{A, true, MagmaFull, tridiagonal_layout(old.part, n), .rows = n, .cols = n},
                       result_view(tau)};
    /* A Q x = Q T x. Here T meets x itself, of which no element is small enough to hide one of T.
     */
    const vector x = vector_probe(n);
    const double residual =
        vector_error(product_times(&Q, false, tridiagonal_times(d, e, x)),
                     view_times(&old, false, product_times(&Q, false, x)), view_scale(&old));
    return vectors_free(worse(residual, product_error(&Q)) / hetrd_growth(n));
}
