#include "reference/svd.h"

#include "driver/report.h"
#include "reference/columns.h"
#include "reference/reflectors.h"

/* The most elements of A for which the references take cubic time. */
enum { EVERY_COLUMN_ELEMENTS = 100 * 100 };

static int64_t order_of(const test_case *c)
{
    return mb_min(c->m, c->n);
}

static double growth_of(const test_case *c)
{
    return growth(mb_min(mb_max(c->m, c->n), 4 * order_of(c) + 1024));
}

static bool checks_every_column(const test_case *c)
{
    return mb_max(c->m, c->n) * order_of(c) <= EVERY_COLUMN_ELEMENTS && mb_max(c->m, c->n) <= 300;
}

/* The solver's workspace is that of docs/solvers.md. */
static void add_problem(test_case *c, element_type type, unsigned use, double columns)
{
    const double k = (double)order_of(c), m = (double)mb_max(c->m, c->n),
                 bytes = (double)element_bytes(type);
    add_matrix(c, "A", type, c->m, c->n, MagmaFull, READ | WRITTEN | use | (c->timed ? CLEAN : 0));
    add_vector(c, "info", integer_type, 1, 1, WRITTEN | ADJACENT);
    /* The reductions, and the products of their reflectors with the vectors. */
    c->flops = (type.is_complex ? 8 : 2) * k * (k * (m + k / 3) + 2 * m * columns);
    c->bytes = m * k * bytes;
    c->scratch_bound = bytes * (m * k + 6 * k * k + fmin(4 * k + 64, 1024) * m + 1024 * k + 0x1p20);
    c->host_scratch = type.is_complex ? bytes * 2 * k * k : 0;
}

void gesvd_prepare(test_case *c, element_type type, int64_t values, int64_t left, int64_t right)
{
    add_problem(c, type, WORKSPACE, (double)mb_min(left, right));
    const double k = (double)order_of(c);
    if (mb_max(left, right) <= order_of(c))
        c->scratch_bound = c->bytes + (double)element_bytes(type) * (6 * k * k + 0x1p20);
    /* Or as many doubles. */
    if (!type.is_double && on_gpu(c->queue) &&
        (2 * mb_max(c->m, c->n) >= 3 * order_of(c) || 4 * values <= order_of(c)))
        c->scratch_bound *= 2;
    add_vector(c, "s", real_of(type), values, 1, WRITTEN);
    last_operand(c)->leeway = 2 * growth_of(c);
    if (c->jobz != MagmaVec)
        return;
    add_matrix(c, "U", type, c->m, left, MagmaFull, WRITTEN);
    last_operand(c)->leeway = growth_of(c);
    add_matrix(c, "VT", type, right, c->n, MagmaFull, WRITTEN);
    last_operand(c)->leeway = growth_of(c);
}

void polar_prepare(test_case *c, element_type type)
{
    add_problem(c, type, 0, (double)order_of(c));
    c->operands[SVD_A].leeway = 2 * growth_of(c);
    add_matrix(c, "H", type, c->n, c->n, MagmaFull, WRITTEN);
    last_operand(c)->leeway = 2 * growth_of(c);
    c->scratch_bound += (double)element_bytes(type) * 1024 * (double)c->n;
}

void gels_prepare(test_case *c, element_type type, bool has_rank)
{
    const int64_t rows = mb_max(c->m, c->n);
    add_problem(c, type, WORKSPACE, 0);
    add_matrix(c, "B", type, rows, c->k, MagmaFull, READ | WRITTEN);
    /* Of the rows below X, only the norm is known. */
    last_operand(c)->leeway = 16 * growth_of(c) * sqrt((double)rows);
    c->scratch_bound += (double)element_bytes(type) * (double)(c->k * (order_of(c) + 1024));
    if (!has_rank)
        return;
    add_vector(c, "s", real_of(type), order_of(c), 1, WRITTEN);
    last_operand(c)->leeway = 2 * growth_of(c);
    add_vector(c, "rank", integer_type, 1, 1, WRITTEN | ADJACENT);
}

static long double value_at(const operand *s, int64_t j)
{
    return creall(after(s, 0, j));
}

/* No less than if no element were subnormal. */
static long double norm_of(const test_case *c, const operand *s)
{
    const long double least =
        least_normal(s->pattern.type) * sqrtl((long double)mb_max(1, mb_max(c->m, c->n)));
    return s->pattern.cols > 0 ? fmaxl(value_at(s, 0), least) : least;
}

static factor left_of(const test_case *c)
{
    return plain(result_view(&c->operands[SVD_U]));
}

static factor right_of(const test_case *c)
{
    return adjoint_of(plain(result_view(&c->operands[SVD_VT])));
}

