/* @precisions normal z -> s d c dz sc */
#include "blas/dblas.h"
#include "blas/zblas.h"
#include "check.h"
#include "matvec/zmatvec.h"
#if !MAGMA_Z_IS_MIXED
#include "matvec/zgemv_stack.h"
#endif

static void multiply_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgemv_args *all = arguments;
    mb_zgemv_args a = *all;
    a.y = mb_zvector_plain(call, a.y, chunk);
    a.z = mb_zvector_plain(call, a.z, chunk);
    if (mb_zgemv_reads_matrix(&a)) {
        a.A = mb_zoperator_plain(call, a.A, chunk);
        a.x = mb_zvector_plain(call, a.x, chunk);
        MB_PLAN(call, mb_zgemv_cuda, mb_zgemv_host, &a);
    } else {
        mb_zrescale(call, a.x.n ? a.beta : MAGMA_Z_ONE, a.y, a.z);
    }
    mb_zvector_put_back(call, a.z, all->z, chunk);
}

void mb_zgemv(mb_call *call, const mb_zgemv_args *a)
{
    const bool are_plain = mb_is_single(a->A.stack) && mb_is_single(a->x.stack) &&
                           mb_is_single(a->y.stack) && mb_is_single(a->z.stack);
#if !MAGMA_Z_IS_MIXED
    if (!are_plain && mb_zgemv_stack(call, a))
        return;
#endif
    mb_one_by_one(call, are_plain, a->z.stack.count, a->A.m * a->A.n, multiply_member, a);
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
