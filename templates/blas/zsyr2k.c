/* @precisions normal z -> s d c */
#include "blas/zsyr2k.h"

#include "blas/zblas.h"
#include "check.h"

static bool reads_factors(const mb_zsyr2k_args *a)
{
    return a->A.m > 0 && a->A.n > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

magma_int_t mb_zsyr2k_check(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    const bool unread = !reads_factors(a);
    return MB_CHECK(mb_is_triangle(a->uplo), mb_zsyr2k_takes(a->trans, a->hermitian), a->C.n >= 0,
                    mb_zsyr2k_rank(a) >= 0, MB_ANY, MB_ARRAY(queue, a->A.data, unread),
                    mb_ld_holds(a->A.ld, a->A.m), MB_ARRAY(queue, a->B.data, unread),
                    mb_ld_holds(a->B.ld, a->B.m), MB_ANY, MB_ARRAY(queue, a->C.data, a->C.n == 0),
                    mb_ld_holds(a->C.ld, a->C.n));
}

void mb_zsyr2k(mb_call *call, const mb_zsyr2k_args *args)
{
    mb_zsyr2k_args a = *args;
    a.hermitian = MAGMA_Z_IS_COMPLEX && a.hermitian;
    if (a.trans != MagmaNoTrans)
        a.trans = mb_zsyr2k_transposition(a.hermitian);
    if (reads_factors(&a))
        MB_RUN(call, mb_zsyr2k_cuda, mb_zsyr2k_host, &a);
    else if (!MAGMA_Z_EQUAL(a.beta, MAGMA_Z_ONE))
        mb_ztrscale(call, a.uplo, a.hermitian, a.beta, a.C);
}
