/* Every driver with its list of arguments, and the same work by a device routine and plain copies.
 * @precisions normal z -> s d c */
#pragma once

#include <string.h>

#include "driver/harness.h"
#include "tuning.h"
#include "unit/zvalues.h"

/* The arguments, under the names that the lists below use. */
typedef struct {
    magma_int_t ngpu, itype, m, n, nrhs, lda, ldb, ldwa, il, iu, lwork, lrwork, liwork;
    magma_vec_t jobz;
    magma_range_t range;
    magma_uplo_t uplo;
    magma_diag_t diag;
    magma_trans_t trans;
    magma_zreal_t vl, vu, *w, *e, *rwork;
    magmaDoubleComplex *A, *B, *dA, *dB, *tau, *work;
    magma_int_t *ipiv, *mout, *info, *iwork;
} arguments;

typedef enum {
    HEEVD,
    HEGVD,
    HEGST,
    HETRD,
    GEQRF,
    GETRF,
    GESV,
    GETRS,
    GETRI,
    POTRF,
    POSV,
    POTRS,
    POTRI,
    TRTRI
} operation;

/* clang-format off */
#if MAGMA_Z_IS_COMPLEX
#define WS a->work, a->lwork, a->rwork, a->lrwork, a->iwork, a->liwork, a->info
#else
#define WS a->work, a->lwork, a->iwork, a->liwork, a->info
#endif
#define A_ a->A, a->lda
#define B_ a->B, a->ldb
#define DA a->dA, a->lda
#define DB a->dB, a->ldb
#define SEL a->vl, a->vu, a->il, a->iu, a->mout
#define EV a->jobz, a->uplo, a->n
#define EVX a->jobz, a->range, a->uplo, a->n
#define DRIVERS(EACH) \
    EACH(HEEVD, magma_zheevd, EV, A_, a->w, WS) \
    EACH(HEEVD, magma_zheevd_m, a->ngpu, EV, A_, a->w, WS) \
    EACH(HEEVD, magma_zheevd_gpu, EV, DA, a->w, NULL, a->ldwa, WS) \
    EACH(HEEVD, magma_zheevdx, EVX, A_, SEL, a->w, WS) \
    EACH(HEEVD, magma_zheevdx_m, a->ngpu, EVX, A_, SEL, a->w, WS) \
    EACH(HEEVD, magma_zheevdx_2stage, EVX, A_, SEL, a->w, WS) \
    EACH(HEEVD, magma_zheevdx_2stage_m, a->ngpu, EVX, A_, SEL, a->w, WS) \
    EACH(HEEVD, magma_zheevdx_gpu, EVX, DA, SEL, a->w, NULL, a->ldwa, WS) \
    EACH(HEGVD, magma_zhegvd, a->itype, EV, A_, B_, a->w, WS) \
    EACH(HEGVD, magma_zhegvd_m, a->ngpu, a->itype, EV, A_, B_, a->w, WS) \
    EACH(HEGVD, magma_zhegvdx, a->itype, EVX, A_, B_, SEL, a->w, WS) \
    EACH(HEGVD, magma_zhegvdx_m, a->ngpu, a->itype, EVX, A_, B_, SEL, a->w, WS) \
    EACH(HEGVD, magma_zhegvdx_2stage, a->itype, EVX, A_, B_, SEL, a->w, WS) \
    EACH(HEGVD, magma_zhegvdx_2stage_m, a->ngpu, a->itype, EVX, A_, B_, SEL, a->w, WS) \
    EACH(HEGST, magma_zhegst_gpu, a->itype, a->uplo, a->n, DA, DB, a->info) \
    EACH(HETRD, magma_zhetrd, a->uplo, a->n, A_, a->w, a->e, a->tau, a->work, a->lwork, a->info) \
    EACH(GEQRF, magma_zgeqrf, a->m, a->n, A_, a->tau, a->work, a->lwork, a->info) \
    EACH(GETRF, magma_zgetrf, a->m, a->n, A_, a->ipiv, a->info) \
    EACH(GETRF, magma_zgetrf_gpu, a->m, a->n, DA, a->ipiv, a->info) \
    EACH(GETRF, magma_zgetrf_native, a->m, a->n, DA, a->ipiv, a->info) \
    EACH(GESV, magma_zgesv, a->n, a->nrhs, A_, a->ipiv, B_, a->info) \
    EACH(GESV, magma_zgesv_gpu, a->n, a->nrhs, DA, a->ipiv, DB, a->info) \
    EACH(GETRS, magma_zgetrs_gpu, a->trans, a->n, a->nrhs, DA, a->ipiv, DB, a->info) \
    EACH(GETRI, magma_zgetri_gpu, a->n, DA, a->ipiv, NULL, a->lwork, a->info) \
    EACH(POTRF, magma_zpotrf, a->uplo, a->n, A_, a->info) \
    EACH(POTRF, magma_zpotrf_gpu, a->uplo, a->n, DA, a->info) \
    EACH(POTRF, magma_zpotrf_native, a->uplo, a->n, DA, a->info) \
    EACH(POSV, magma_zposv, a->uplo, a->n, a->nrhs, A_, B_, a->info) \
    EACH(POSV, magma_zposv_gpu, a->uplo, a->n, a->nrhs, DA, DB, a->info) \
    EACH(POTRS, magma_zpotrs_gpu, a->uplo, a->n, a->nrhs, DA, DB, a->info) \
    EACH(POTRI, magma_zpotri, a->uplo, a->n, A_, a->info) \
    EACH(POTRI, magma_zpotri_gpu, a->uplo, a->n, DA, a->info) \
    EACH(TRTRI, magma_ztrtri, a->uplo, a->diag, a->n, A_, a->info) \
    EACH(TRTRI, magma_ztrtri_gpu, a->uplo, a->diag, a->n, DA, a->info)
