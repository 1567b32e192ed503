/* @precisions normal z -> s d c */
#include "api/zsyr2k.h"

#include "api/ztrscale.h"
#include "check.h"

static bool reads_factors(const mb_zsyr2k_args *a)
{
    return a->n > 0 && a->k > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

magma_int_t mb_zsyr2k_check(const mb_zsyr2k_args *a)
{
    const bool unread = !reads_factors(a);
    const int64_t rows = a->trans == MagmaNoTrans ? a->n : a->k;
    return MB_CHECK(mb_is_triangle(a->uplo), mb_zsyr2k_takes(a->trans, a->hermitian), a->n >= 0,
                    a->k >= 0, MB_ANY, a->A || unread, mb_ld_holds(a->lda, rows), a->B || unread,
                    mb_ld_holds(a->ldb, rows), MB_ANY, a->C || a->n == 0,
                    mb_ld_holds(a->ldc, a->n));
}

magma_int_t mb_zsyr2k(const mb_zsyr2k_args *args, magma_queue_t queue)
{
    const magma_int_t status = mb_zsyr2k_check(args);
    if (status || !queue)
        return status ? status : -13;
    mb_zsyr2k_args a = *args;
    a.hermitian = MAGMA_Z_IS_COMPLEX && a.hermitian;
    if (a.trans != MagmaNoTrans)
        a.trans = mb_zsyr2k_transposition(a.hermitian);
    if (reads_factors(&a))
        return MB_SELECT(queue, mb_zsyr2k_cuda, mb_zsyr2k_host)(&a, queue);
    if (a.n == 0 || MAGMA_Z_EQUAL(a.beta, MAGMA_Z_ONE))
        return MAGMA_SUCCESS;
    return MB_SELECT(queue, mb_ztrscale_cuda, mb_ztrscale_host)(a.uplo, a.n, a.n, a.beta, a.C,
                                                                a.ldc, a.hermitian, queue);
}
