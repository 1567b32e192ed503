/* The error of one member of a batch, by plain loops in long double. It is that of the worst
 * element, in units of rounding of the sum of its terms' sizes.
 * @precisions normal z -> s d c */
#pragma once

#include "unit/zvbatched_case.h"

typedef struct {
    wide value;
    long double size;
} sum;

static void add_term(sum *s, wide term)
{
    s->value += term;
    s->size += size_of(term);
}

/* Of a sum that should be 0. Below the least normal number, errors stop shrinking. */
static double units(sum s)
{
    return (double)(size_of(s.value) / ((s.size + 8 * (long double)DBL_MIN) * DBL_EPSILON / 2));
}

static wide old_op(const batch *X, int k, magma_trans_t trans, int64_t i, int64_t j)
{
    return trans == MagmaNoTrans ? old(X, k, i, j)
           : trans == MagmaTrans ? old(X, k, j, i)
                                 : conjl(old(X, k, j, i));
}

static void add_products(sum *s, const problem *p, int k, int64_t i, int64_t j)
{
    const wide alpha = widened(p->alpha);
    const batch *A = &p->A, *B = &p->B;
    for (int64_t l = 0; alpha != 0 && l < (p->trans == MagmaNoTrans ? A->n : A->m)[k]; l++)
        if (p->routine == GEMM) {
            add_term(s, alpha * old_op(A, k, p->trans, i, l) * old_op(B, k, p->transb, l, j));
        } else if (p->routine == GEMV) {
            add_term(s, alpha * old_op(A, k, p->trans, j, l) * old(B, k, 0, l));
        } else {
            const wide a = alpha * old_op(A, k, p->trans, j, l), b = old_op(B, k, p->trans, j, l);
            add_term(s,
                     alpha * old_op(A, k, p->trans, i, l) * (p->routine == HER2K ? conjl(b) : b));
            add_term(s, old_op(B, k, p->trans, i, l) * (p->routine == HER2K ? conjl(a) : a));
        }
}

static double product_error(const problem *p, int k, int64_t i, int64_t j)
{
    const bool is_real = p->routine == HER2K && i == j;
    const wide beta = p->routine == HER2K ? MAGMA_Z_REAL(p->beta) : widened(p->beta),
               before = is_real ? creall(old(&p->C, k, i, j)) : old(&p->C, k, i, j);
    sum s = {-found(&p->C, k, i, j), 0};
    if (is_real && cimagl(s.value) != 0)
        return INFINITY;
    add_products(&s, p, k, i, j);
    if (beta != 0)
        add_term(&s, beta * before);
    return units(s);
}

static wide triangle(const problem *p, int k, int64_t i, int64_t j)
{
    if (i == j && p->diag == MagmaUnit)
        return 1;
    return (p->trans == MagmaNoTrans ? is_in(p->uplo, i, j) : is_in(p->uplo, j, i))
               ? old_op(&p->A, k, p->trans, i, j)
               : 0;
}

static double solve_error(const problem *p, int k, int64_t i, int64_t j)
{
    if (widened(p->alpha) == 0)
        return found(&p->C, k, i, j) == 0 ? 0 : INFINITY;
    sum s = {0};
    add_term(&s, -widened(p->alpha) * old(&p->C, k, i, j));
    for (int64_t l = 0; l < p->A.n[k]; l++)
        add_term(&s, p->side == MagmaLeft ? triangle(p, k, i, l) * found(&p->C, k, l, j)
                                          : found(&p->C, k, i, l) * triangle(p, k, l, j));
    return units(s);
}

static const magma_int_t *pivots_of(const problem *p, int k)
{
    return (const magma_int_t *)p->pivots.after + pivots_start(p, k);
}

static magma_int_t info_of(const problem *p, int k)
{
    return ((const magma_int_t *)p->info.after)[k];
}

/* A replaced pivot is that of another matrix, so its element of A does not count. */
static double lu_error(const problem *p, int k, int64_t i, int64_t j)
{
    const batch *C = &p->C;
    const magma_zreal_t least =
        p->has_tolerances ? ((magma_zreal_t *)p->tolerances.before)[k] : p->tolerance;
    if (i == j && least > 0 && size_of(found(C, k, i, j)) == least)
        return 0;
    int64_t source = i;
    for (int64_t l = mb_min(C->m[k], C->n[k]) - 1; p->routine == GETRF && l >= 0; l--) {
        const int64_t pivot = pivots_of(p, k)[l] - 1;
        if (pivot < l || pivot >= C->m[k])
            return INFINITY;
        source = source == l ? pivot : source == pivot ? l : source;
    }
    if (p->routine == GETRF && i > j && squared(found(C, k, i, j)) > 1.001 + MAGMA_Z_IS_COMPLEX)
        return INFINITY;
    sum s = {-old(C, k, source, j), 0};
    for (int64_t l = 0; l <= mb_min(i, j); l++)
        add_term(&s, (l == i ? 1 : found(C, k, i, l)) * found(C, k, l, j));
    return units(s);
}

/* Only the minor before a failure counts. */
static double cholesky_error(const problem *p, int k, int64_t i, int64_t j)
{
    const batch *C = &p->C;
    if (info_of(p, k) > 0 && mb_max(i, j) >= info_of(p, k) - 1)
        return 0;
    if (i == j && !(creall(found(C, k, i, i)) > 0 && cimagl(found(C, k, i, i)) == 0))
        return INFINITY;
    sum s = {i == j ? -creall(old(C, k, i, j)) : -old(C, k, i, j), 0};
    for (int64_t l = 0; l <= mb_min(i, j); l++)
        add_term(&s, p->uplo == MagmaLower ? found(C, k, i, l) * conjl(found(C, k, j, l))
                                           : conjl(found(C, k, l, i)) * found(C, k, l, j));
    return units(s);
}

/* As in BLAS, gemv leaves y alone if A is empty. */
static bool is_result(const problem *p, int k, int64_t i, int64_t j)
{
    return is_in(result_part(p), i, j) && (p->routine != GEMV || (p->A.m[k] && p->A.n[k]));
}

static double member_error(const problem *p, int k)
{
    double (*const error)(const problem *, int, int64_t, int64_t) =
        p->routine == POTRF   ? cholesky_error
        : p->routine >= GETRF ? lu_error
        : p->routine == TRSM  ? solve_error
                              : product_error;
    double worst = 0;
    for (int64_t j = 0; j < p->C.n[k]; j++)
        for (int64_t i = 0; i < p->C.m[k]; i++)
            if (is_result(p, k, i, j))
                worst = worse(worst, error(p, k, i, j));
    return worst;
}
