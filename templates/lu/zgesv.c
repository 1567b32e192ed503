/* @precisions normal z -> s d c */
#include "lu/zgesv.h"

#include "cholesky/zcholesky.h"
#include "lu/zdeterminant.h"
#include "lu/zlu.h"

int64_t mb_zgesv_integers(int64_t n)
{
    return mb_zgeequ_integers(n) + n;
}

static void factor(mb_call *call, const mb_zgeequ *e, mb_integers pivots, mb_zmatrix A,
                   bool is_row_major, magma_int_t *info)
{
    const mb_stack stack = e->integers.stack;
    if (!MB_TRY_CUDA(call, mb_zgeequ_small_cuda, e, &A, is_row_major)) {
        mb_clear(call, e->integers.data, (size_t)(stack.count * stack.stride) * sizeof *info);
        MB_RUN(call, mb_zgeequ_scan_cuda, mb_zgeequ_scan_host, e, &A, is_row_major);
        MB_PLAN(call, mb_zgeequ_matrix_cuda, mb_zgeequ_matrix_host, e);
    }
    if (e->uplo == MagmaFull)
        mb_zgetrf(call, e->A, pivots, info);
    else
        mb_zpotrf(call, e->uplo, e->A, info);
}

/* Leaves the solutions of S. */
static void solve(mb_call *call, const mb_zgeequ *e, mb_integers pivots, magma_trans_t trans,
                  mb_zgeequ_sides *sides)
{
    const mb_zmatrix B = sides->B;
    sides->shifts = mb_scratch(call, B.stack.count * B.n, sizeof(int));
    MB_RUN(call, mb_zgeequ_sides_cuda, mb_zgeequ_sides_host, e, sides, false);
    if (e->uplo == MagmaFull)
        mb_zgetrs(call, trans, e->A, pivots, B);
    else
        mb_zpotrs(call, e->uplo, e->A, B);
}

static void find_determinants(mb_call *call, const mb_zgeequ *e, mb_integers pivots,
                              mb_zdeterminants all, int64_t first)
{
    const mb_zdeterminants own = {all.signs ? all.signs + first : NULL,
                                  all.logarithms ? all.logarithms + first : NULL,
                                  all.values ? all.values + first : NULL};
    if (own.signs || own.logarithms || own.values)
        MB_RUN(call, mb_zdeterminant_cuda, mb_zdeterminant_host,
               &(mb_zdeterminant_args){*e, pivots, own});
}

static void run_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgesv_args *s = arguments;
    const int64_t n = s->A.n, length = mb_zgesv_integers(n);
    mb_zgeequ e;
    e.uplo = s->uplo;
    e.integers.stack = mb_strided(length, chunk.count);
    /* Without padding, the bits are those of the factors in a packed array. */
    e.A = s->factors.data
              ? mb_zmatrix_chunk(s->factors, chunk)
              : mb_zmatrix_strided(mb_scratch(call, chunk.count * n * n, sizeof *e.A.data), n, n, n,
                                   n * n, chunk.count);
    e.integers.data = s->integers ? s->integers + chunk.first * length
                                  : mb_scratch(call, chunk.count * length, sizeof *e.integers.data);
    if (call->status)
        return;
    const mb_integers pivots =
        s->pivots ? mb_integers_of(s->pivots + chunk.first * n, mb_strided(n, chunk.count))
                  : mb_integers_of(e.integers.data + mb_zgeequ_integers(n), e.integers.stack);
    if (!s->is_factored)
        factor(call, &e, pivots, mb_zmatrix_chunk(s->A, chunk), s->is_row_major,
               s->info + chunk.first);
    mb_zgeequ_sides sides = {.transposed = s->trans != MagmaNoTrans};
    if (s->B.n > 0)
        sides.B = mb_zmatrix_chunk(s->B, chunk);
    if (s->inverts)
        mb_zfactors_solve(call, mb_zlu_factors(s->trans, e.A, pivots), sides.B,
                          s->info + chunk.first);
    else if (s->B.n > 0)
        solve(call, &e, pivots, s->trans, &sides);
    find_determinants(call, &e, pivots, s->determinants, chunk.first);
    if (s->pivots)
        MB_RUN(call, mb_zgeequ_factors_cuda, mb_zgeequ_factors_host, &e, &sides, pivots);
    else if (s->B.n > 0)
        MB_RUN(call, mb_zgeequ_sides_cuda, mb_zgeequ_sides_host, &e, &sides, true);
}

void mb_zgesv(mb_call *call, const mb_zgesv_args *args)
{
    const int64_t n = args->A.n, count = args->A.stack.count;
    /* For small ones, launches for each chunk would take longer than the work. */
    const mb_member_cost cost = {.elements = n * n,
                                 .in_one_launch = args->uplo == MagmaFull &&
                                                  n <= MB_GETRF_SMALL(magmaDoubleComplex)};
    if (n > 0)
        mb_in_chunks(call, count, cost, run_chunk, args);
    else if (!args->is_factored)
        mb_clear_infos(call, args->info, count);
}
