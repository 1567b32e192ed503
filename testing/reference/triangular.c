#include "reference/triangular.h"

#include <stdlib.h>

#include "driver/report.h"

/* The eigenvalues of a random Hermitian matrix are within 1.7 sqrt(n) of zero. */
static double safe_shift(int64_t n)
{
    return 2 + 2 * sqrt((double)n);
}

void add_definite(test_case *c, const char *name, element_type type, int64_t n, unsigned use)
{
    add_matrix(c, name, type, n, n, c->uplo, use | REAL_DIAGONAL);
    last_operand(c)->pattern.shift = safe_shift(n);
    last_operand(c)->leeway = 2 * growth(n);
}

void add_factors(test_case *c, const char *name, element_type type, int64_t n, magma_uplo_t part,
                 unsigned use)
{
    add_matrix(c, name, type, n, n, part, use | FACTOR);
    last_operand(c)->pattern.shift = safe_shift(n);
    last_operand(c)->pattern.exponent = unit_norm_exponent(n) - 1;
    last_operand(c)->leeway = 3 * growth(n);
}

void add_random_pivots(test_case *c, int64_t n)
{
    cell_value *pivots = calloc((size_t)n + 1, sizeof *pivots);
    REQUIRE(pivots);
    for (int64_t i = 0; i < n; i++)
        pivots[i].re =
            (double)(i + 1 + (int64_t)(scramble(c->seed + (uint64_t)i + 1) % (uint64_t)(n - i)));
    add_values(c, "ipiv", integer_type, n, pivots);
}

void add_info(test_case *c)
{
    add_vector(c, "dinfo", integer_type, 1, 1, WRITTEN | ADJACENT);
}

/* Reflectors have the same ones and zeros. */
static view with_unit_diagonal(view A)
{
    A.reflectors = (reflector_layout){A.part == MagmaLower ? MagmaForward : MagmaBackward,
                                      MagmaColumnwise, .count = A.cols};
    return A;
}

factored as_triangle(view A, magma_diag_t diag)
{
    return as_matrix(diag == MagmaUnit ? with_unit_diagonal(A) : A);
}

factored as_cholesky(view A)
{
    return (factored){
        .count = 2, .factors = {A, A}, .adjoint = {A.part == MagmaUpper, A.part == MagmaLower}};
}

factored as_lu(view A, const operand *pivots)
{
    view L = A, U = A;
    L.part = MagmaLower;
    U.part = MagmaUpper;
    L.cols = U.rows = mb_min(A.rows, A.cols);
    return (factored){.pivots = pivots, .count = 2, .factors = {with_unit_diagonal(L), U}};
}

static int64_t pivot_row(const operand *pivots, int64_t i)
{
    return (int64_t)creall((pivots->is_result ? after : before)(pivots, 0, i)) - 1;
}

/* x = P x, or P^T x. */
static void permute(const operand *pivots, bool transposed, vector x)
{
    for (int64_t step = 0; pivots && step < pivots->pattern.cols; step++) {
        const int64_t i = transposed ? step : pivots->pattern.cols - 1 - step,
                      p = pivot_row(pivots, i);
        const wide old = x.at[i];
        x.at[i] = x.at[p];
        x.at[p] = old;
    }
}

static void conjugate_if(bool wanted, vector x)
{
    for (int64_t i = 0; wanted && i < x.length; i++)
        x.at[i] = conjl(x.at[i]);
}

vector factored_times(const factored *A, magma_trans_t trans, vector x)
{
    const bool adjoint = trans != MagmaNoTrans, conjugated = trans == MagmaTrans;
    x = vector_resized(x, x.length);
    conjugate_if(conjugated, x);
    permute(adjoint ? A->pivots : NULL, true, x);
    for (int step = 0; step < A->count; step++) {
        const int i = adjoint ? step : A->count - 1 - step;
        x = view_times(&A->factors[i], A->adjoint[i] != adjoint, x);
    }
    permute(adjoint ? NULL : A->pivots, false, x);
    conjugate_if(conjugated, x);
    return x;
}

long double factored_size(const factored *A)
{
    long double size = 1;
    for (int i = 0; i < A->count; i++)
        size *= view_scale(&A->factors[i]) / sqrtl((long double)mb_max(1, A->factors[i].cols));
    return size;
}

double info_error(const operand *info, int64_t expected)
{
    return after(info, 0, 0) == expected ? 0 : INFINITY;
}

