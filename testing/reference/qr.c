/* Products of reflectors. */
#include "reference/reflectors.h"
#include "reference/view.h"

typedef struct {
    view V, tau;
} product;

static long double growth(int64_t order)
{
    return 1 + sqrtl((long double)order) / 8;
}

/* Q x or Q^H x, one reflector at a time. */
static vector product_times(const product *Q, bool adjoint, vector x)
{
    const int64_t order = Q->V.rows, count = Q->V.cols;
    const bool forward = Q->V.reflectors.direct == MagmaForward;
    const vector y = vector_resized(x, order), v = vector_zeros(order);
    for (int64_t step = 0; step < count; step++) {
        const int64_t j = adjoint == forward ? step : count - 1 - step;
        const int64_t begin = forward ? j : 0, end = forward ? order : order - count + j + 1;
        const wide tau = adjoint ? conjl(view_at(&Q->tau, 0, j)) : view_at(&Q->tau, 0, j);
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

/* (I - V op(T) V^H) x */
static vector block_times(const view *V, const view *T, bool adjoint, vector x)
{
    return vector_minus(x, view_times(V, false, view_times(T, adjoint, view_times(V, true, x))));
}

double larft_error(const operand *V, const operand *tau, const operand *T)
{
    const product Q = {input_view(V), input_view(tau)};
    const view triangle = result_view(T);
    /* Most of a long random vector would be orthogonal to V, and never meet T. */
    const vector x = view_times(&Q.V, false, vector_probe(Q.V.cols));
    return vectors_free(vector_error(block_times(&Q.V, &triangle, false, x),
                                     product_times(&Q, false, x),
                                     sqrtl((long double)Q.V.cols) * growth(Q.V.rows)));
}

double larfb_error(const test_case *c, const operand *V, const operand *T, const operand *C)
{
    const view columns = input_view(V), triangle = input_view(T), old = input_view(C),
               new = result_view(C);
    const bool adjoint = c->trans != MagmaNoTrans;
    const vector x = vector_probe(c->n);
    const vector expected =
        c->side == MagmaLeft
            ? block_times(&columns, &triangle, adjoint, view_times(&old, false, x))
            : view_times(&old, false, block_times(&columns, &triangle, adjoint, x));
    /* A random T, unlike a true one, has a norm near sqrt(k). */
    const long double scale =
        view_norm(&old) * (1 + sqrtl((long double)c->k)) * growth(columns.rows);
    return vectors_free(vector_error(view_times(&new, false, x), expected, scale));
}

double unmqr_error(const test_case *c, const operand *A, const operand *tau, const operand *C)
{
    const product Q = {input_view(A), input_view(tau)};
    const view old = input_view(C), new = result_view(C);
    const bool adjoint = c->trans != MagmaNoTrans;
    const vector x = vector_probe(c->n);
    const vector expected = c->side == MagmaLeft
                                ? product_times(&Q, adjoint, view_times(&old, false, x))
                                : view_times(&old, false, product_times(&Q, adjoint, x));
    return vectors_free(
        vector_error(view_times(&new, false, x), expected, view_norm(&old) * growth(Q.V.rows)));
}

double ungqr_error(const operand *A, const operand *tau)
{
    const product Q = {input_view(A), input_view(tau)};
    const view found = result_view(A);
    const vector x = vector_probe(found.cols), y = view_times(&found, false, x);
    const long double scale = sqrtl((long double)found.cols) * growth(found.rows);
    return vectors_free(worse(vector_error(y, product_times(&Q, false, x), scale),
                              vector_error(view_times(&found, true, y), x, scale)));
}

/* |H^H H - I| for one reflector. LAPACK's tau is 0, or has a real part of 1 to 2 and a real beta.
 */
static double reflector_error(const product *Q, int64_t j)
{
    const wide tau = view_at(&Q->tau, 0, j);
    const long double squares = view_column_squares(&Q->V, j);
    if (cimagl(after(Q->V.op, j, j)) != 0 || (tau != 0 && creall(tau) < 0.999))
        return INFINITY;
    return (double)(squares * fabsl(squared(tau) * squares - 2 * creall(tau)) / growth(Q->V.rows));
}

double geqrf_error(const operand *A, const operand *tau)
{
    const view old = input_view(A);
    const int64_t m = old.rows, n = old.cols, k = mb_min(m, n);
    const product Q = {{A, true, MagmaFull, {MagmaForward, MagmaColumnwise, k, false}, m, k},
                       result_view(tau)};
    const view R = {A, true, MagmaUpper, .rows = k, .cols = n};
    const long double least = A->pattern.type.is_double ? DBL_MIN : FLT_MIN;
    const vector x = vector_probe(n), y = vector_probe(m);
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if (m * n > PARALLEL_TERMS)
    for (int64_t j = 0; j < n; j++) {
        x.at[j] /= fmaxl(sqrtl(view_column_squares(&old, j)), least);
        worst = worse(worst, j < k ? reflector_error(&Q, j) : 0);
    }
    const double residual =
        vector_error(product_times(&Q, false, view_times(&R, false, x)), view_times(&old, false, x),
                     sqrtl((long double)n) * growth(m));
    const double orthogonality = vector_error(product_times(&Q, true, product_times(&Q, false, y)),
                                              y, sqrtl((long double)m) * growth(m));
    return vectors_free(worse(worst, worse(residual, orthogonality)));
}
