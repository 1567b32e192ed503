/* Batches of unequal sizes for tests: their arrays, and a call of any routine in any form.
 * @precisions normal z -> s d c */
#pragma once

#include <stdlib.h>

#include "driver/report.h"
#include "reference/view.h"

enum { MOST_MEMBERS = 1100, GUARD = 3 };

/* Bytes in the queue's memory, with what they were before the call and after it. */
typedef struct {
    size_t bytes;
    void *before, *after, *device, *allocation;
} mirror;

/* The members lie in one array, with NaN between them and between their columns. */
typedef struct {
    magma_int_t m[MOST_MEMBERS], n[MOST_MEMBERS], ld[MOST_MEMBERS];
    int64_t start[MOST_MEMBERS];
    mirror elements, pointers, leading;
} batch;

typedef enum { GEMM, GEMV, TRSM, SYR2K, HER2K, GETRF, NOPIV, POTRF, ROUTINES } routine;
typedef enum { PLAIN, NOCHECK, MAX, MAX_NOCHECK, FORMS } form;

/* C is the result. A vector is a row, whose leading dimension is its increment. */
typedef struct {
    routine routine;
    magma_trans_t trans, transb;
    magma_uplo_t uplo;
    magma_side_t side;
    magma_diag_t diag;
    magmaDoubleComplex alpha, beta;
    int exponent; /* of the elements of A, or of C in a factorization */
    magma_zreal_t tolerance;
    bool has_tolerances;

    magma_queue_t queue;
    magma_int_t count, largest[3];
    mirror sizes[3], info, pivots, pivot_pointers, tolerances;
    batch A, B, C;
} problem;

/* All bits are set, which is NaN or -1. */
static mirror mirror_of(int64_t count, size_t size)
{
    mirror x = {.bytes = (size_t)mb_max(1, count) * size};
    x.before = malloc(x.bytes);
    x.after = malloc(x.bytes);
    REQUIRE(x.before && x.after && !magma_malloc(&x.allocation, x.bytes + size));
    x.device = (char *)x.allocation + size;
    memset(x.before, 0xff, x.bytes);
    return x;
}

static void send(const problem *p, mirror *x)
{
    if (x->bytes)
        magma_setvector((magma_int_t)x->bytes, 1, x->before, 1, x->device, 1, p->queue);
}

static void receive(const problem *p, mirror *x)
{
    if (x->bytes)
        magma_getvector((magma_int_t)x->bytes, 1, x->device, 1, x->after, 1, p->queue);
}

static void release(const problem *p, mirror *x)
{
    (void)p;
    free(x->before);
    free(x->after);
    if (x->bytes)
        magma_free(x->allocation);
    *x = (mirror){0};
}

static void each_mirror(problem *p, void (*visit)(const problem *, mirror *))
{
    mirror *const all[] = {p->sizes,
                           p->sizes + 1,
                           p->sizes + 2,
                           &p->info,
                           &p->pivots,
                           &p->pivot_pointers,
                           &p->tolerances,
                           &p->A.elements,
                           &p->A.pointers,
                           &p->A.leading,
                           &p->B.elements,
                           &p->B.pointers,
                           &p->B.leading,
                           &p->C.elements,
                           &p->C.pointers,
                           &p->C.leading,
                           NULL};
    for (mirror *const *x = all; *x; x++)
        visit(p, *x);
}

static magma_int_t *integers(const mirror *x)
{
    return x->before;
}

static int64_t index_of(const batch *X, int k, int64_t i, int64_t j)
{
    return X->start[k] + i + j * X->ld[k] + mb_origin(X->n[k], X->ld[k]);
}

static magmaDoubleComplex *given(const batch *X, int k, int64_t i, int64_t j)
{
    return (magmaDoubleComplex *)X->elements.before + index_of(X, k, i, j);
}

static wide widened(magmaDoubleComplex x)
{
    return WIDE(MAGMA_Z_REAL(x), MAGMA_Z_IMAG(x));
}

static wide old(const batch *X, int k, int64_t i, int64_t j)
{
    return widened(*given(X, k, i, j));
}

static wide found(const batch *X, int k, int64_t i, int64_t j)
{
    return widened(((magmaDoubleComplex *)X->elements.after)[index_of(X, k, i, j)]);
}

static bool is_in(magma_uplo_t part, int64_t i, int64_t j)
{
    return part == MagmaFull || (part == MagmaLower ? i >= j : i <= j);
}

