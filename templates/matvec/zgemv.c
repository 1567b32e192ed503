/* @precisions normal z -> s d c dz sc */
#include "blas/zblas.h"
#include "check.h"
#include "matvec/zmatvec.h"

void mb_zgemv(mb_call *call, const mb_zgemv_args *a)
{
    if (mb_zgemv_reads_matrix(a))
        MB_RUN(call, mb_zgemv_cuda, mb_zgemv_host, a);
    else
        mb_zrescale(call, a->x.n ? a->beta : MAGMA_Z_ONE, a->y, a->z);
}

static magma_int_t check(const mb_zgemv_args *a, bool needs_y, magma_queue_t queue)
{
    const bool unread = !mb_zgemv_reads_matrix(a);
    return MB_CHECK(mb_is_trans(a->trans), a->A.m >= 0, a->A.n >= 0, MB_ANY,
                    MB_ARRAY(queue, a->A.data, unread), mb_ld_holds(a->A.ld, a->A.m),
                    MB_ARRAY(queue, a->x.data, unread), a->x.inc != 0, MB_ANY,
                    MB_ARRAY(queue, a->y.data, !needs_y), a->y.inc != 0);
}

magma_int_t mb_zgemv_checked(const mb_zgemv_args *a, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, check(a, a->A.m > 0 && a->A.n > 0, queue));
    mb_note(&call, MB_CHECK_FROM(12, queue));
    mb_zgemv(&call, a);
    return mb_call_end(&call);
}

magma_int_t mb_zgemv_oop_checked(const mb_zgemv_args *a, magma_queue_t queue)
{
    const bool writes = a->z.n > 0, in_place = mb_zvector_lowest(a->z) == mb_zvector_lowest(a->y);
    const bool needs_y = writes && (a->x.n == 0 || !MAGMA_Z_EQUAL(a->beta, MAGMA_Z_ZERO));
    mb_call call = mb_call_begin(queue, check(a, needs_y, queue));
    mb_note(&call, MB_CHECK_FROM(
                       12, MB_ARRAY(queue, a->z.data, !writes),
                       a->z.inc != 0 && (!in_place || a->z.inc == a->y.inc || a->z.n <= 1), queue));
    mb_zgemv(&call, a);
    return mb_call_end(&call);
}