/* clang-format on */

typedef struct {
    operation op;
    const char *name, *list;
    magma_int_t (*call)(const arguments *a);
} driver;

#define CALLER(op, name, ...)                                                                      \
    static magma_int_t call_##name(const arguments *a)                                             \
    {                                                                                              \
        return name(__VA_ARGS__);                                                                  \
    }
DRIVERS(CALLER)
#define TEXT(...) #__VA_ARGS__
#define ROW(op, name, ...) {op, #name, TEXT(__VA_ARGS__) ",", call_##name},
static const driver drivers[] = {DRIVERS(ROW){0}};

/* An argument's place in the list, from 1, or 0. */
static int position(const driver *d, const char *text)
{
    const char *found = strstr(d->list, text);
    int place = found != NULL;
    for (const char *c = d->list; found && c < found; c++)
        place += *c == ',';
    return place;
}

#define POSITION(d, name) position(d, "->" #name ",")

/* All that a call reads and writes, in one block of memory. */
typedef struct {
    char *memory;
    size_t bytes;
    magmaDoubleComplex *A, *B, *tau, *work;
    magma_zreal_t *w, *e, *rwork;
    magma_int_t *ipiv, *mout, *info, *iwork;
} arrays;

typedef magma_int_t allocator(void **, size_t);

/* For sizes and leading dimensions of up to n + 3. */
static arrays arrays_create(int64_t n, allocator *allocate)
{
    const int64_t line = mb_roundup(n + 3, 32), square = line * line;
    arrays x = {.bytes = (size_t)(2 * square + 8 * line) * sizeof *x.A};
    REQUIRE(allocate((void **)&x.memory, x.bytes) == MAGMA_SUCCESS);
    x.A = (magmaDoubleComplex *)x.memory;
    x.B = x.A + square;
    x.tau = x.B + square;
    x.work = x.tau + line;
    x.w = (magma_zreal_t *)(x.work + 16);
    x.e = x.w + line;
    x.rwork = x.e + line;
    x.ipiv = (magma_int_t *)(x.rwork + 16);
    x.mout = x.ipiv + line;
    x.info = x.mout + 1;
    x.iwork = x.info + 1;
    return x;
}

/* Good arguments. The bits of `variant` choose among the options. */
static arguments arguments_for(const driver *d, magma_int_t n, unsigned variant, arrays x,
                               arrays device)
{
    const magma_range_t ranges[] = {MagmaRangeI, MagmaRangeV, MagmaRangeAll};
    const bool is_oblong = POSITION(d, m) && n > 1 && variant > 0;
    return (arguments){/* clang-format off */
        .ngpu = (magma_int_t)variant, .itype = 1 + (magma_int_t)variant % 3, .nrhs = 3,
        .m = !is_oblong ? n : variant % 2 ? n + 2 : n - 1, .n = n,
        .lda = variant ? n + 2 : n, .ldb = variant ? n + 3 : n, .ldwa = n,
        .il = 1 + n / 4, .iu = (n + 1) / 2, .vl = 0, .vu = 2, .lwork = 1, .lrwork = 1, .liwork = 1,
        .jobz = variant == 3 ? MagmaNoVec : MagmaVec,
        .range = POSITION(d, range) ? ranges[variant % 3] : MagmaRangeAll,
        .uplo = variant % 2 ? MagmaUpper : MagmaLower, .diag = variant & 2 ? MagmaUnit : MagmaNonUnit,
        .trans = MagmaNoTrans + variant % 3,
        .A = x.A, .B = x.B, .dA = device.A, .dB = device.B, .tau = x.tau, .work = x.work,
        .w = x.w, .e = x.e, .rwork = x.rwork,
        .ipiv = x.ipiv, .mout = x.mout, .info = x.info, .iwork = x.iwork};
    /* clang-format on */
}

