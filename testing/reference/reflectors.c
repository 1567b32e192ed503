/* The inputs, and single reflectors. */
#include "reference/reflectors.h"

#include <stdlib.h>

#include "driver/report.h"
#include "reference/product.h"

void add_reflectors(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                    reflector_layout layout, unsigned use)
{
    add_matrix(c, name, type, rows, cols, MagmaFull, use);
    last_operand(c)->pattern.reflectors = layout;
}

/* I - tau v v^H is unitary for tau = (1 + z) / |v|^2 with any z on the unit circle. */
void add_taus(test_case *c, const operand *V)
{
    const view columns = input_view(V);
    const bool plain = !columns.reflectors.direct;
    const int64_t count = plain ? 1 : mb_max(0, columns.cols - columns.reflectors.shift);
    cell_value *tau = calloc((size_t)count + 1, sizeof *tau);
    REQUIRE(tau);
#pragma omp parallel for if (columns.rows * count > PARALLEL_TERMS)
    for (int64_t j = 0; j < count; j++) {
        const long double squares =
            plain ? squared(view_norm(&columns))
                  : view_column_squares(&columns, first_reflector(columns.reflectors) + j);
        const double angle = V->pattern.type.is_complex
                                 ? 1.5 * uniform(scramble(V->pattern.seed - (uint64_t)j), true)
                                 : 0;
        if (squares > 0 && j % 7 != 3 && c->fill != FILL_TRIANGULAR)
            tau[j] = (cell_value){(double)((1 + cosl(angle)) / squares),
                                  (double)(sinl(angle) / squares)};
    }
    add_values(c, "tau", V->pattern.type, count, tau);
}

static double relative(wide difference, long double scale)
{
    return difference == 0 ? 0 : (double)(size_of(difference) / scale);
}

/* One column c of C becomes c - tau u (u^H c) with u = v, and one row the same with u = conj(v). */
static double line_error(bool left, int64_t line, vector u, wide tau, const operand *C)
{
    wide sum = 0;
    long double size = 0;
    for (int64_t i = 0; i < u.length; i++) {
        const wide c = left ? before(C, i, line) : before(C, line, i);
        sum += conjl(u.at[i]) * c;
        size += size_of(u.at[i]) * size_of(c);
    }
    const long double least = least_normal(C->pattern.type);
    size += least * sqrtl((long double)u.length);
    double worst = 0;
    for (int64_t i = 0; i < u.length; i++) {
        const wide c = left ? before(C, i, line) : before(C, line, i);
        const wide found = left ? after(C, i, line) : after(C, line, i);
        const long double scale =
            (tau == 0 ? 0 : size_of(c) + least) + size_of(tau) * size_of(u.at[i]) * size;
        worst = worse(worst, relative(found - (c - tau * sum * u.at[i]), scale));
    }
    return worst;
}

double larf_error(magma_side_t side, bool step_of_qr, const operand *v, const operand *tau,
                  const operand *C)
{
    const bool left = side == MagmaLeft;
    const int64_t lines = left ? C->pattern.cols : C->pattern.rows;
    const wide scale = step_of_qr ? conjl(before(tau, 0, 0)) : before(tau, 0, 0);
    const vector u = vector_zeros(v->pattern.cols);
    for (int64_t i = 0; i < u.length; i++)
        u.at[i] = step_of_qr && i == 0 ? 1 : left ? before(v, 0, i) : conjl(before(v, 0, i));
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if (lines * u.length > PARALLEL_TERMS)
    for (int64_t line = 0; line < lines; line++)
        worst = worse(worst, line_error(left, line, u, scale, C));
    return vectors_free(worst);
}

double larfg_error(const operand *alpha, const operand *x, const operand *tau)
{
    if (alpha->pattern.cols == 0)
        return relative(after(tau, 0, 0), 0);
    const view tail = input_view(x);
    const wide a = before(alpha, 0, 0);
    const long double norm = view_norm(&tail), least = least_normal(x->pattern.type);
    const bool idle = norm == 0 && cimagl(a) == 0;
    const long double beta = idle ? creall(a) : -copysignl(hypotl(cabsl(a), norm), creall(a));
    double worst = worse(relative(after(alpha, 0, 0) - beta, fmaxl(fabsl(beta), least)),
                         relative(after(tau, 0, 0) - (idle ? 0 : (beta - a) / beta), idle ? 0 : 1));
    for (int64_t i = 0; i < tail.cols; i++) {
        const wide v = idle ? 0 : before(x, 0, i) / (a - beta);
        worst = worse(worst, relative(after(x, 0, i) - v, fmaxl(size_of(v), least)));
    }
    return cimagl(after(alpha, 0, 0)) == 0 ? worst : INFINITY;
}
