#include "reference/schur.h"

#include "driver/report.h"
#include "reference/columns.h"

enum { EVERY_COLUMN = 100, PROBES = 4, WORST = 4 };

/* A column meets about n reflectors in every few sweeps, so errors grow faster than in the other
 * decompositions. LAPACK's do, too. */
static double growth_of(const test_case *c)
{
    return 1 + sqrt((double)c->n) / 2;
}

static void add_vectors(test_case *c, const char *name, element_type type, bool wanted)
{
    add_matrix(c, name, type, wanted ? c->n : 0, wanted ? c->n : 0, MagmaFull, WRITTEN);
    last_operand(c)->leeway = 4 * growth_of(c) * sqrt((double)c->n);
}

/* The solver's workspace is that of docs/solvers.md. */
static void add_problem(test_case *c, element_type type, unsigned use, double multiply_adds)
{
    const double n = (double)(c->m = c->n), bytes = (double)element_bytes(type);
    add_matrix(c, "A", type, c->n, c->n, MagmaFull, READ | use);
    last_operand(c)->leeway = 4 * growth_of(c) * n;
    add_vector(c, "info", integer_type, 1, 1, WRITTEN | ADJACENT);
    for (int part = 0; part < 2; part++) {
        add_vector(c, part ? "wi" : "w", type, part && type.is_complex ? 0 : c->n, 1, WRITTEN);
        last_operand(c)->leeway = 8 * growth_of(c) * sqrt(n);
    }
    c->flops = (type.is_complex ? 8 : 2) * multiply_adds * n * n * n;
    c->bytes = n * n * bytes;
    c->scratch_bound = bytes * (3 * n * n + 0x1p20);
}

void geev_prepare(test_case *c, element_type type, bool left, bool right)
{
    add_problem(c, type, c->timed ? WRITTEN | WORKSPACE : 0, left || right ? 13 : 5);
    add_vectors(c, "VR", type, right);
    add_vectors(c, "VL", type, left);
}

void gees_prepare(test_case *c, element_type type)
{
    add_problem(c, type, WRITTEN, c->jobz == MagmaVec ? 12 : 8);
    add_vectors(c, "VS", type, c->jobz == MagmaVec);
}

static bool is_real(const test_case *c)
{
    return !c->operands[SCHUR_A].pattern.type.is_complex;
}

static wide value_at(const test_case *c, int64_t j)
{
    const wide w = after(&c->operands[SCHUR_W], 0, j);
    return is_real(c) ? WIDE(creall(w), creall(after(&c->operands[SCHUR_WI], 0, j))) : w;
}

/* In s and d: 1 for the first of a complex pair, and -1 for the second. */
static int place_in_pair(const test_case *c, int64_t j)
{
    const long double im = is_real(c) ? cimagl(value_at(c, j)) : 0;
    return (im > 0) - (im < 0);
}

static bool has_whole_pairs(const test_case *c)
{
    for (int64_t j = 0; j < c->n; j++) {
        const int64_t other = j + place_in_pair(c, j);
        if (other < 0 || other >= c->n ||
            (other != j && value_at(c, other) != conjl(value_at(c, j))))
            return false;
    }
    return true;
}

static long double length_of(vector x)
{
    long double squares = 0;
    for (int64_t i = 0; i < x.length; i++)
        squares += squared(x.at[i]);
    return sqrtl(squares);
}

/* From below, by the power method. No less than if no element were subnormal. */
static long double norm_of(const view *A)
{
    long double norm = view_scale(A) / sqrtl((long double)A->cols);
    vector x = vector_probe(A->cols);
    for (int step = 0; step < 4 && length_of(x) > 0; step++) {
        const vector y = view_times(A, step % 2, x);
        norm = fmaxl(norm, length_of(y) / length_of(x));
        x = y;
    }
    return norm;
}

/* A x or A^H x, for a complex x too. */
static vector product(const test_case *c, const view *A, bool adjoint, vector x)
{
    if (!is_real(c))
        return view_times(A, adjoint, x);
    const vector parts = vector_zeros(2 * x.length);
    for (int64_t i = 0; i < x.length; i++) {
        parts.at[i] = creall(x.at[i]);
        parts.at[x.length + i] = cimagl(x.at[i]);
    }
    const vector y = view_times_each(A, adjoint, 2, parts);
    for (int64_t i = 0; i < x.length; i++)
        y.at[i] = WIDE(creall(y.at[i]), creall(y.at[x.length + i]));
    return (vector){y.at, x.length};
}

