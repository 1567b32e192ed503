#include "reference/product.h"

static wide tau_of(const product *Q, int64_t j)
{
    const int64_t at = j - first_reflector(Q->V.reflectors);
    return at >= 0 && at < Q->tau.cols ? view_at(&Q->tau, 0, at) : 0;
}

vector product_times(const product *Q, bool adjoint, vector x)
{
    const int64_t order = Q->V.rows, count = Q->V.cols;
    const bool forward = Q->V.reflectors.direct == MagmaForward;
    const vector y = vector_resized(x, order), v = vector_zeros(order);
    for (int64_t step = 0; step < count; step++) {
        const int64_t j = adjoint == forward ? step : count - 1 - step;
        const int64_t begin = forward ? j : 0, end = forward ? order : order - count + j + 1;
        const wide tau = adjoint ? conjl(tau_of(Q, j)) : tau_of(Q, j);
        wide sum = 0;
#pragma omp parallel if (end - begin > PARALLEL_TERMS)
        {
#pragma omp for reduction(+ : sum)
            for (int64_t i = begin; i < end; i++) {
                v.at[i] = view_at(&Q->V, i, j);
                sum += conjl(v.at[i]) * y.at[i];
            }
            const wide scale = tau * sum;
#pragma omp for nowait
            for (int64_t i = begin; i < end; i++)
                y.at[i] -= scale * v.at[i];
        }
    }
    return y;
}

/* |H^H H - I|. LAPACK's tau is 0, or has a real part of 1 to 2, and beta is real. */
static double reflector_error(const product *Q, int64_t j)
{
    const reflector_layout layout = Q->V.reflectors;
    const wide tau = tau_of(Q, j);
    const wide beta =
        after(Q->V.op, j + (layout.direct == MagmaForward ? layout.shift : -layout.shift), j);
    const long double squares = view_column_squares(&Q->V, j);
    if (cimagl(beta) != 0 || (tau != 0 && creall(tau) < 0.999))
        return INFINITY;
    return (double)(squares * fabsl(squared(tau) * squares - 2 * creall(tau)) / growth(Q->V.rows));
}

double product_error(const product *Q)
{
    const int64_t order = Q->V.rows, first = first_reflector(Q->V.reflectors);
    const vector y = vector_probe(order);
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if (order * Q->tau.cols > PARALLEL_TERMS)
    for (int64_t j = 0; j < Q->tau.cols; j++)
        worst = worse(worst, reflector_error(Q, first + j));
    return worse(worst, vector_error(product_times(Q, true, product_times(Q, false, y)), y,
                                     sqrtl((long double)order) * growth(order)));
}
