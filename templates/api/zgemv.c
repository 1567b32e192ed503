/* @precisions normal z -> s d c dz sc */
#include "api/zgemv.h"

#include "api/zrescale.h"
#include "check.h"

static magma_int_t check(const mb_zgemv_args *a, bool needs_y)
{
    const bool unread = !mb_zgemv_reads_matrix(a);
    return MB_CHECK(mb_is_trans(a->trans), a->m >= 0, a->n >= 0, MB_ANY, a->A || unread,
                    mb_ld_holds(a->lda, a->m), a->x || unread, a->incx != 0, MB_ANY,
                    a->y || !needs_y, a->incy != 0);
}

magma_int_t mb_zgemv_run(const mb_zgemv_args *a, magma_queue_t queue)
{
    if (mb_zgemv_reads_matrix(a))
        return MB_SELECT(queue, mb_zgemv_cuda, mb_zgemv_host)(a, queue);
    const magma_zscalar_t beta = mb_zgemv_x_length(a) ? a->beta : MAGMA_Z_ONE;
    return mb_zrescale(mb_zgemv_y_length(a), beta, a->y, a->incy, a->z, a->incz, queue);
}

magma_int_t mb_zgemv(const mb_zgemv_args *a, magma_queue_t queue)
{
    const magma_int_t status = check(a, a->m > 0 && a->n > 0);
    if (status)
        return status;
    return queue ? mb_zgemv_run(a, queue) : -12;
}

magma_int_t mb_zgemv_oop(const mb_zgemv_args *a, magma_queue_t queue)
{
    const bool writes = mb_zgemv_y_length(a) > 0;
    const magma_int_t status =
        check(a, writes && (mb_zgemv_x_length(a) == 0 || !MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ZERO)));
    if (status)
        return status;
    if (writes && !a->z)
        return -12;
    if (a->incz == 0 || (a->z == a->y && a->incz != a->incy && mb_zgemv_y_length(a) > 1))
        return -13;
    return queue ? mb_zgemv_run(a, queue) : -14;
}
