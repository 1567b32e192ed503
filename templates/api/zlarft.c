/* @precisions normal z -> s d c */
#include "api/zlarft.h"

#include "api/zmatmul.h"
#include "check.h"

magma_int_t mb_zlarft_steps(magma_direct_t direct, magma_storev_t storev, int64_t n, int64_t k,
                            const magmaDoubleComplex *V, int64_t ldv, const magmaDoubleComplex *tau,
                            const mb_zlarft_results *out, magma_queue_t queue)
{
    magma_int_t status = MB_SELECT(queue, mb_zlarft_expand_cuda, mb_zlarft_expand_host)(
        direct, storev, n, k, V, ldv, out->E, out->lde, queue);
    if (!status)
        status = mb_zmatmul(MagmaConjTrans, MagmaNoTrans, k, k, n, MAGMA_Z_ONE, out->E, out->lde,
                            out->E, out->lde, MAGMA_Z_ZERO, out->G, k, queue);
    if (!status)
        status = MB_SELECT(queue, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host)(
            direct, k, out->G, k, tau, out->T, out->ldt, out->full, queue);
    return status;
}

magma_int_t mb_zlarft(magma_direct_t direct, magma_storev_t storev, int64_t n, int64_t k,
                      const magmaDoubleComplex *V, int64_t ldv, const magmaDoubleComplex *tau,
                      magmaDoubleComplex *T, int64_t ldt, magma_queue_t queue)
{
    const bool empty = k == 0;
    magma_int_t status =
        MB_CHECK(mb_is_direct(direct), mb_is_storev(storev), n >= 0, k >= 0 && k <= n, V || empty,
                 mb_ld_holds(ldv, storev == MagmaColumnwise ? n : k), tau || empty, T || empty,
                 mb_ld_holds(ldt, k), queue);
    if (status || empty)
        return status;
    const int64_t lde = mb_scratch_aligned(n);
    magmaDoubleComplex *E = NULL;
    status = mb_scratch_acquire(queue, (size_t)((lde + k) * k) * sizeof *E, (void **)&E);
    if (status)
        return status;
    const mb_zlarft_results out = {E, lde, E + lde * k, T, ldt, .full = false};
    status = mb_zlarft_steps(direct, storev, n, k, V, ldv, tau, &out, queue);
    mb_scratch_release(queue, E);
    return status;
}
