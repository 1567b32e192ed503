/* @precisions normal z -> s d c */
#include "blas/zsyr2k.h"

#include "blas/zblas.h"
#include "check.h"

magma_int_t mb_zsyr2k_check(const mb_zsyr2k_args *a, magma_queue_t queue)
{
    const bool unread = mb_zmatmul_is_zero(a->alpha, a->A);
    return MB_CHECK(mb_is_triangle(a->uplo), mb_zsyr2k_takes(a->trans, a->hermitian), a->C.n >= 0,
                    mb_zsyr2k_rank(a) >= 0, MB_ANY, MB_ARRAY(queue, a->A.data, unread),
                    mb_ld_holds(a->A.ld, a->A.m), MB_ARRAY(queue, a->B.data, unread),
                    mb_ld_holds(a->B.ld, a->B.m), MB_ANY, MB_ARRAY(queue, a->C.data, a->C.n == 0),
                    mb_ld_holds(a->C.ld, a->C.n));
}

static bool are_strided(const mb_zsyr2k_args *a)
{
    return !a->A.stack.pointers && !a->B.stack.pointers && !a->C.stack.pointers;
}

static void update_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zsyr2k_args *all = arguments;
    mb_zsyr2k_args a = *all;
    a.A = mb_zmatrix_plain(call, a.A, chunk);
    a.B = mb_zmatrix_plain(call, a.B, chunk);
    a.C = mb_zmatrix_plain(call, a.C, chunk);
    MB_RUN(call, mb_zsyr2k_cuda, mb_zsyr2k_host, &a);
    mb_zmatrix_put_back(call, a.uplo, a.C, all->C, chunk);
}

void mb_zsyr2k(mb_call *call, const mb_zsyr2k_args *args)
{
    mb_zsyr2k_args a = *args;
    a.hermitian = MAGMA_Z_IS_COMPLEX && a.hermitian;
    if (a.trans != MagmaNoTrans)
        a.trans = mb_zsyr2k_transposition(a.hermitian);
    const int64_t count = a.C.stack.count, elements = a.C.n * a.C.n;
    if (mb_zmatmul_is_zero(a.alpha, a.A))
        mb_ztrscale_unless_one(call, a.uplo, a.hermitian, a.beta, a.C);
    else if (count > 1 && are_strided(&a))
        mb_in_chunks(call, count, (mb_member_cost){.elements = elements}, update_chunk, &a);
    else
        mb_one_by_one(call, count == 1 && are_strided(&a), count, elements, update_chunk, &a);
}
