#include "reference/eigen.h"

#include <stdlib.h>

#include "driver/choices.h"
#include "reference/reflectors.h"
#include "reference/spectrum.h"

/* The largest orders at which the references take cubic time. */
enum { REDUCED_ORDER = 100, EVERY_COLUMN_ORDER = 130 };

static double rounded(element_type type, long double x)
{
    return type.is_double ? (double)x : (float)x;
}

static void choose_indices(test_case *c, uint64_t state)
{
    if (c->fraction > 0) {
        c->il = 1;
        c->iu = (magma_int_t)fmax(1, round(c->fraction * (double)c->n));
    } else if (c->il == 0 && c->n > 0) {
        c->il = (magma_int_t)(1 + draw(&state, c->n));
        c->iu = (magma_int_t)(c->il + draw(&state, c->n - c->il + 1));
    }
    c->il = (magma_int_t)mb_max(1, mb_min(c->il, c->n));
    c->iu = (magma_int_t)mb_min(c->iu, c->n);
}

static void choose_interval(test_case *c, uint64_t state)
{
    const element_type type = c->operands[EIGEN_A].pattern.type;
    if (c->vl == c->vu) {
        const view A = mirrored_view(&c->operands[EIGEN_A]);
        const long double typical =
            c->fill == FILL_NAN ? 0 : view_norm(&A) / sqrtl((long double)c->n);
        const double low = uniform(scramble(state), true) - 0.25;
        c->vl = rounded(type, typical * low);
        c->vu = rounded(type, typical * (low + 1));
        if (!(c->vl < c->vu)) {
            c->vl = -1;
            c->vu = 1;
        }
    }
    c->vl = rounded(type, c->vl);
    c->vu = rounded(type, c->vu);
}

/* The eigenvectors of a matrix that is not finite are not specified. */
static unsigned vectors_use(const test_case *c)
{
    return c->fill == FILL_NAN ? WRITTEN | WORKSPACE : WRITTEN;
}

static void set_scratch_bound(test_case *c, element_type type)
{
    const double n = (double)c->n;
    c->scratch_bound =
        (double)element_bytes(type) * ((c->jobz == MagmaVec ? 2.5 * n + 1024 : 512) * n + 0x1p16);
    /* The copy of an upper triangle. */
    c->host_scratch =
        type.is_complex && c->uplo == MagmaUpper ? (double)element_bytes(type) * n * n : 0;
}

void heevd_prepare(test_case *c, element_type type, bool has_range)
{
    const bool vectors = c->jobz == MagmaVec;
    const double n = (double)c->n;
    add_matrix(c, "A", type, c->n, c->n, c->uplo,
               READ | REAL_DIAGONAL | (c->timed ? CLEAN : 0) |
                   (vectors ? vectors_use(c) | WHOLE : WRITTEN | WORKSPACE));
    add_vector(c, "info", integer_type, 1, 1, WRITTEN | ADJACENT);
    add_vector(c, "w", real_of(type), c->n, 1, WRITTEN);
    operand *A = &c->operands[EIGEN_A], *w = &c->operands[HEEVD_W];
    if (has_range) {
        add_vector(c, "mout", integer_type, 1, 1, WRITTEN);
        A->counter = w->counter = HEEVD_MOUT;
    } else {
        c->range = MagmaRangeAll;
    }
    const uint64_t state = scramble(A->pattern.seed + (uint64_t)c->n);
    if (c->range == MagmaRangeI)
        choose_indices(c, state);
    if (c->range == MagmaRangeV)
        choose_interval(c, state);
    /* The norm of a random matrix is twice its typical eigenvalue, and n times the least. */
    A->leeway = growth(c->n);
    w->leeway = growth(c->n) * (c->range == MagmaRangeAll ? 2 : n);

    /* The reduction, and the product of its Q with the vectors. */
    const double columns = !vectors ? 0 : c->range == MagmaRangeI ? (double)(c->iu - c->il + 1) : n;
    c->flops = (type.is_complex ? 8 : 2) * n * n * (n * 2 / 3 + columns);
    c->bytes = n * n * n / 6 * (double)element_bytes(type);
    set_scratch_bound(c, type);
}

/* The elements of the diagonal, or of the band below it. */
static cell_value *band(const test_case *c, element_type type, int below)
{
    const pattern p = {.type = type,
                       .rows = c->n,
                       .cols = c->n,
                       .part = MagmaLower,
                       .fill = c->fill,
                       .seed = scramble(c->seed + 1)};
    cell_value *values = calloc((size_t)c->n + 1, sizeof *values);
    REQUIRE(values);
    for (int64_t j = 0; j + below < c->n; j++)
        values[j] = c->element ? c->element(c, j + below, j) : pattern_element(&p, j + below, j);
    return values;
}

void stedc_prepare(test_case *c, element_type type)
{
    const double n = (double)c->n;
    c->range = MagmaRangeAll;
    add_vector(c, "d", type, c->n, 1, READ | WRITTEN);
    give_values(c, band(c, type, 0));
    last_operand(c)->leeway = 2 * growth(c->n);
    add_vector(c, "info", integer_type, 1, 1, WRITTEN | ADJACENT);
    /* LAPACK uses it up. */
    const bool with_lapack = c->timed && !on_gpu(c->queue);
    add_vector(c, "e", type, mb_max(0, c->n - 1), 1,
               with_lapack ? READ | WRITTEN | WORKSPACE : READ);
    give_values(c, band(c, type, 1));
    if (c->jobz == MagmaVec) {
        add_matrix(c, "Z", type, c->n, c->n, MagmaFull, vectors_use(c));
        last_operand(c)->leeway = growth(c->n);
    }
    /* As if nothing were deflated. */
    c->flops = n * n * (c->jobz == MagmaVec ? n * 4 / 3 : 1);
    c->bytes = 2 * n * (double)element_bytes(type);
    set_scratch_bound(c, type);
}

