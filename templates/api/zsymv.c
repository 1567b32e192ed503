/* @precisions normal z -> s d c dz sc */
#include "api/zsymv.h"

#include "api/zrescale.h"
#include "check.h"

static bool reads_matrix(const mb_zsymv_args *a)
{
    return a->n > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

static magma_int_t check(const mb_zsymv_args *a)
{
    const bool unread = !reads_matrix(a);
    return MB_CHECK(mb_is_triangle(a->uplo), a->n >= 0, MB_ANY, a->A || unread,
                    mb_ld_holds(a->lda, a->n), a->x || unread, a->incx != 0, MB_ANY,
                    a->y || a->n == 0, a->incy != 0);
}

static magma_int_t run(const mb_zsymv_args *a, magmaDoubleComplex *work, magma_queue_t queue)
{
    if (!reads_matrix(a))
        return mb_zrescale(a->n, a->beta, a->y, a->incy, a->y, a->incy, queue);
    return MB_SELECT(queue, mb_zsymv_cuda, mb_zsymv_host)(a, work, queue);
}

magma_int_t mb_zsymv(const mb_zsymv_args *args, magma_queue_t queue)
{
    const magma_int_t status = check(args);
    if (status)
        return status;
    return queue ? run(args, NULL, queue) : -11;
}

magma_int_t mb_zsymv_work(const mb_zsymv_args *args, magmaDoubleComplex *work, int64_t lwork,
                          magma_queue_t queue)
{
    const magma_int_t status = check(args);
    if (status)
        return status;
    if (lwork < mb_zsymv_lwork(args->n, args->lda))
        return -12;
    if (!work && reads_matrix(args))
        return -11;
    return queue ? run(args, work, queue) : -13;
}