/* The pointer to an empty member is NULL. */
static void allocate(const problem *p, batch *X, const mirror *m, const mirror *n)
{
    static const int increments[] = {1, -2, 3, -1};
    int64_t end = GUARD;
    for (int k = 0; k < p->count; k++) {
        X->m[k] = m ? integers(m)[k] : 1;
        X->n[k] = integers(n)[k];
        X->ld[k] = m ? (magma_int_t)mb_max(1, X->m[k] + k % 3) : increments[(k + (X == &p->C)) % 4];
        X->start[k] = end;
        end += mb_abs(X->ld[k]) * X->n[k] + GUARD;
    }
    X->elements = mirror_of(end, sizeof(magmaDoubleComplex));
    /* The host must take complex numbers that are aligned only as their parts. */
    if (!on_gpu(p->queue))
        X->elements.device = (char *)X->elements.allocation + sizeof(magma_zreal_t);
    X->pointers = mirror_of(p->count, sizeof(void *));
    X->leading = mirror_of(p->count, sizeof(magma_int_t));
    for (int k = 0; k < p->count; k++) {
        ((void **)X->pointers.before)[k] =
            X->m[k] && X->n[k]
                ? (char *)X->elements.device + X->start[k] * (int64_t)sizeof(magmaDoubleComplex)
                : NULL;
        integers(&X->leading)[k] = X->ld[k];
    }
}

/* Random elements times 2^exponent. With `dominant`, they are scaled so that the diagonal, near
 * 2^exponent, outweighs the rest. A member's elements do not depend on its place in the batch. */
static void fill(const problem *p, batch *X, magma_uplo_t part, bool dominant, int exponent)
{
    for (int k = 0; k < p->count; k++) {
        const double rest = dominant ? 0.25 / (double)mb_max(X->m[k], X->n[k]) : 1;
        uint64_t state = (uint64_t)(1 + (X == &p->A) + 2 * (X == &p->B)) << 40;
        for (int64_t j = 0; j < X->n[k]; j++)
            for (int64_t i = 0; i < X->m[k]; i++) {
                const double re = uniform(scramble(++state), true) * rest + (dominant && i == j),
                             im = uniform(scramble(++state), true) * rest;
                (void)im;
                if (is_in(part, i, j))
                    *given(X, k, i, j) = MAGMA_Z_MAKE((magma_zreal_t)ldexp(re, exponent),
                                                      (magma_zreal_t)ldexp(im, exponent));
            }
    }
}

/* Puts NaN in the imaginary parts of the diagonal, or in all of it. */
static void hide_diagonal(const problem *p, batch *X, bool wholly)
{
    for (int k = 0; k < p->count; k++)
        for (int64_t i = 0; i < X->n[k]; i++)
            *given(X, k, i, i) = MAGMA_Z_MAKE(wholly ? NAN : MAGMA_Z_REAL(*given(X, k, i, i)), NAN);
}

static bool is_rank_2k(const problem *p)
{
    return p->routine == SYR2K || p->routine == HER2K;
}

static magma_uplo_t result_part(const problem *p)
{
    return is_rank_2k(p) || p->routine == POTRF ? p->uplo : MagmaFull;
}

static void set_up_product(problem *p)
{
    const mirror *m = p->sizes, *n = m + 1, *k = m + 2;
    const bool ta = p->trans != MagmaNoTrans, tb = p->transb != MagmaNoTrans;
    if (p->routine == GEMM) {
        allocate(p, &p->A, ta ? k : m, ta ? m : k);
        allocate(p, &p->B, tb ? n : k, tb ? k : n);
        allocate(p, &p->C, m, n);
    } else if (p->routine == GEMV) {
        allocate(p, &p->A, m, n);
        allocate(p, &p->B, NULL, ta ? m : n);
        allocate(p, &p->C, NULL, ta ? n : m);
    } else {
        allocate(p, &p->A, ta ? n : m, ta ? m : n);
        allocate(p, &p->B, ta ? n : m, ta ? m : n);
        allocate(p, &p->C, m, m);
    }
    if (widened(p->alpha) != 0) {
        fill(p, &p->A, MagmaFull, false, p->exponent);
        fill(p, &p->B, MagmaFull, false, -p->exponent);
    }
    if (widened(p->beta) != 0)
        fill(p, &p->C, result_part(p), false, 0);
    if (p->routine == HER2K)
        hide_diagonal(p, &p->C, false);
}

static void set_up_solve(problem *p)
{
    const mirror *order = p->sizes + (p->side == MagmaRight);
    allocate(p, &p->A, order, order);
    allocate(p, &p->C, p->sizes, p->sizes + 1);
    if (widened(p->alpha) != 0) {
        fill(p, &p->A, p->uplo, true, p->exponent);
        fill(p, &p->C, MagmaFull, false, p->exponent);
    }
    if (p->diag == MagmaUnit)
        hide_diagonal(p, &p->A, true);
}

/* A member's pivots have a guard behind them. */
static int64_t pivots_start(const problem *p, int k)
{
    return k * (p->largest[0] + 1);
}

static void set_up_factorization(problem *p)
{
    allocate(p, &p->C, p->sizes, p->sizes + (p->routine != POTRF));
    fill(p, &p->C, result_part(p), p->routine != GETRF, p->exponent);
    if (p->routine == POTRF)
        hide_diagonal(p, &p->C, false);
    p->info = mirror_of(p->count + 1, sizeof(magma_int_t));
    p->pivots = mirror_of(pivots_start(p, (int)p->count), sizeof(magma_int_t));
    p->pivot_pointers = mirror_of(p->count, sizeof(void *));
    if (p->has_tolerances)
        p->tolerances = mirror_of(p->count, sizeof(magma_zreal_t));
    for (int k = 0; k < p->count; k++) {
        ((void **)p->pivot_pointers.before)[k] =
            (magma_int_t *)p->pivots.device + pivots_start(p, k);
        if (p->has_tolerances)
            ((magma_zreal_t *)p->tolerances.before)[k] = (magma_zreal_t)(k + 1) / 64;
    }
}