/* Of an eigenvector, from the elements in its own column and in its pair's. */
static wide joined(int place, wide own, wide other)
{
    return place == 0 ? own : place > 0 ? own + I * other : other - I * own;
}

static double vector_error_at(const test_case *c, bool left, int64_t j, long double norm)
{
    const operand *V = &c->operands[left ? SCHUR_VL : SCHUR_VR];
    const view A = input_view(&c->operands[SCHUR_A]);
    const vector x = vector_zeros(c->n);
    const int place = place_in_pair(c, j);
    const wide w = left ? conjl(value_at(c, j)) : value_at(c, j);
    long double largest = 0, largest_real = 0;
    for (int64_t i = 0; i < c->n; i++) {
        x.at[i] = joined(place, after(V, i, j), after(V, i, j + place));
        largest = fmaxl(largest, cabsl(x.at[i]));
        largest_real = fmaxl(largest_real, cimagl(x.at[i]) == 0 ? creall(x.at[i]) : 0);
    }
    const vector residual = product(c, &A, left, x);
    for (int64_t i = 0; i < c->n; i++)
        residual.at[i] -= w * x.at[i];
    return worse((double)(length_of(residual) / norm) / growth_of(c),
                 (double)(fabsl(length_of(x) - 1) + largest - largest_real));
}

/* Estimates of the squares of all the residuals' norms. */
static vector estimate_residuals(const test_case *c, bool left)
{
    const view A = input_view(&c->operands[SCHUR_A]),
               V = result_view(&c->operands[left ? SCHUR_VL : SCHUR_VR]);
    const vector probes = vector_probe(PROBES * c->n), squares = vector_zeros(c->n),
                 of_a =
                     view_times_each(&V, true, PROBES, view_times_each(&A, !left, PROBES, probes)),
                 of_v = view_times_each(&V, true, PROBES, probes);
    for (int64_t at = 0; at < PROBES * c->n; at++) {
        const int64_t j = at % c->n;
        const int place = place_in_pair(c, j);
        const wide w = left ? conjl(value_at(c, j)) : value_at(c, j);
        squares.at[j] += squared(joined(place, conjl(of_a.at[at]), conjl(of_a.at[at + place])) -
                                 w * joined(place, conjl(of_v.at[at]), conjl(of_v.at[at + place])));
    }
    return squares;
}

static double side_error(const test_case *c, bool left, long double norm)
{
    double error = 0;
    if (c->n <= EVERY_COLUMN) {
        for (int64_t j = 0; j < c->n; j++)
            error = worse(error, vectors_free(vector_error_at(c, left, j, norm)));
        return error;
    }
    const vector squares = estimate_residuals(c, left);
    for (int turn = 0; turn < WORST; turn++) {
        int64_t worst = 0;
        for (int64_t j = 0; j < c->n; j++)
            worst =
                creall(squares.at[j]) > creall(squares.at[worst]) || isnan(creall(squares.at[j]))
                    ? j
                    : worst;
        squares.at[worst] = -1;
        error = worse(error, vector_error_at(c, left, worst, norm));
    }
    return vectors_free(error);
}

static double traces_error(const test_case *c, long double norm)
{
    const operand *A = &c->operands[SCHUR_A];
    wide first = 0, second = 0;
    for (int64_t j = 0; j < c->n; j++) {
        first += before(A, j, j) - value_at(c, j);
        second += before(A, j, j) * before(A, j, j) - value_at(c, j) * value_at(c, j);
        for (int64_t i = 0; i < j; i++)
            second += 2 * before(A, i, j) * before(A, j, i);
    }
    const long double scale = norm * growth_of(c) * sqrtl((long double)c->n);
    return worse((double)(cabsl(first) / scale), (double)(cabsl(second) / (4 * norm * scale)));
}

static bool is_all_nan(const operand *op)
{
    for (int64_t j = 0; op->is_result && j < op->pattern.cols; j++)
        for (int64_t i = 0; i < op->pattern.rows; i++)
            if (!isnan(creall(after(op, i, j))))
                return false;
    return true;
}

