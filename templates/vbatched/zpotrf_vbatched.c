/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zvbatched.h"

#include "magma/batched.h"
#include "magma/report.h"
#include "stack.h"
#include "vbatched/zvbatched.h"

static magma_int_t check(const mb_zpotrf_vbatched_args *a, magma_queue_t queue)
{
    const int64_t count = a->count;
    return MB_CHECK(mb_is_triangle(a->uplo), MB_FOR_MEMBERS(queue, a->A.n, count),
                    MB_FOR_MEMBERS(queue, a->A.data, count), MB_FOR_MEMBERS(queue, a->A.ld, count),
                    MB_FOR_MEMBERS(queue, a->info, count), count >= 0);
}

static void factor(mb_call *call, const void *arguments, mb_chunk chunk)
{
    (void)chunk;
    MB_RUN(call, mb_zpotrf_vbatched_cuda, mb_zpotrf_vbatched_host, arguments);
}

magma_int_t magma_zpotrf_vbatched(magma_uplo_t uplo, const magma_int_t *n, magmaDoubleComplex **dA,
                                  const magma_int_t *ldda, magma_int_t *dinfo, magma_int_t count,
                                  magma_queue_t queue)
{
    mb_zpotrf_vbatched_args a = {count, 0, uplo, mb_zvbatched_of(dA, MagmaNoTrans, n, n, ldda),
                                 dinfo};
    const mb_size_rules rules = {{{2, MB_IS_SIZE, n, NULL}, {4, MB_IS_LD, ldda, n}}};
    mb_call call = mb_call_begin(queue, check(&a, queue));
    a.max_n = mb_await_sizes(&call, &rules, count, MB_CHECK_FROM(7, queue)).max_m;
    mb_as_one_chunk(&call, count, factor, &a);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}

magma_int_t magma_zpotrf_vbatched_max_nocheck(magma_uplo_t uplo, const magma_int_t *n,
                                              magmaDoubleComplex **dA, const magma_int_t *ldda,
                                              magma_int_t *dinfo, magma_int_t count,
                                              magma_int_t max_n, magma_queue_t queue)
{
    const mb_zpotrf_vbatched_args a = {count, max_n, uplo,
                                       mb_zvbatched_of(dA, MagmaNoTrans, n, n, ldda), dinfo};
    mb_call call = mb_call_begin(queue, check(&a, queue));
    mb_note(&call, MB_CHECK_FROM(7, max_n >= 0, queue));
    mb_as_one_chunk(&call, count, factor, &a);
    return mb_report(__func__, mb_call_end(&call));
}