pair_errors singular_pair_errors(const test_case *c, bool every_column)
{
    const operand *s = &c->operands[SVD_S];
    const factor A = plain(input_view(&c->operands[SVD_A])),
                 U = first_columns(left_of(c), s->pattern.cols),
                 V = first_columns(right_of(c), s->pattern.cols);
    const long double norm = norm_of(c, s);
    return (pair_errors){
        worse((double)(worst_column(A, V, &U, s, every_column) / norm),
              (double)(worst_column(adjoint_of(A), U, &V, s, every_column) / norm)),
        worse(departure_from_orthonormal(left_of(c), every_column),
              departure_from_orthonormal(right_of(c), every_column))};
}

static bool is_finite(const test_case *c)
{
    const view A = input_view(&c->operands[SVD_A]);
    return c->fill == FILL_NAN ? order_of(c) == 0 : !c->element || isfinite(view_norm(&A));
}

/* In its first rows. */
static bool is_all_nan(const operand *op, int64_t rows)
{
    for (int64_t j = 0; j < op->pattern.cols; j++)
        for (int64_t i = 0; i < rows; i++)
            if (!isnan(creall(after(op, i, j))))
                return false;
    return true;
}

static bool descends(const operand *s)
{
    long double last = INFINITY;
    for (int64_t j = 0; j < s->pattern.cols; j++) {
        if (!isfinite(value_at(s, j)) || value_at(s, j) > last || signbit(value_at(s, j)))
            return false;
        last = value_at(s, j);
    }
    return true;
}

static double pairs_error(const test_case *c)
{
    const pair_errors errors = singular_pair_errors(c, checks_every_column(c));
    return descends(&c->operands[SVD_S])
               ? worse(errors.residual, errors.orthogonality) / growth_of(c)
               : INFINITY;
}

/* The whole SVD of the case's matrix, as a case to be freed. Returns its error. */
static double decompose(const test_case *c, gesvd_call *gesvd, test_case *whole)
{
    const int64_t k = order_of(c);
    *whole = (test_case){.m = c->m,
                         .n = c->n,
                         .k = c->k,
                         .jobz = MagmaVec,
                         .align = 32,
                         .fill = c->fill,
                         .element = c->element,
                         .alpha = c->alpha,
                         .seed = c->seed,
                         .members = 1,
                         .queue = c->queue};
    gesvd_prepare(whole, c->operands[SVD_A].pattern.type, k, k, k);
    const bool room_for_a_copy = case_allocate(whole);
    REQUIRE(room_for_a_copy && gesvd(whole) == MAGMA_SUCCESS);
    case_fetch(whole);
    return pairs_error(whole);
}

static double values_error(const test_case *whole, const operand *s)
{
    const operand *proven = &whole->operands[SVD_S];
    double error = descends(s) ? 0 : INFINITY;
    for (int64_t j = 0; j < s->pattern.cols; j++)
        error = worse(
            error, (double)(fabsl(value_at(s, j) - value_at(proven, j)) / norm_of(whole, proven)));
    return error / growth_of(whole);
}

double gesvd_error(const test_case *c, gesvd_call *gesvd)
{
    const operand *s = &c->operands[SVD_S];
    const bool finite = is_finite(c);
    if (after(&c->operands[SVD_INFO], 0, 0) != !finite)
        return INFINITY;
    if (!finite)
        return is_all_nan(s, 1) ? 0 : INFINITY;
    double error = c->jobz == MagmaVec ? pairs_error(c) : 0;
    if (c->jobz == MagmaVec && s->pattern.cols == order_of(c))
        return error;
    test_case whole;
    error = worse(error, decompose(c, gesvd, &whole));
    error = worse(error, values_error(&whole, s));
    case_free(&whole);
    return error;
}

/* A Hermitian H whose square is A^H A is semidefinite if its trace is the sum of the singular
 * values. */
static double definiteness_error(const test_case *whole, const operand *H)
{
    const operand *s = &whole->operands[SVD_S];
    long double excess = 0;
    for (int64_t j = 0; j < H->pattern.cols; j++) {
        excess += creall(after(H, j, j)) - (j < s->pattern.cols ? value_at(s, j) : 0);
        for (int64_t i = 0; i <= j; i++)
            if (after(H, i, j) != conjl(after(H, j, i)))
                return INFINITY;
    }
    return (double)(fabsl(excess) / (norm_of(whole, s) * (long double)mb_max(1, whole->n)));
}

