/* Blocks of reflectors, and QR. */
#include "reference/product.h"
#include "reference/reflectors.h"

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
        view_scale(&old) * (1 + sqrtl((long double)c->k)) * growth(columns.rows);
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
        vector_error(view_times(&new, false, x), expected, view_scale(&old) * growth(Q.V.rows)));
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

double geqrf_error(const operand *A, const operand *tau)
{
    const view old = input_view(A);
    const int64_t m = old.rows, n = old.cols, k = mb_min(m, n);
    const product Q = {
        {A, true, MagmaFull, {MagmaForward, MagmaColumnwise, .count = k}, .rows = m, .cols = k},
        result_view(tau)};
    const view R = {A, true, MagmaUpper, .rows = k, .cols = n};
    const long double least = least_normal(A->pattern.type) * sqrtl((long double)m);
    const vector x = vector_probe(n);
#pragma omp parallel for if (m * n > PARALLEL_TERMS)
    for (int64_t j = 0; j < n; j++)
        x.at[j] /= fmaxl(sqrtl(view_column_squares(&old, j)), least);
    const double residual =
        vector_error(product_times(&Q, false, view_times(&R, false, x)), view_times(&old, false, x),
                     sqrtl((long double)n) * growth(m));
    return vectors_free(worse(residual, product_error(&Q) / growth(m)));
}
