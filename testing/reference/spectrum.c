#include "reference/spectrum.h"

#include <stdlib.h>

#include "driver/report.h"

static tridiagonal tridiagonal_zeros(int64_t n)
{
    long double *memory = calloc(2 * (size_t)n + 1, sizeof *memory);
    REQUIRE(memory);
    return (tridiagonal){.n = n, .diagonal = memory, .squares = memory + n};
}

void tridiagonal_free(tridiagonal T)
{
    free(T.diagonal);
}

tridiagonal tridiagonal_of(view d, view e, int exponent)
{
    const tridiagonal T = tridiagonal_zeros(d.cols);
    for (int64_t i = 0; i < T.n; i++) {
        T.diagonal[i] = ldexpl(creall(view_at(&d, 0, i)), exponent);
        T.squares[i] = i > 0 ? ldexpl(squared(view_at(&e, 0, i - 1)), 2 * exponent) : 0;
    }
    return T;
}

/* The lower triangle of A becomes that of H A H, for H = I - v v^H. */
static void reflect(int64_t n, wide *A, int64_t ld, const wide *v, wide *w)
{
    for (int64_t i = 0; i < n; i++)
        w[i] = 0;
    long double product = 0;
    for (int64_t j = 0; j < n; j++) {
        wide sum = creall(A[j + j * ld]) * v[j];
        for (int64_t i = j + 1; i < n; i++) {
            w[i] += A[i + j * ld] * v[j];
            sum += conjl(A[i + j * ld]) * v[i];
        }
        w[j] += sum;
        product += creall(conjl(v[j]) * w[j]);
    }
    for (int64_t i = 0; i < n; i++)
        w[i] -= product / 2 * v[i];
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = j; i < n; i++)
            A[i + j * ld] -= v[i] * conjl(w[j]) + w[i] * conjl(v[j]);
}

tridiagonal tridiagonal_reduce(const view *A)
{
    const int64_t n = A->rows;
    const tridiagonal T = tridiagonal_zeros(n);
    wide *B = calloc((size_t)(n * (n + 1)) + 1, sizeof *B);
    REQUIRE(B);
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = j; i < n; i++)
            B[i + j * n] = view_at(A, i, j);
    for (int64_t k = 0; k < n; k++) {
        wide *v = B + k + 1 + k * n;
        const int64_t rest = n - k - 1;
        long double squares = 0;
        for (int64_t i = 0; i < rest; i++)
            squares += squared(v[i]);
        T.diagonal[k] = creall(B[k + k * n]);
        /* What is smaller is no double's square, but what rounding has left of a zero. */
        if (squares < 0x1p-4000L)
            continue;
        T.squares[k + 1] = squares;
        const long double norm = sqrtl(squares), head = cabsl(v[0]);
        v[0] += head > 0 ? v[0] * (norm / head) : norm;
        const long double scale = 1 / sqrtl(norm * (norm + head));
        for (int64_t i = 0; i < rest; i++)
            v[i] *= scale;
        reflect(rest, v + n, n, v, B + n * n);
    }
    free(B);
    return T;
}

long double tridiagonal_norm(tridiagonal T)
{
    long double most = 0;
    for (int64_t i = 0; i < T.n; i++)
        most = fmaxl(most, T.diagonal[i] * T.diagonal[i] + T.squares[i] +
                               (i + 1 < T.n ? T.squares[i + 1] : 0));
    return sqrtl(most);
}

typedef struct {
    int64_t least, most;
} bounds;

/* How many eigenvalues are at most x, if each may move by `distance`. That is the number of
 * negative pivots of T - x I. */
static bounds count_up_to(tridiagonal T, long double x, long double distance)
{
    const long double low = x - distance, high = x + distance, below_zero = -0x1p-8000L;
    long double low_pivot = 1, high_pivot = 1;
    bounds count = {0, 0};
    for (int64_t i = 0; i < T.n; i++) {
        low_pivot = T.diagonal[i] - low - T.squares[i] / low_pivot;
        high_pivot = T.diagonal[i] - high - T.squares[i] / high_pivot;
        low_pivot = low_pivot == 0 ? below_zero : low_pivot;
        high_pivot = high_pivot == 0 ? below_zero : high_pivot;
        count.least += low_pivot < 0;
        count.most += high_pivot < 0;
    }
    return count;
}

/* The range and each value bound the number of eigenvalues before w's first. They must agree. */
static bool fits(const test_case *c, tridiagonal T, const operand *w, int64_t count,
                 long double distance)
{
    int64_t least = c->range == MagmaRangeI ? c->il - 1 : 0, most = least;
    if (c->range == MagmaRangeV) {
        const bounds low = count_up_to(T, c->vl, distance), high = count_up_to(T, c->vu, distance);
        least = mb_max(low.least, high.least - count);
        most = mb_min(low.most, high.most - count);
    }
#pragma omp parallel for reduction(max                                                             \
                                   : least) reduction(min                                          \
                                                      : most) if (count * T.n > PARALLEL_TERMS)
    for (int64_t k = 0; k < count; k++) {
        const bounds near = count_up_to(T, creall(after(w, 0, k)), distance);
        least = mb_max(least, near.least - k);
        most = mb_min(most, near.most - 1 - k);
    }
    return least <= most;
}

double spectrum_error(const test_case *c, tridiagonal T, const operand *w, int64_t count,
                      long double scale)
{
    const double unit = unit_roundoff(w->pattern.type), limit = 4096 * unit;
    double low = unit, high = limit;
    for (int step = 0; step < 5; step++) {
        const double middle = sqrt(low * high);
        if (fits(c, T, w, count, middle * scale))
            high = middle;
        else
            low = middle;
    }
    return high < limit || fits(c, T, w, count, limit * scale) ? high : INFINITY;
}