double polar_error(const test_case *c, gesvd_call *gesvd)
{
    const operand *matrix = &c->operands[SVD_A], *hermitian = &c->operands[POLAR_H];
    const bool finite = is_finite(c), every_column = checks_every_column(c);
    if (after(&c->operands[SVD_INFO], 0, 0) != !finite)
        return INFINITY;
    if (!finite)
        return is_all_nan(matrix, c->m) && is_all_nan(hermitian, c->n) ? 0 : INFINITY;
    test_case whole;
    const double of_svd = decompose(c, gesvd, &whole);
    const long double norm = norm_of(c, &whole.operands[SVD_S]);
    const factor A = plain(input_view(matrix)), U = plain(result_view(matrix)),
                 H = plain(result_view(hermitian));
    double error = worse(definiteness_error(&whole, hermitian),
                         departure_from_orthonormal(c->m < c->n ? adjoint_of(U) : U, every_column));
    error = worse(error, (double)(worst_column(U, H, &A, NULL, every_column) / norm));
    error = worse(error, (double)(worst_column(adjoint_of(U), A, &H, NULL, every_column) / norm));
    case_free(&whole);
    return worse(of_svd, error / growth_of(c));
}

static vector column_of(const operand *B, bool result, int64_t j, int64_t top, int64_t rows)
{
    const vector x = vector_zeros(rows);
    for (int64_t i = 0; i < rows; i++)
        x.at[i] = (result ? after : before)(B, top + i, j);
    return x;
}

static long double length_of(vector x)
{
    long double squares = 0;
    for (int64_t i = 0; i < x.length; i++)
        squares += squared(x.at[i]);
    return sqrtl(squares);
}

static double ratio(long double error, long double scale)
{
    return error == 0 ? 0 : (double)(error / scale);
}

/* For column j. `whole` has A's SVD, of which the first `rank` values count. */
static double solution_error(const test_case *c, const test_case *whole, int64_t rank, int64_t j)
{
    const operand *B = &c->operands[GELS_B], *s = &whole->operands[SVD_S];
    const bool adjoint = c->trans != MagmaNoTrans;
    const int64_t m = adjoint ? c->n : c->m, n = adjoint ? c->m : c->n;
    const factor A = {.matrix = input_view(&c->operands[SVD_A]), .adjoint = adjoint},
                 UH = adjoint_of(first_columns(adjoint ? right_of(whole) : left_of(whole), rank)),
                 V = first_columns(adjoint ? left_of(whole) : right_of(whole), rank),
                 VH = adjoint_of(V);
    const vector x = column_of(B, true, j, 0, n),
                 r = vector_minus(column_of(B, false, j, 0, m), factor_times(&A, 1, x));
    const long double norm = norm_of(c, s), condition = rank > 0 ? norm / value_at(s, rank - 1) : 1,
                      least = least_normal(B->pattern.type) * sqrtl((long double)m),
                      size = length_of(x) + least,
                      scale = norm * size + condition * length_of(r) + least;
    double error = ratio(length_of(factor_times(&UH, 1, r)), scale);
    error =
        worse(error, ratio(length_of(vector_minus(x, factor_times(&V, 1, factor_times(&VH, 1, x)))),
                           condition * size));
    if (m > n && rank == n)
        error = worse(
            error, ratio(fabsl(length_of(column_of(B, true, j, n, m - n)) - length_of(r)), scale));
    return vectors_free(error / growth_of(c));
}

/* By the default cutoff, in the routine's own arithmetic. It decides before it unscales the values,
 * so a subnormal one can go either way. */
static bool is_rank(const test_case *c, const operand *s, int64_t rank)
{
    if (rank < 0 || rank > order_of(c) || order_of(c) == 0)
        return rank == 0;
    const long double unit = 2 * unit_roundoff(s->pattern.type),
                      cutoff = (long double)mb_max(c->m, c->n) * unit * value_at(s, 0),
                      doubt = unit *
                              (cutoff + (value_at(s, 0) > 0 ? least_normal(s->pattern.type) : 0));
    return (rank == 0 || value_at(s, rank - 1) > cutoff - doubt) &&
           (rank == order_of(c) || value_at(s, rank) <= cutoff + doubt);
}

double gels_error(const test_case *c, gesvd_call *gesvd, bool has_rank)
{
    const operand *s = &c->operands[GELSD_S];
    const bool finite = is_finite(c);
    const int64_t rank =
        has_rank ? (int64_t)creall(after(&c->operands[GELSD_RANK], 0, 0)) : order_of(c);
    if (after(&c->operands[SVD_INFO], 0, 0) != (has_rank && !finite))
        return INFINITY;
    if (!finite)
        return is_all_nan(&c->operands[GELS_B], c->trans == MagmaNoTrans ? c->n : c->m) &&
                       (!has_rank || is_all_nan(s, 1))
                   ? 0
                   : INFINITY;
    if (has_rank && !is_rank(c, s, rank))
        return INFINITY;
    test_case whole;
    double error = decompose(c, gesvd, &whole);
    if (has_rank)
        error = worse(error, values_error(&whole, s));
    for (int64_t j = 0; j < c->k; j++)
        error = worse(error, solution_error(c, &whole, rank, j));
    case_free(&whole);
    return error;
}
