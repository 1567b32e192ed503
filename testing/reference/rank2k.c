#include "reference/rank2k.h"

#include <stdlib.h>

#include "driver/report.h"
#include "reference/view.h"

/* Up to this n * n * k, every element is computed. */
static const double elementwise_limit = 1 << 16;

/* C = alpha a b' + alpha' b a' + beta C, with n x k factors a and b. A prime transposes, and in a
 * Hermitian update conjugates. */
typedef struct {
    const operand *A, *B, *C;
    int64_t n, k;
    bool transposed, hermitian;
    wide alpha, beta;
    long double least; /* added to the size of each element */
} update;

/* A value, and the sum of the sizes of its terms. */
typedef struct {
    wide value;
    long double size;
} sum;

void rank2k_prepare(test_case *c, element_type type, bool hermitian)
{
    const int64_t n = c->m, k = c->n;
    const bool plain = c->trans == MagmaNoTrans;
    const unsigned input = c->alpha == 0 ? UNREAD : READ;
    if (hermitian)
        c->beta = creall(c->beta);
    const bool idle = (c->alpha == 0 || k == 0) && c->beta == 1;
    add_matrix(c, "C", type, n, n, c->uplo,
               (idle ? 0 : WRITTEN) | (c->beta == 0 ? UNREAD : READ) |
                   (hermitian ? REAL_DIAGONAL : 0));
    last_operand(c)->leeway = sum_leeway(2 * k);
    add_matrix(c, "A", type, plain ? n : k, plain ? k : n, MagmaFull, input);
    add_matrix(c, "B", type, plain ? n : k, plain ? k : n, MagmaFull, input | FACTOR);
    const double triangle = (double)n * (double)(n + 1) / 2;
    c->flops = triangle * (double)k * (type.is_complex ? 16 : 4);
    c->bytes = (triangle * (c->beta == 0 ? 1 : 2) + 2 * (double)n * (double)k) *
               (double)element_bytes(type);
}

static sum term(wide value)
{
    return (sum){value, size_of(value)};
}

static void add_product(sum *s, wide a, sum b)
{
    s->value += a * b.value;
    s->size += size_of(a) * b.size;
}

static wide prime(const update *u, wide a)
{
    return u->hermitian ? conjl(a) : a;
}

static wide factor(const update *u, const operand *op, int64_t i, int64_t l)
{
    return u->transposed ? prime(u, before(op, l, i)) : before(op, i, l);
}

/* beta C(i, j) as it was before the call. */
static wide scaled(const update *u, int64_t i, int64_t j)
{
    if (u->beta == 0)
        return 0;
    const wide old = before(u->C, i, j);
    return u->beta * (u->hermitian && i == j ? creall(old) : old);
}

/* The factor's rows, one after the other. */
static vector rows_of(const update *u, const operand *op)
{
    const vector rows = vector_zeros(u->n * u->k);
    for (int64_t i = 0; i < u->n; i++)
        for (int64_t l = 0; l < u->k; l++)
            rows.at[i * u->k + l] = factor(u, op, i, l);
    return rows;
}

static double elementwise_error(const update *u)
{
    const magma_uplo_t uplo = u->C->pattern.part;
    const wide *a = rows_of(u, u->A).at, *b = rows_of(u, u->B).at;
    const int64_t k = u->k;
    double worst = 0;
#pragma omp parallel for schedule(static, 4)                                                       \
    reduction(worse                                                                                \
              : worst) if (u->n * u->n * (k + 1) > PARALLEL_TERMS)
    for (int64_t j = 0; j < u->n; j++)
        for (int64_t i = mb_rows_begin(uplo, u->n, j); i < mb_rows_end(uplo, u->n, j); i++) {
            sum ab = {0}, ba = {0}, all = term(scaled(u, i, j));
            for (int64_t l = 0; l < k; l++) {
                add_product(&ab, a[i * k + l], term(prime(u, b[j * k + l])));
                add_product(&ba, b[i * k + l], term(prime(u, a[j * k + l])));
            }
            add_product(&all, u->alpha, ab);
            add_product(&all, prime(u, u->alpha), ba);
            worst = worse(worst,
                          (double)(size_of(after(u->C, i, j) - all.value) / (all.size + u->least)));
        }
    return vectors_free(worst);
}

