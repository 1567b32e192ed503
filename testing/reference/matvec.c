#include "reference/matvec.h"

#include "reference/sample.h"

typedef struct {
    long double re, im;
    double size;
} sum;

static double size_of(wide a)
{
    return (double)(fabsl(creall(a)) + fabsl(cimagl(a)));
}

static cell_value element(const pattern *A, int64_t i, int64_t j)
{
    const bool mirrored = (A->part == MagmaLower && i < j) || (A->part == MagmaUpper && i > j);
    cell_value a = mirrored ? pattern_element(A, j, i) : pattern_element(A, i, j);
    if (A->real_diagonal)
        a.im = i == j ? 0 : mirrored ? -a.im : a.im;
    return a;
}

static sum row_times_x(matvec p, int64_t i)
{
    const bool transposed = p.trans == MagmaTrans || p.trans == MagmaConjTrans;
    const double a_sign = p.trans == MagmaConjTrans || p.trans == MagmaConjNoTrans ? -1 : 1;
    const double x_sign = p.conjugate_x ? -1 : 1;
    sum s = {0};
    for (int64_t j = 0; j < p.x->pattern.cols; j++) {
        const cell_value a = element(&p.A->pattern, transposed ? j : i, transposed ? i : j);
        const cell_value x = pattern_element(&p.x->pattern, 0, j);
        const long double a_re = a.re, a_im = a_sign * a.im, x_im = x_sign * x.im;
        s.re += a_re * x.re - a_im * x_im;
        s.im += a_re * x_im + a_im * x.re;
        s.size += (fabs(a.re) + fabs(a.im)) * (fabs(x.re) + fabs(x.im));
    }
    return s;
}

double matvec_error(const test_case *c, matvec p)
{
    const int64_t length = p.y->pattern.cols, inner = p.x->pattern.cols;
    /* With an empty inner dimension, reference BLAS leaves y as it is. */
    const wide alpha = inner ? c->alpha : 0, beta = inner ? c->beta : 1;
    double worst = 0;
    bool has_nan = false;
#pragma omp parallel for reduction(max : worst) reduction(|| : has_nan) if (length * inner > 20000)
    for (int64_t i = 0; i < length; i++) {
        if (!is_sampled(i, length, inner)) {
            has_nan = has_nan || !isfinite(size_of(after(p.z, 0, i)));
            continue;
        }
        const sum s = alpha == 0 ? (sum){0} : row_times_x(p, i);
        const wide y = beta == 0 ? 0 : before(p.y, 0, i);
        const double difference = size_of(after(p.z, 0, i) - (alpha * WIDE(s.re, s.im) + beta * y));
        has_nan = has_nan || !isfinite(difference);
        if (difference > 0)
            worst =
                fmax(worst, difference / (size_of(alpha) * s.size + size_of(beta) * size_of(y)));
    }
    return has_nan ? NAN : worst;
}