/* Each member has three sizes, of which a routine takes as many as it has. */
static void set_up(problem *p, int count, const int (*sizes)[3])
{
    REQUIRE(count <= MOST_MEMBERS);
    p->count = count;
    for (int s = 0; s < 3; s++) {
        p->sizes[s] = mirror_of(count, sizeof(magma_int_t));
        p->largest[s] = 0;
        for (int k = 0; k < count; k++) {
            integers(&p->sizes[s])[k] = sizes[k][s];
            p->largest[s] = (magma_int_t)mb_max(p->largest[s], sizes[k][s]);
        }
    }
    (p->routine >= GETRF  ? set_up_factorization
     : p->routine == TRSM ? set_up_solve
                          : set_up_product)(p);
}

#define EACH(X) p->X.pointers.device, p->X.leading.device
#define IN_FORM(name, ...)                                                                         \
    (f == PLAIN     ? name(ARGUMENTS, p->count, p->queue)                                          \
     : f == NOCHECK ? name##_nocheck(ARGUMENTS, p->count, p->queue)                                \
                    : (f == MAX ? name##_max : name##_max_nocheck)(ARGUMENTS, p->count,            \
                                                                   __VA_ARGS__, p->queue))

/* A routine that lacks the form takes the nearest that it has. */
static magma_int_t call(const problem *p, form f)
{
    const magma_int_t *m = p->sizes[0].device, *n = p->sizes[1].device, *k = p->sizes[2].device,
                      max_m = p->largest[0], max_n = p->largest[1];
    const bool checks = f == PLAIN || f == MAX;
    magma_int_t lwork = 0;
    switch (p->routine) {
    case GEMM:
#define ARGUMENTS p->trans, p->transb, m, n, k, p->alpha, EACH(A), EACH(B), p->beta, EACH(C)
        return IN_FORM(magmablas_zgemm_vbatched, max_m, max_n, p->largest[2]);
#undef ARGUMENTS
    case GEMV:
#define ARGUMENTS p->trans, m, n, p->alpha, EACH(A), EACH(B), p->beta, EACH(C)
        return IN_FORM(magmablas_zgemv_vbatched, max_m, max_n);
#undef ARGUMENTS
    case SYR2K:
#define ARGUMENTS p->uplo, p->trans, m, n, p->alpha, EACH(A), EACH(B), p->beta, EACH(C)
        return IN_FORM(magmablas_zsyr2k_vbatched, max_m, max_n);
#undef ARGUMENTS
    case HER2K:
#define ARGUMENTS                                                                                  \
    p->uplo, p->trans, m, n, p->alpha, EACH(A), EACH(B), MAGMA_Z_REAL(p->beta), EACH(C)
        return IN_FORM(magmablas_zher2k_vbatched, max_m, max_n);
#undef ARGUMENTS
    case TRSM:
        if (f == PLAIN)
            return magmablas_ztrsm_vbatched(p->side, p->uplo, p->trans, p->diag, m, n, p->alpha,
                                            EACH(A), EACH(C), p->count, p->queue);
        return (checks ? magmablas_ztrsm_vbatched_max : magmablas_ztrsm_vbatched_max_nocheck)(
            p->side, p->uplo, p->trans, p->diag, max_m, max_n, m, n, p->alpha, EACH(A), EACH(C),
            p->count, p->queue);
    case GETRF:
        if (checks)
            return magma_zgetrf_vbatched(m, n, EACH(C), p->pivot_pointers.device, p->info.device,
                                         p->count, p->queue);
        if (f == NOCHECK)
            return magma_zgetrf_vbatched_max_nocheck(m, n, NULL, max_m, max_n, 0, 0, 0, 0, EACH(C),
                                                     p->pivot_pointers.device, NULL, p->info.device,
                                                     p->count, p->queue);
        return magma_zgetrf_vbatched_max_nocheck_work(m, n, max_m, max_n, 0, 0, EACH(C),
                                                      p->pivot_pointers.device, p->info.device,
                                                      NULL, &lwork, p->count, p->queue);
    case NOPIV:
        return magma_zgetrf_nopiv_expert_vbatched(m, n, EACH(C), p->tolerances.device, p->tolerance,
                                                  p->info.device, p->count, p->queue);
    default:
        return checks
                   ? magma_zpotrf_vbatched(p->uplo, m, EACH(C), p->info.device, p->count, p->queue)
                   : magma_zpotrf_vbatched_max_nocheck(p->uplo, m, EACH(C), p->info.device,
                                                       p->count, max_m, p->queue);
    }
}