/* A pivot has the largest |re| + |im|, so a complex multiplier can reach the root of 2. */
static bool has_small_multipliers(const view *L)
{
    const double limit =
        (L->op->pattern.type.is_complex ? 2 : 1) * (1 + 16 * unit_roundoff(L->op->pattern.type));
    bool small = true;
#pragma omp parallel for reduction(&& : small) if (L->rows * L->cols > PARALLEL_TERMS)
    for (int64_t j = 0; j < L->cols; j++)
        for (int64_t first = j; first < L->rows; first += PIECE) {
            const int64_t count = mb_min(PIECE, L->rows - first);
            cell_value l[PIECE];
            view_line(L, false, j, first, first + count, l);
            for (int64_t k = 0; k < count; k++)
                small = small && l[k].re * l[k].re + l[k].im * l[k].im <= limit;
        }
    return small;
}

double getrf_error(const operand *A, const operand *pivots, const operand *info)
{
    const view old = input_view(A);
    const factored found = as_lu(result_view(A), pivots);
    int64_t first_zero = 0;
    for (int64_t i = pivots->pattern.cols - 1; i >= 0; i--) {
        if (pivot_row(pivots, i) < i || pivot_row(pivots, i) >= old.rows)
            return INFINITY;
        first_zero = after(A, i, i) == 0 ? i + 1 : first_zero;
    }
    if (!has_small_multipliers(&found.factors[0]))
        return INFINITY;
    const vector x = vector_probe(old.cols);
    const long double scale =
        factored_size(&found) * sqrtl((long double)old.cols) * growth(pivots->pattern.cols);
    return vectors_free(
        worse(info_error(info, first_zero), vector_error(factored_times(&found, MagmaNoTrans, x),
                                                         view_times(&old, false, x), scale)));
}

double potrf_error(const operand *A)
{
    const view old = mirrored_view(A);
    const factored found = as_cholesky(result_view(A));
    for (int64_t i = 0; i < old.rows; i++)
        if (!(creall(after(A, i, i)) > 0) || cimagl(after(A, i, i)) != 0)
            return INFINITY;
    const vector x = vector_probe(old.cols);
    return vectors_free(vector_error(factored_times(&found, MagmaNoTrans, x),
                                     view_times(&old, false, x),
                                     view_scale(&old) * growth(old.rows)));
}

static vector scaled(wide alpha, vector x)
{
    for (int64_t i = 0; i < x.length; i++)
        x.at[i] *= alpha;
    return x;
}

/* |alpha op(A) X - beta Y|, or with X op(A), relative to the size of the first. */
static double difference(const factored *A, magma_side_t side, magma_trans_t trans, wide alpha,
                         view X, wide beta, view Y)
{
    const vector x = vector_probe(X.cols);
    const vector product = side == MagmaLeft ? factored_times(A, trans, view_times(&X, false, x))
                                             : view_times(&X, false, factored_times(A, trans, x));
    const long double scale =
        cabsl(alpha) * factored_size(A) * view_scale(&X) * growth(A->factors[0].rows);
    return vectors_free(vector_error(scaled(alpha, product), scaled(beta, view_times(&Y, false, x)),
                                     fmaxl(scale, view_scale(&Y))));
}

/* For alpha = 0, with which nothing is read. */
static double zero_error(const operand *B)
{
    const view found = result_view(B);
    return view_norm(&found) == 0 ? 0 : INFINITY;
}

double solution_error(const factored *A, magma_side_t side, magma_trans_t trans, wide alpha,
                      const operand *B)
{
    return alpha == 0 ? zero_error(B)
                      : difference(A, side, trans, 1, result_view(B), alpha, input_view(B));
}

double multiply_error(const factored *A, magma_side_t side, magma_trans_t trans, wide alpha,
                      const operand *B)
{
    return alpha == 0 ? zero_error(B)
                      : difference(A, side, trans, alpha, input_view(B), 1, result_view(B));
}

double inverse_error(const factored *X, const factored *A)
{
    const int64_t n = X->factors[0].cols;
    const vector x = vector_probe(n);
    return vectors_free(
        vector_error(factored_times(X, MagmaNoTrans, factored_times(A, MagmaNoTrans, x)), x,
                     factored_size(X) * factored_size(A) * sqrtl((long double)n) * growth(n)));
}