/* Element i of the random vector x. Signs keep an exact result exact. */
static long double sign(const update *u, int64_t i)
{
    return scramble(~u->C->pattern.seed + (uint64_t)i) >> 63 ? -1 : 1;
}

/* Adds scale * left * (right' x) to y. */
static void add_outer_product(const update *u, wide scale, const operand *left,
                              const operand *right, sum *y)
{
    sum *inner = calloc((size_t)u->k + 1, sizeof *inner);
    REQUIRE(inner);
#pragma omp parallel for if (u->n * u->k > PARALLEL_TERMS)
    for (int64_t l = 0; l < u->k; l++) {
        sum s = {0};
        for (int64_t j = 0; j < u->n; j++)
            add_product(&s, prime(u, factor(u, right, j, l)), (sum){sign(u, j), 1});
        add_product(&inner[l], scale, s);
    }
#pragma omp parallel for if (u->n * u->k > PARALLEL_TERMS)
    for (int64_t i = 0; i < u->n; i++) {
        sum s = y[i];
        for (int64_t l = 0; l < u->k; l++)
            add_product(&s, factor(u, left, i, l), inner[l]);
        y[i] = s;
    }
    free(inner);
}

/* Adds (beta C before - C after) x to y. Each thread reads its columns once, for both halves. */
static void subtract_change(const update *u, sum *y)
{
    const magma_uplo_t uplo = u->C->pattern.part;
#pragma omp parallel if (u->n * u->n > PARALLEL_TERMS)
    {
        sum *mine = calloc((size_t)u->n, sizeof *mine);
        REQUIRE(mine);
#pragma omp for schedule(static, 4)
        for (int64_t j = 0; j < u->n; j++) {
            const long double xj = sign(u, j);
            sum mirrored = {0};
            for (int64_t i = mb_rows_begin(uplo, u->n, j); i < mb_rows_end(uplo, u->n, j); i++) {
                const wide old = scaled(u, i, j), change = old - after(u->C, i, j);
                mine[i].value += change * xj;
                mine[i].size += size_of(old);
                if (i != j) {
                    mirrored.value += prime(u, change) * sign(u, i);
                    mirrored.size += size_of(old);
                }
            }
            add_product(&mine[j], 1, mirrored);
        }
#pragma omp critical
        for (int64_t i = 0; i < u->n; i++)
            add_product(&y[i], 1, mine[i]);
        free(mine);
    }
}

static double product_error(const test_case *c, const update *u)
{
    sum *y = calloc((size_t)u->n, sizeof *y);
    REQUIRE(y);
    add_outer_product(u, u->alpha, u->A, u->B, y);
    add_outer_product(u, prime(u, u->alpha), u->B, u->A, y);
    subtract_change(u, y);
    const long double least = u->least * sqrtl((long double)u->n);
    double worst = 0;
    for (int64_t i = 0; i < u->n; i++)
        worst = worse(worst,
                      (double)(size_of(y[i].value) / (y[i].size / cancellation(c, u->n) + least)));
    free(y);
    return worst;
}

double rank2k_error(const test_case *c)
{
    const operand *op = c->operands, *C = &op[RANK2K_C];
    const update u = {&op[RANK2K_A],
                      &op[RANK2K_B],
                      C,
                      c->m,
                      c->alpha == 0 ? 0 : c->n,
                      c->trans != MagmaNoTrans,
                      C->pattern.real_diagonal,
                      c->alpha,
                      c->beta,
                      underflow_size(c, 2 * (int64_t)c->n)};
    /* The driver checks that such a C has kept its bits. */
    if (!C->pattern.written)
        return 0;
    for (int64_t i = 0; u.hermitian && i < u.n; i++)
        if (cimagl(after(C, i, i)) != 0)
            return NAN;
    const bool small = (double)u.n * (double)u.n * (double)u.k <= elementwise_limit;
    return small ? elementwise_error(&u) : product_error(c, &u);
}
