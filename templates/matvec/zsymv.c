/* @precisions normal z -> s d c dz sc */
#include "blas/dblas.h"
#include "blas/zblas.h"
#include "check.h"
#include "matvec/zmatvec.h"

static bool reads_matrix(const mb_zsymv_args *a)
{
    return a->A.n > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

static void multiply_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zsymv_args *all = arguments;
    mb_zsymv_args a = *all;
    a.y = mb_zvector_plain(call, a.y, chunk);
    if (reads_matrix(&a)) {
        a.A = mb_zoperator_plain(call, a.A, chunk);
        a.x = mb_zvector_plain(call, a.x, chunk);
        MB_PLAN(call, mb_zsymv_cuda, mb_zsymv_host, &a);
    } else {
        mb_zrescale(call, a.beta, a.y, a.y);
    }
    mb_zvector_put_back(call, a.y, all->y, chunk);
}

void mb_zsymv(mb_call *call, const mb_zsymv_args *a)
{
    mb_one_by_one(call,
                  mb_is_single(a->A.stack) && mb_is_single(a->x.stack) && mb_is_single(a->y.stack),
                  a->y.stack.count, a->A.n * a->A.n, multiply_member, a);
}

static magma_int_t check(const mb_zsymv_args *a, magma_queue_t queue)
{
    const bool unread = !reads_matrix(a);
    return MB_CHECK(mb_is_triangle(a->uplo), a->A.n >= 0, MB_ANY,
                    MB_ARRAY(queue, a->A.data, unread), mb_ld_holds(a->A.ld, a->A.n),
                    MB_ARRAY(queue, a->x.data, unread), a->x.inc != 0, MB_ANY,
                    MB_ARRAY(queue, a->y.data, a->A.n == 0), a->y.inc != 0);
}

magma_int_t mb_zsymv_checked(mb_zsymv_args a, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, check(&a, queue));
    mb_note(&call, MB_CHECK_FROM(11, queue));
    mb_zsymv(&call, &a);
    return mb_call_end(&call);
}

magma_int_t mb_zsymv_work_checked(mb_zsymv_args a, magmaDoubleComplex *work, int64_t lwork,
                                  magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, check(&a, queue));
    /* Without any workspace, it is the length that is wrong. */
    mb_note(&call, MB_CHECK_FROM(12, lwork >= mb_zsymv_lwork(a.A.n, a.A.ld)));
    mb_note(&call, MB_CHECK_FROM(11, MB_ARRAY(queue, work, !reads_matrix(&a)), MB_ANY, queue));
    a.work = work;
    mb_zsymv(&call, &a);
    return mb_call_end(&call);
}
