#include "reference/ldl.h"

#include <stdlib.h>

#include "driver/report.h"
#include "reference/triangular.h"

/* Indices count in the order of elimination, which in an upper triangle is from the end. */
typedef struct {
    view A;
    const operand *pivots;
} factors;

static int64_t stored(magma_uplo_t uplo, int64_t n, int64_t i)
{
    return uplo == MagmaLower ? i : n - 1 - i;
}

void add_ldl_pivots(test_case *c, int64_t n)
{
    cell_value *pivots = calloc((size_t)n + 1, sizeof *pivots);
    REQUIRE(pivots);
    for (int64_t k = 0; k < n; k++) {
        const uint64_t drawn = scramble(c->seed + (uint64_t)k + 1);
        const bool is_block = k + 1 < n && drawn >> 63;
        k += is_block;
        const double p = (double)stored(c->uplo, n, k + (int64_t)(drawn % (uint64_t)(n - k))) + 1;
        pivots[stored(c->uplo, n, k)].re = pivots[stored(c->uplo, n, k - is_block)].re =
            is_block ? -p : p;
    }
    add_values(c, "ipiv", integer_type, n, pivots);
}

static int64_t index_of(const factors *f, int64_t i)
{
    return stored(f->A.part, f->A.rows, i);
}

static int64_t pivot_at(const factors *f, int64_t k)
{
    return (int64_t)creall((f->A.result ? after : before)(f->pivots, 0, index_of(f, k)));
}

static wide element_of(const factors *f, int64_t i, int64_t j)
{
    if (f->A.result)
        return after(f->A.op, index_of(f, i), index_of(f, j));
    const wide a = before(f->A.op, index_of(f, i), index_of(f, j));
    return i == j && f->A.op->pattern.real_diagonal ? creall(a) : a;
}

static wide mirror_of(const factors *f, wide a)
{
    return f->A.op->pattern.real_diagonal ? conjl(a) : a;
}

static bool are_sound(const factors *f)
{
    const int64_t n = f->A.rows;
    for (int64_t k = 0; k < n; k++) {
        const int64_t pivot = pivot_at(f, k), p = index_of(f, llabs(pivot) - 1);
        if (pivot < 0 && (++k == n || pivot_at(f, k) != pivot))
            return false;
        if (p < k || p >= n)
            return false;
    }
    return true;
}

/* The product of the factors with x. The way down applies their adjoints and D, and the way back
 * the factors themselves. */
static vector product_with(const factors *f, vector given)
{
    const int64_t n = f->A.rows;
    const vector x = vector_resized(given, n);
#define X(i) x.at[index_of(f, i)]
    for (int is_back = 0; is_back <= 1; is_back++)
        for (int64_t done = 0, order = 0; done < n; done += order) {
            const int64_t pivot = pivot_at(f, is_back ? n - 1 - done : done);
            order = pivot < 0 ? 2 : 1;
            const int64_t k = is_back ? n - done - order : done, last = k + order - 1,
                          p = index_of(f, llabs(pivot) - 1);
            for (int64_t j = k; is_back && j <= last; j++)
                for (int64_t i = last + 1; i < n; i++)
                    X(i) += element_of(f, i, j) * X(j);
            const wide kept = X(p);
            X(p) = X(last);
            X(last) = kept;
            if (is_back)
                continue;
            wide y[2] = {X(k), X(last)};
            for (int64_t j = k; j <= last; j++)
                for (int64_t i = last + 1; i < n; i++)
                    y[j - k] += mirror_of(f, element_of(f, i, j)) * X(i);
            X(k) = element_of(f, k, k) * y[0];
            if (order == 2) {
                X(k) += mirror_of(f, element_of(f, last, k)) * y[1];
                X(last) = element_of(f, last, k) * y[0] + element_of(f, last, last) * y[1];
            }
        }
#undef X
    return x;
}

double hetrf_error(const operand *A, const operand *pivots, const operand *info)
{
    const factors f = {result_view(A), pivots};
    const view old = mirrored_view(A);
    if (!are_sound(&f))
        return INFINITY;
    int64_t first_zero = 0;
    for (int64_t k = old.rows - 1; k >= 0; k--) {
        if (A->pattern.real_diagonal && cimagl(element_of(&f, k, k)) != 0)
            return INFINITY;
        if (pivot_at(&f, k) > 0 && element_of(&f, k, k) == 0)
            first_zero = index_of(&f, k) + 1;
    }
    /* The pivoting bounds the growth of the elements only loosely. */
    const long double scale = view_scale(&old) * growth(old.rows) * growth(old.rows);
    const vector x = vector_probe(old.cols);
    return vectors_free(
        worse(info_error(info, first_zero),
              vector_error(product_with(&f, x), view_times(&old, false, x), scale)));
}

double hetrs_error(const operand *A, const operand *pivots, const operand *B)
{
    const factors f = {input_view(A), pivots};
    const view X = result_view(B), old = input_view(B);
    const vector x = vector_probe(X.cols);
    return vectors_free(vector_error(product_with(&f, view_times(&X, false, x)),
                                     view_times(&old, false, x), view_scale(&X) * growth(X.rows)));
}