/* Returns whether there is more to check. */
static bool check_values(const test_case *c, double *error, long double *norm)
{
    const view A = input_view(&c->operands[SCHUR_A]);
    const bool finite = c->n == 0 || isfinite(view_norm(&A));
    bool is_sound =
        after(&c->operands[SCHUR_INFO], 0, 0) == !finite && (!finite || has_whole_pairs(c));
    for (int i = SCHUR_A; !finite && i <= SCHUR_VL && i < c->count; i++)
        is_sound = is_sound && (i == SCHUR_INFO || is_all_nan(&c->operands[i]));
    *error = is_sound ? 0 : INFINITY;
    if (!is_sound || !finite || c->n == 0)
        return false;
    *norm = norm_of(&A);
    *error = vectors_free(traces_error(c, *norm));
    return true;
}

double geev_error(const test_case *c)
{
    double error = 0;
    long double norm = 0;
    if (!check_values(c, &error, &norm))
        return error;
    for (int left = 0; left < 2; left++)
        if (c->operands[left ? SCHUR_VL : SCHUR_VR].pattern.cols > 0)
            error = worse(error, side_error(c, left, norm));
    return error;
}

/* How far the eigenvalues are from T's, or infinity if that is no Schur form. */
static double form_error(const test_case *c, long double norm)
{
    const operand *T = &c->operands[SCHUR_A];
    double error = 0;
    for (int64_t j = 0; j < c->n; j++) {
        const int place = place_in_pair(c, j);
        const long double square = -creall(after(T, j, j + place) * after(T, j + place, j));
        bool is_form = place == 0 || square > 0;
        for (int64_t i = j + 1 + (place > 0); i < c->n; i++)
            is_form = is_form && after(T, i, j) == 0;
        const wide w = after(T, j, j) + (place ? WIDE(0, place * sqrtl(square)) : 0);
        error = worse(error, is_form ? (double)(cabsl(w - value_at(c, j)) / norm) : INFINITY);
    }
    return error;
}

static double similarity_error(const test_case *c, long double norm)
{
    const view A = input_view(&c->operands[SCHUR_A]), T = result_view(&c->operands[SCHUR_A]),
               Z = result_view(&c->operands[SCHUR_VR]);
    const vector x = vector_probe(c->n);
    const double residual =
        vector_error(view_times(&A, false, view_times(&Z, false, x)),
                     view_times(&Z, false, view_times(&T, false, x)), norm * length_of(x));
    return worse(residual, departure_from_orthonormal(plain(Z), c->n <= EVERY_COLUMN)) /
           growth_of(c);
}

/* The traces of X^H X, and for a small X of X^H X^2 and (X^2)^H X^2, divided by powers of `norm`.
 */
static void find_invariants(const test_case *c, bool of_result, long double norm, wide traces[3])
{
    const operand *X = &c->operands[SCHUR_A];
    for (int64_t j = 0; j < c->n; j++)
        for (int64_t i = 0; i < c->n; i++) {
            const wide x = (of_result ? after : before)(X, i, j) / norm;
            wide of_square = 0;
            for (int64_t k = 0; c->n <= EVERY_COLUMN && k < c->n; k++)
                of_square += (of_result ? after : before)(X, i, k) *
                             (of_result ? after : before)(X, k, j) / (norm * norm);
            traces[0] += squared(x);
            traces[1] += conjl(x) * of_square;
            traces[2] += squared(of_square);
        }
}

static double invariants_error(const test_case *c, long double norm)
{
    wide of_a[3] = {0}, of_t[3] = {0};
    find_invariants(c, false, norm, of_a);
    find_invariants(c, true, norm, of_t);
    double error = 0;
    for (int k = 0; k < 3; k++)
        error = worse(error, (double)(cabsl(of_a[k] - of_t[k]) / (1 + creall(of_a[0]))) / (k + 2));
    return error / growth_of(c);
}

double gees_error(const test_case *c)
{
    double error = 0;
    long double norm = 0;
    if (!check_values(c, &error, &norm))
        return error;
    error = worse(error, form_error(c, norm));
    return vectors_free(
        worse(error, c->jobz == MagmaVec ? similarity_error(c, norm) : invariants_error(c, norm)));
}
