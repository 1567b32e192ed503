#include "reference/product.h"

#include <stdlib.h>

#include "driver/report.h"

static wide tau_of(const product *Q, int64_t j)
{
    const int64_t at = j - first_reflector(Q->V.reflectors);
    return at >= 0 && at < Q->tau.cols ? view_at(&Q->tau, 0, at) : 0;
}

/* y loses tau v (v^H y), for the v that is column j and is zero outside these rows. */
static void reflect(const view *V, int64_t j, int64_t begin, int64_t end, wide tau, cell_value *v,
                    wide *y)
{
    const bool is_complex = V->op->pattern.type.is_complex;
    wide sum = 0;
#pragma omp parallel if (end - begin > 8 * PIECE)
    {
#pragma omp for schedule(static) reduction(+ : sum)
        for (int64_t first = begin; first < end; first += PIECE) {
            const int64_t count = mb_min(PIECE, end - first);
            view_line(V, false, j, first, first + count, v + first);
            sum += piece_dot(v + first, true, y + first, count, is_complex);
        }
        const long double re = creall(tau * sum), im = cimagl(tau * sum);
#pragma omp for schedule(static) nowait
        for (int64_t first = begin; first < end; first += PIECE)
            for (int64_t i = first; i < mb_min(first + PIECE, end); i++) {
                long double *parts = (long double *)&y[i];
                parts[0] -= is_complex ? re * v[i].re - im * v[i].im : re * v[i].re;
                if (is_complex)
                    parts[1] -= re * v[i].im + im * v[i].re;
            }
    }
}

vector product_times(const product *Q, bool adjoint, vector x)
{
    const int64_t order = Q->V.rows, count = Q->V.cols;
    const bool forward = Q->V.reflectors.direct == MagmaForward;
    const vector y = vector_resized(x, order);
    cell_value *v = calloc((size_t)order + 1, sizeof *v);
    REQUIRE(v);
    for (int64_t step = 0; step < count; step++) {
        const int64_t j = adjoint == forward ? step : count - 1 - step;
        reflect(&Q->V, j, forward ? j : 0, forward ? order : order - count + j + 1,
                adjoint ? conjl(tau_of(Q, j)) : tau_of(Q, j), v, y.at);
    }
    free(v);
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
    return (double)(squares * fabsl(squared(tau) * squares - 2 * creall(tau)));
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
                                     sqrtl((long double)order)));
}
