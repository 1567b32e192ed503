#include "reference/matvec.h"

#include <stdlib.h>

#include "driver/report.h"
#include "options.h"
#include "reference/sample.h"
#include "reference/view.h"

typedef struct {
    wide value;
    long double size;
} sum;

/* x, and the sizes of its elements. */
typedef struct {
    vector values;
    double *sizes;
} factor;

static factor read_factor(matvec p)
{
    const int64_t length = p.x->pattern.cols;
    const factor x = {vector_zeros(length), calloc((size_t)length + 1, sizeof *x.sizes)};
    REQUIRE(x.sizes);
    for (int64_t j = 0; j < length; j++) {
        x.values.at[j] = p.conjugate_x ? conjl(before(p.x, 0, j)) : before(p.x, 0, j);
        x.sizes[j] = (double)size_of(x.values.at[j]);
    }
    return x;
}

static sum row_times_x(matvec p, factor x, int64_t i)
{
    const view A = mirrored_view(p.A);
    sum s = {0};
    for (int64_t first = 0; first < x.values.length; first += PIECE) {
        const int64_t count = mb_min(PIECE, x.values.length - first);
        cell_value a[PIECE];
        view_line(&A, !mb_transposes(p.trans), i, first, first + count, a);
        s.value += piece_dot(a, mb_conjugates(p.trans), x.values.at + first, count,
                             p.x->pattern.type.is_complex);
        /* A whole row's could overflow in double. */
        double size = 0;
#pragma omp simd reduction(+ : size)
        for (int64_t k = 0; k < count; k++)
            size += (fabs(a[k].re) + fabs(a[k].im)) * (x.sizes[first + k] / PIECE);
        s.size += (long double)size * PIECE;
    }
    return s;
}

double matvec_error(const test_case *c, matvec p)
{
    const int64_t length = p.y->pattern.cols, inner = p.x->pattern.cols;
    /* With an empty inner dimension, reference BLAS leaves y as it is. */
    const wide alpha = inner ? c->alpha : 0, beta = inner ? c->beta : 1;
    const long double least = underflow_size(c, inner);
    const factor x = read_factor(p);
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if (length * inner > PARALLEL_TERMS)
    for (int64_t i = 0; i < length; i++) {
        const wide found = after(p.z, 0, i);
        if (!isfinite(size_of(found)))
            worst = NAN;
        if (!is_sampled(i, length, inner))
            continue;
        const sum s = alpha == 0 ? (sum){0} : row_times_x(p, x, i);
        const wide y = beta == 0 ? 0 : before(p.y, 0, i);
        const long double size = size_of(alpha) * s.size + size_of(beta) * size_of(y);
        worst =
            worse(worst, (double)(size_of(found - (alpha * s.value + beta * y)) / (size + least)));
    }
    free(x.sizes);
    return vectors_free(worst);
}
