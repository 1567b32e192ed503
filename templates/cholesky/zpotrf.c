/* @precisions normal z -> s d c */
#include "magmablas/zpotrf.h"

#include "blas/zblas3.h"
#include "check.h"
#include "cholesky/zcholesky.h"
#include "magma/report.h"

/* The comments speak of a lower triangle. In an upper one, rows and columns change places. */
typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A;
    magma_int_t *info;
    mb_zpotrf_plan plan;
} factorization;

/* Some finished columns of L, from row `top` down. */
typedef struct {
    const factorization *f;
    int64_t top;
    mb_zmatrix L;
} columns;

static mb_zmatrix rows_of(columns c, int64_t first, int64_t end)
{
    return mb_zmatrix_lines(c.L, c.f->uplo == MagmaLower, first - c.top, end - first);
}

/* Subtracts their products from A's columns `first` up to `end`. */
static void update(mb_call *call, columns c, int64_t first, int64_t end)
{
    const magma_uplo_t uplo = c.f->uplo;
    const mb_zmatrix rest = mb_zmatrix_from(c.f->A, first, first), beside = rows_of(c, first, end),
                     below = rows_of(c, end, c.f->A.n),
                     between = mb_zmatrix_between(rest, uplo, end - first);
    if (first == end || MB_TRY_CUDA(call, mb_zsyrk_columns_cuda, uplo, rows_of(c, first, c.f->A.n),
                                    mb_zmatrix_lines(rest, uplo == MagmaUpper, 0, end - first)))
        return;
    mb_zsyrk(call, true, uplo, uplo == MagmaLower ? MagmaNoTrans : MagmaConjTrans, MAGMA_Z_NEG_ONE,
             beside, MAGMA_Z_ONE, mb_zmatrix_block(rest, 0, 0, end - first, end - first));
    if (uplo == MagmaLower)
        mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_NEG_ONE, below, beside, MAGMA_Z_ONE,
                   between);
    else
        mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE, beside, below, MAGMA_Z_ONE,
                   between);
}

/* Where the updates will find these columns, which are yet to be factored. */
static columns place_for(mb_call *call, const factorization *f, int64_t first, int64_t count)
{
    const bool lower = f->uplo == MagmaLower;
    const int64_t rows = f->A.n - first;
    const mb_zmatrix own =
        mb_zmatrix_block(f->A, first, first, lower ? rows : count, lower ? count : rows);
    return (columns){
        f, first, f->plan.reverses && count < rows ? mb_zmatrix_scratch(call, own.m, own.n) : own};
}

/* A tall panel's own products are slower than an update's, so it is halved. */
static void factor_block(mb_call *call, factorization *f, columns c)
{
    const bool lower = f->uplo == MagmaLower, reverses = f->plan.reverses;
    const int64_t count = lower ? c.L.n : c.L.m, end = c.top + count,
                  half = mb_roundup(count / 2, 32);
    if (end == f->A.n || (f->A.n - c.top) * count < f->plan.tall || half >= count) {
        MB_RUN(call, mb_zpotrf_panel_cuda, mb_zpotrf_panel_host, f->uplo, f->A, c.top, count,
               rows_of(c, end, f->A.n), f->info, &f->plan);
        return;
    }
    const columns left = {f, c.top,
                          mb_zmatrix_lines(c.L, !lower, reverses ? count - half : 0, half)},
                  right = {f, c.top + half,
                           mb_zmatrix_lines(rows_of(c, c.top + half, f->A.n), !lower,
                                            reverses ? 0 : half, count - half)};
    factor_block(call, f, left);
    update(call, left, right.top, end);
    factor_block(call, f, right);
}

static void factor(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    if (MB_TRY_CUDA(call, mb_zpotrf_shared_cuda, uplo, A, info) ||
        MB_TRY_CUDA(call, mb_zpotrf_small_cuda, uplo, A, info))
        return;
    MB_WITH(call, packs_doubles, true);
    factorization f = {.uplo = uplo, .A = A, .info = info};
    MB_PLAN(call, mb_zpotrf_plan_cuda, mb_zpotrf_plan_host, A, &f.plan);
    for (int64_t j = 0, count = 0; j < A.n && !call->status; j += count) {
        MB_SCOPE(call);
        count = mb_zpotrf_width(&f.plan, A.n - j);
        const columns block = place_for(call, &f, j, count);
        factor_block(call, &f, block);
        if (mb_is_over(call, info))
            break;
        update(call, block, j + count, A.n);
    }
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zpotrf_args *a = arguments;
    factor(call, a->uplo, mb_zmatrix_chunk(a->A, chunk), a->info + chunk.first);
}

void mb_zpotrf(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    /* Only a plain matrix can have its updates from cuBLAS's herk. */
    const mb_member_cost cost = {.elements = A.n * A.n,
                                 .fills_the_card = A.n > 3072 && !A.stack.pointers};
    if (A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk, &(mb_zpotrf_args){uplo, A, info});
    else
        mb_clear_infos(call, info, A.stack.count);
}

magma_int_t magmablas_zpotrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_MATRIX(queue, A, n == 0),
                                      MB_ARRAY(queue, dinfo, false), queue));
    mb_zpotrf(&call, uplo, A, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}

void mb_zpotrs(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    mb_zfactors_solve(call, mb_zcholesky_factors(uplo, A), B, NULL);
}

magma_int_t magmablas_zpotrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, nrhs >= 0,
                                                 MB_MATRIX(queue, A, empty),
                                                 MB_MATRIX(queue, B, empty), queue));
    mb_zpotrs(&call, uplo, A, B);
    return mb_report(__func__, mb_call_end(&call));
}
