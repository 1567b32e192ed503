#include "reference/pivoted_qr.h"

#include "reference/product.h"
#include "reference/reflectors.h"

/* Step i had the part of each later column that R holds from row i on. Underflow may hide a
 * part that is also below the rounding of its whole column. */
static double greed_error(const operand *A, int64_t k, int64_t n, long double least)
{
    const long double slack = 1 + 16 * sqrtl(unit_roundoff(A->pattern.type));
    const view R = {A, true, MagmaUpper, .rows = k, .cols = n};
    const vector pivots = vector_zeros(k);
    for (int64_t i = 0; i < k; i++)
        pivots.at[i] = squared(after(A, i, i));
    double worst = 0;
    for (int64_t j = 1; j < n; j++) {
        const long double hidden =
            fminl(least, unit_roundoff(A->pattern.type) * sqrtl(view_column_squares(&R, j)));
        long double squares = 0;
        for (int64_t i = mb_min(j, k - 1); i >= 0; i--) {
            squares += squared(after(A, i, j));
            const long double excess =
                sqrtl(squares) - hidden - slack * sqrtl(creall(pivots.at[i]));
            if (excess > 0)
                worst = worse(worst, (double)(excess / fmaxl(sqrtl(squares), least)));
        }
    }
    return worst;
}

double geqp3_error(const operand *A, const operand *jpvt, const operand *tau)
{
    const view old = input_view(A);
    const int64_t m = old.rows, n = old.cols, k = mb_min(m, n);
    const long double least = least_normal(A->pattern.type) * sqrtl((long double)mb_max(1, m));
    const vector x = vector_probe(n), unpermuted = vector_zeros(n);
    for (int64_t j = 0; j < n; j++) {
        const int64_t from = (int64_t)creall(after(jpvt, 0, j)) - 1;
        if (from < 0 || from >= n || unpermuted.at[from] != 0)
            return vectors_free(INFINITY);
        x.at[j] /= fmaxl(sqrtl(view_column_squares(&old, from)), least);
        unpermuted.at[from] = x.at[j];
    }
    if (k == 0)
        return vectors_free(0);
    const product Q = {
        {A, true, MagmaFull, {MagmaForward, MagmaColumnwise, .count = k}, .rows = m, .cols = k},
        result_view(tau)};
    const view R = {A, true, MagmaUpper, .rows = k, .cols = n};
    const double residual =
        vector_error(product_times(&Q, false, view_times(&R, false, x)),
                     view_times(&old, false, unpermuted), sqrtl((long double)n) * growth(m));
    return vectors_free(
        worse(worse(residual, product_error(&Q) / growth(m)), greed_error(A, k, n, least)));
}
