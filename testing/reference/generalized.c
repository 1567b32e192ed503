#include "reference/generalized.h"

#include "driver/report.h"

void hegvd_prepare(test_case *c, element_type type, bool has_range)
{
    heevd_prepare(c, type, has_range);
    c->operands[EIGEN_A].leeway *= 3;
    c->operands[HEEVD_W].leeway *= 3;
    add_definite(c, "B", type, c->n, READ | WRITTEN | FACTOR | (c->timed ? CLEAN : 0));
    last_operand(c)->pattern.exponent = unit_norm_exponent(c->n) - 1;
    /* The same B for any range. */
    last_operand(c)->pattern.seed = scramble(c->operands[EIGEN_A].pattern.seed);
    c->flops +=
        (type.is_complex ? 4 : 1) * pow((double)c->n, 3) * (c->jobz == MagmaVec ? 7 : 4) / 3;
    c->scratch_bound += (double)element_bytes(type) * (double)c->n * 2048;
}

static vector times_values(const operand *w, vector x)
{
    const vector y = vector_zeros(x.length);
    for (int64_t i = 0; i < x.length; i++)
        y.at[i] = after(w, 0, i) * x.at[i];
    return y;
}

static double pairs_error(const test_case *c, int64_t count)
{
    const factored a = as_matrix(mirrored_view(&c->operands[EIGEN_A])),
                   b = as_matrix(mirrored_view(hegvd_b(c)));
    const view *A = a.factors, *B = b.factors;
    factored z = as_matrix(result_view(&c->operands[EIGEN_A]));
    z.factors[0].cols = count;
    const view *Z = z.factors;
    const vector x = vector_probe(count), wx = times_values(&c->operands[HEEVD_W], x);
    const vector Zx = view_times(Z, false, x), Zwx = view_times(Z, false, wx);
    const vector inner = view_times(c->itype == 2 ? B : A, false, Zx);
    const long double size_a = factored_size(&a), size_b = factored_size(&b),
                      scale = view_scale(Z) * growth(c->n);
    const double residual = c->itype == 1
                                ? vector_error(inner, view_times(B, false, Zwx), 2 * size_a * scale)
                                : vector_error(view_times(c->itype == 2 ? A : B, false, inner), Zwx,
                                               2 * size_a * size_b * scale);
    /* For itype 3, X^H B^-1 X = I makes X^H A X the matrix of the eigenvalues. */
    const double orthogonality =
        c->itype == 3
            ? vector_error(view_times(Z, true, inner), wx, 2 * size_a * factored_size(&z) * scale)
            : vector_error(view_times(Z, true, view_times(B, false, Zx)), x,
                           size_b * factored_size(&z) * scale);
    return vectors_free(worse(residual, orthogonality));
}

/* The range's values against those of a solution with all pairs. Each of the two may be off by the
 * tolerance. */
static double values_error(const test_case *c, const test_case *all, int64_t count)
{
    const operand *w = &all->operands[HEEVD_W];
    const long double norm = fmaxl(cabsl(after(w, 0, 0)), cabsl(after(w, 0, c->n - 1)));
    double worst = 0;
    int64_t k = 0;
    for (int64_t i = 0; i < c->n; i++) {
        const long double value = creall(after(w, 0, i));
        if ((c->range == MagmaRangeI && (i + 1 < c->il || i >= c->iu)) ||
            (c->range == MagmaRangeV && (value <= c->vl || value > c->vu)))
            continue;
        if (k < count)
            worst = worse(worst, (double)(cabsl(after(&c->operands[HEEVD_W], 0, k) - value) /
                                          (2 * norm * growth(c->n))));
        k++;
    }
    return k == count ? worst : INFINITY;
}

static double compare_with_all(const test_case *c, magma_int_t (*hegvd)(const test_case *c),
                               int64_t count)
{
    test_case all = {.n = c->n,
                     .itype = c->itype,
                     .jobz = MagmaVec,
                     .uplo = c->uplo,
                     .align = 32,
                     .fill = c->fill,
                     .seed = c->seed,
                     .queue = c->queue};
    hegvd_prepare(&all, c->operands[EIGEN_A].pattern.type, false);
    const bool room_for_a_copy = case_allocate(&all);
    REQUIRE(room_for_a_copy && hegvd(&all) == MAGMA_SUCCESS);
    case_fetch(&all);
    const double error = worse(pairs_error(&all, c->n), values_error(c, &all, count));
    case_free(&all);
    return error;
}

double hegvd_error(const test_case *c, magma_int_t (*hegvd)(const test_case *c))
{
    const operand *w = &c->operands[HEEVD_W];
    const int64_t count = result_cols(c, w);
    double error = worse(info_error(&c->operands[EIGEN_INFO], 0), potrf_error(hegvd_b(c)));
    if (w->counter)
        error = worse(error, info_error(&c->operands[w->counter], count));
    for (int64_t i = 1; i < count; i++)
        if (creall(after(w, 0, i)) < creall(after(w, 0, i - 1)))
            return INFINITY;
    if (c->jobz == MagmaVec)
        error = worse(error, pairs_error(c, count));
    if (c->n > 0 && (c->jobz != MagmaVec || c->range != MagmaRangeAll))
        error = worse(error, compare_with_all(c, hegvd, count));
    return error;
}

double hegst_error(const test_case *c, const operand *A, const operand *B)
{
    for (int64_t i = 0; i < c->n; i++)
        if (cimagl(after(A, i, i)) != 0)
            return INFINITY;
    /* M C M^H = A, or M^H A M = C, where M is L or U^H. */
    const view old = mirrored_view(A), found = mirrored_result(A);
    const view *inner = c->itype == 1 ? &found : &old, *whole = c->itype == 1 ? &old : &found;
    const factored triangle = as_matrix(input_view(B));
    const bool adjoint_first = (c->itype == 1) == (c->uplo == MagmaLower);
    const vector x = vector_probe(c->n),
                 y = view_times(inner, false, view_times(triangle.factors, adjoint_first, x));
    return vectors_free(
        vector_error(view_times(triangle.factors, !adjoint_first, y), view_times(whole, false, x),
                     powl(factored_size(&triangle), 2) * view_scale(inner) * growth(c->n)));
}
