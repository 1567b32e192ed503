/* @precisions normal z -> s d c dz sc */
#include "api/zgemv_pair.h"

#include "check.h"

magma_int_t mb_zgemv_pair(const mb_zgemv_args *plain, const mb_zgemv_args *transposed,
                          magma_queue_t queue)
{
    const mb_zgemv_args *p = plain, *t = transposed;
    const bool unread = !mb_zgemv_reads_matrix(p), empty = p->m == 0 || p->n == 0;
    magma_int_t status = MB_CHECK(mb_transposes(t->trans), p->m >= 0, p->n >= 0, MB_ANY,
                                  p->A || unread, mb_ld_holds(p->lda, p->m), p->x || unread,
                                  p->incx != 0, t->x || unread, t->incx != 0, MB_ANY, p->y || empty,
                                  p->incy != 0, t->y || empty, t->incy != 0, queue);
    if (status)
        return status;
    if (!unread)
        return MB_SELECT(queue, mb_zgemv_pair_cuda, mb_zgemv_pair_host)(p, t, queue);
    status = mb_zgemv_run(p, queue);
    return status ? status : mb_zgemv_run(t, queue);
}
