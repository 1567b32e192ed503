#include "reference/matmul.h"

#include <stdlib.h>

#include "driver/report.h"
#include "options.h"
#include "reference/sample.h"
#include "reference/view.h"

typedef struct {
    wide value;
    long double size;
} sum;

static wide element(const operand *op, magma_trans_t trans, int64_t i, int64_t j)
{
    const wide a = mb_transposes(trans) ? before(op, j, i) : before(op, i, j);
    return mb_conjugates(trans) ? conjl(a) : a;
}

/* A sum of the columns from first up to end, with random signs. */
typedef struct {
    int64_t first, end;
    uint64_t seed;
} probe;

static double sign_of(probe p, int64_t j)
{
    return scramble(p.seed + (uint64_t)j) & 1 ? 1 : -1;
}

static double probe_error(const test_case *c, const operand *A, const operand *B, const operand *C,
                          probe p)
{
    const int64_t inner = c->alpha == 0 ? 0 : c->k;
    sum *b = calloc((size_t)inner + 1, sizeof *b);
    REQUIRE(b);
#pragma omp parallel for if (inner * (p.end - p.first) > 20000)
    for (int64_t l = 0; l < inner; l++)
        for (int64_t j = p.first; j < p.end; j++) {
            const wide term = element(B, c->transb, l, j);
            b[l].value += sign_of(p, j) * term;
            b[l].size += size_of(term);
        }
    double worst = 0;
#pragma omp parallel for reduction(worse : worst) if (c->m * inner > 20000)
    for (int64_t i = 0; i < c->m; i++) {
        if (!is_sampled(i, c->m, inner)) {
            worst = isfinite(size_of(after(C, i, p.first))) ? worst : INFINITY;
            continue;
        }
        sum s = {0};
        for (int64_t l = 0; l < inner; l++) {
            const wide a = element(A, c->trans, i, l);
            s.value += a * b[l].value;
            s.size += size_of(a) * b[l].size;
        }
        s = (sum){c->alpha * s.value, size_of(c->alpha) * s.size};
        for (int64_t j = p.first; j < p.end; j++) {
            const wide old = c->beta == 0 ? 0 : before(C, i, j);
            s.value += sign_of(p, j) * (c->beta * old - after(C, i, j));
            s.size += size_of(c->beta) * size_of(old);
        }
        const int64_t columns = p.end - p.first;
        const long double scale =
            s.size / cancellation(c, columns) + underflow_size(c, (inner + 1) * columns);
        worst = worse(worst, (double)(size_of(s.value) / scale));
    }
    free(b);
    return worst;
}

double matmul_error(const test_case *c, const operand *A, const operand *B, const operand *C)
{
    const bool each_column = c->n <= 4 || (double)c->m * (double)c->n * (double)c->k <= 3e4;
    double worst = 0;
    for (int64_t i = 0; i < (each_column ? c->n : 2); i++) {
        const probe p = {each_column ? i : 0, each_column ? i + 1 : c->n,
                         scramble((uint64_t)i + 1)};
        worst = worse(worst, probe_error(c, A, B, C, p));
    }
    return worst;
}

double view_product_error(const test_case *c, const factored *A, magma_trans_t transa,
                          const factored *B, magma_trans_t transb, const operand *C)
{
    const view old = mirrored_view(C), found = old.mirrored ? mirrored_result(C) : result_view(C);
    const vector x = vector_probe(old.cols), expected = vector_zeros(old.rows);
    long double scale =
        underflow_size(c, old.rows * old.cols) * sqrtl((long double)A->factors[0].cols + 1);
    if (c->alpha != 0) {
        const vector y = factored_times(A, transa, factored_times(B, transb, x));
        for (int64_t i = 0; i < y.length; i++)
            expected.at[i] = c->alpha * y.at[i];
        scale += cabsl(c->alpha) * view_norm(&A->factors[0]) * view_norm(&B->factors[0]);
    }
    if (c->beta != 0) {
        const vector y = view_times(&old, false, x);
        for (int64_t i = 0; i < y.length; i++)
            expected.at[i] += c->beta * y.at[i];
        scale += cabsl(c->beta) * view_norm(&old);
    }
    return vectors_free(vector_error(view_times(&found, false, x), expected, scale));
}

double syrk_error(const test_case *c, const operand *A, const operand *C)
{
    const magma_trans_t prime = C->pattern.real_diagonal ? MagmaConjTrans : MagmaTrans;
    const bool plain = c->trans == MagmaNoTrans,
               is_idle = c->beta == 1 && (c->alpha == 0 || c->n == 0);
    for (int64_t i = 0; i < c->m && C->pattern.real_diagonal && !is_idle; i++)
        if (cimagl(after(C, i, i)) != 0)
            return INFINITY;
    const factored factor = as_matrix(input_view(A));
    return view_product_error(c, &factor, plain ? MagmaNoTrans : prime, &factor,
                              plain ? prime : MagmaNoTrans, C);
}