eigenpairs eigen_results(const test_case *c)
{
    const operand *op = c->operands, *A = &op[EIGEN_A];
    const bool vectors = c->jobz == MagmaVec;
    if (A->pattern.part == MagmaFull)
        return (eigenpairs){
            .A = A, .e = &op[STEDC_E], .w = A, .Z = vectors ? &op[STEDC_Z] : NULL, .count = c->n};
    return (eigenpairs){
        .A = A, .w = &op[HEEVD_W], .Z = vectors ? A : NULL, .count = result_cols(c, &op[HEEVD_W])};
}

static bool is_finite(const operand *op)
{
    const view A = mirrored_view(op);
    cell_value a[PIECE];
    for (int64_t j = 0; j < A.cols; j++)
        for (int64_t first = mb_rows_begin(A.part, A.rows, j), end = mb_rows_end(A.part, A.rows, j);
             first < end; first += PIECE) {
            const int64_t count = mb_min(PIECE, end - first);
            view_line(&A, false, j, first, first + count, a);
            for (int64_t i = 0; i < count; i++)
                if (!isfinite(a[i].re) || !isfinite(a[i].im))
                    return false;
        }
    return true;
}

static bool all_nan(eigenpairs p)
{
    for (int64_t k = 0; k < mb_max(1, p.count); k++)
        if (!isnan(creall(after(p.w, 0, k))))
            return false;
    return true;
}

/* Whether the values are finite, ascend, and fill the range as far as that shows without the
 * matrix. */
static bool fill_the_range(const test_case *c, eigenpairs p)
{
    const bool by_value = c->range == MagmaRangeV;
    long double last = -INFINITY;
    for (int64_t k = 0; k < p.count; k++) {
        const long double value = creall(after(p.w, 0, k));
        if (!isfinite(value) || value < last || (by_value && (value <= c->vl || value > c->vu)))
            return false;
        last = value;
    }
    return by_value || p.count == (c->range == MagmaRangeI ? c->iu - c->il + 1 : c->n);
}

/* Reduces a copy of A that is scaled to a norm near 1, and measures how well. */
static tridiagonal reduce_by_library(const test_case *c, const view *original, hetrd_call *hetrd,
                                     double *error)
{
    const pattern *p = &original->op->pattern;
    test_case copy = {.n = c->n,
                      .uplo = c->uplo,
                      .align = 32,
                      .fill = c->fill,
                      .element = c->element,
                      .alpha = c->alpha,
                      .k = c->k,
                      .seed = c->seed,
                      .queue = c->queue};
    add_matrix(&copy, "A", p->type, c->n, c->n, c->uplo, READ | WRITTEN | REAL_DIAGONAL);
    add_vector(&copy, "d", real_of(p->type), c->n, 1, WRITTEN);
    add_vector(&copy, "e", real_of(p->type), c->n - 1, 1, WRITTEN);
    add_vector(&copy, "tau", p->type, c->n - 1, 1, WRITTEN);
    operand *op = copy.operands;
    const int exponent = ilogbl(view_scale(original));
    op[0].pattern.exponent = abs(exponent) > 20 ? -exponent : 0;
    const bool room_for_a_copy = case_allocate(&copy);
    REQUIRE(room_for_a_copy && hetrd(&copy) == MAGMA_SUCCESS);
    case_fetch(&copy);
    *error = hetrd_error(&op[0], &op[1], &op[2], &op[3]) * hetrd_growth(c->n);
    const tridiagonal T =
        tridiagonal_of(result_view(&op[1]), result_view(&op[2]), -op[0].pattern.exponent);
    case_free(&copy);
    return T;
}

/* Also finds the matrix's norm. */
static double values_error(const test_case *c, eigenpairs p, hetrd_call *hetrd, long double *norm)
{
    const view A = mirrored_view(p.A);
    double error = 0;
    const tridiagonal T = p.e                     ? tridiagonal_of(A, input_view(p.e), 0)
                          : c->n <= REDUCED_ORDER ? tridiagonal_reduce(&A)
                                                  : reduce_by_library(c, &A, hetrd, &error);
    *norm = fmaxl(tridiagonal_norm(T), largest_value(p));
    error = worse(error / growth(c->n), spectrum_error(c, T, p.w, p.count, *norm * growth(c->n)));
    tridiagonal_free(T);
    return error;
}

double eigen_error(const test_case *c, hetrd_call *hetrd)
{
    const eigenpairs p = eigen_results(c);
    const bool finite = is_finite(p.A) && (!p.e || is_finite(p.e));
    if (after(&c->operands[EIGEN_INFO], 0, 0) != !finite ||
        (p.w->counter && after(&c->operands[p.w->counter], 0, 0) != (long double)p.count))
        return INFINITY;
    if (!finite)
        return all_nan(p) ? 0 : INFINITY;
    if (!fill_the_range(c, p))
        return INFINITY;
    long double norm = largest_value(p);
    const double values = p.Z && p.count == c->n ? 0 : values_error(c, p, hetrd, &norm);
    if (!p.Z)
        return values;
    const pair_errors pairs = eigenpair_errors(p, norm, c->n <= EVERY_COLUMN_ORDER);
    return worse(values, worse(pairs.residual, pairs.orthogonality) / growth(c->n));
}