static void fill_matrix(magma_uplo_t uplo, int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                        bool dominant, uint64_t seed)
{
    const double scale = dominant ? 0.5 / (double)n : 1;
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = mb_rows_begin(uplo, m, j); i < mb_rows_end(uplo, m, j); i++, seed += 2)
            A[i + j * lda] = dominant && i == j ? V(2, 0)
                                                : V(scale * uniform(scramble(seed), false),
                                                    scale * uniform(scramble(seed + 1), false));
}

/* What is no input gets NaN or -1. */
static void fill(const driver *d, const arguments *a, arrays x)
{
    memset(x.memory, -1, x.bytes);
    fill_matrix(POSITION(d, uplo) ? a->uplo : MagmaFull, a->m, a->n, x.A, a->lda, d->op >= GETRS,
                1);
    if (POSITION(d, itype))
        fill_matrix(a->uplo, a->n, a->n, x.B, a->ldb, true, 1 << 30);
    if (POSITION(d, nrhs))
        fill_matrix(MagmaFull, a->n, a->nrhs, x.B, a->ldb, false, 1 << 30);
    for (magma_int_t i = 0; i < a->n && (d->op == GETRS || d->op == GETRI); i++)
        x.ipiv[i] = (i + a->n) / 2 + 1;
}

/* The device routines, on the arrays x in the queue's memory. */
static void compute(operation op, const arguments *a, arrays x, magma_queue_t queue)
{
    const magma_int_t m = a->m, n = a->n, lda = a->lda, ldb = a->ldb;
    if (op == HEEVD)
        magmablas_zheevdx(a->jobz, a->range, a->uplo, n, x.A, lda, a->vl, a->vu, a->il, a->iu,
                          x.mout, x.w, x.info, queue);
    if (op == HEGVD)
        magmablas_zhegvdx(a->itype, a->jobz, a->range, a->uplo, n, x.A, lda, x.B, ldb, a->vl, a->vu,
                          a->il, a->iu, x.mout, x.w, x.info, queue);
    if (op == HEGST)
        magmablas_zhegst(a->itype, a->uplo, n, x.A, lda, x.B, ldb, queue);
    if (op == HETRD)
        magmablas_zhetrd(a->uplo, n, x.A, lda, x.w, x.e, x.tau, queue);
    if (op == GEQRF)
        magmablas_zgeqrf(m, n, x.A, lda, x.tau, queue);
    if (op == GETRF || op == GESV)
        magmablas_zgetrf(m, n, x.A, lda, x.ipiv, x.info, queue);
    if (op == GETRS || op == GESV)
        magmablas_zgetrs(op == GESV ? MagmaNoTrans : a->trans, n, a->nrhs, x.A, lda, x.ipiv, x.B,
                         ldb, queue);
    if (op == GETRI)
        magmablas_zgetri(n, x.A, lda, x.ipiv, x.info, queue);
    if (op == POTRF || op == POSV)
        magmablas_zpotrf(a->uplo, n, x.A, lda, x.info, queue);
    if (op == POTRS || op == POSV)
        magmablas_zpotrs(a->uplo, n, a->nrhs, x.A, lda, x.B, ldb, queue);
    if (op == POTRI)
        magmablas_zpotri(a->uplo, n, x.A, lda, x.info, queue);
    if (op == TRTRI)
        magmablas_ztrtri(a->uplo, a->diag, n, x.A, lda, x.info, queue);
}

/* For matrices on the host: the largest order that stays there, or -1 for the library's choice. */
static void set_host_order(int order)
{
    mb_knob_set(MB_HOST_SOLVE_N, order);
    mb_knob_set(MB_HOST_REDUCE_N, order);
    mb_knob_set(MB_HOST_EIGEN_N, order);
}
