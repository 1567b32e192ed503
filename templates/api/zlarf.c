/* @precisions normal z -> s d c */
#include "api/zlarf.h"

#include "check.h"

magma_int_t mb_zlarf(const mb_zlarf_args *a, magma_queue_t queue)
{
    const bool empty = a->m == 0 || a->n == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_side(a->side), a->m >= 0, a->n >= 0, a->v || empty, a->incv != 0,
                 a->tau || empty, a->C || empty, mb_ld_holds(a->ldc, a->m), queue);
    if (status || empty)
        return status;
    return MB_SELECT(queue, mb_zlarf_cuda, mb_zlarf_host)(a, queue);
}

magma_int_t mb_zlarf_gpu(int64_t m, int64_t n, const magmaDoubleComplex *v,
                         const magmaDoubleComplex *tau, magmaDoubleComplex *C, int64_t ldc,
                         magma_queue_t queue, bool one_block)
{
    const bool empty = m == 0 || n == 0;
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, v || empty, tau || empty, C || empty, mb_ld_holds(ldc, m), queue);
    if (status || empty)
        return status;
    const mb_zlarf_args args = {MagmaLeft,
                                m,
                                n,
                                v,
                                1,
                                tau,
                                C,
                                ldc,
                                .conjugate_tau = true,
                                .unit_first = true,
                                .one_block = one_block};
    return MB_SELECT(queue, mb_zlarf_cuda, mb_zlarf_host)(&args, queue);
}
