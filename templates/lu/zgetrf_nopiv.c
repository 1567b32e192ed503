/* @precisions normal z -> s d c */
#include "lu/zgetrf_nopiv.h"

#include "blas/zblas3.h"
#include "lu/zlu.h"
#include "magma/batched.h"
#include "magma/report.h"
#include "magmablas/zgetrf_nopiv.h"

static void factor(mb_call *call, mb_zgetrf_nopiv_args f)
{
    const int64_t pivots = mb_min(f.A.m, f.A.n);
    for (int64_t j = 0, width = 0; j < pivots && !call->status; j += width) {
        width = mb_zgetrf_nopiv_width(pivots - j);
        const mb_zgetrf_nopiv_args block = mb_zgetrf_nopiv_block(f, j, width);
        const mb_zmatrix rest = mb_zmatrix_from(f.A, j, j),
                         L = mb_zmatrix_between(rest, MagmaLower, width),
                         U = mb_zmatrix_between(rest, MagmaUpper, width);
        if (width > MB_NOPIV_LEAF)
            factor(call, block);
        else
            MB_RUN(call, mb_zgetf2_nopiv_cuda, mb_zgetf2_nopiv_host, block);
        mb_ztrsm(call, MagmaRight, MagmaUpper, MagmaNoTrans, MagmaNonUnit, MAGMA_Z_ONE, block.A, L);
        mb_ztrsm(call, MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE, block.A, U);
        mb_zmatmul_subtract(call, L, U, mb_zmatrix_from(rest, width, width));
    }
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    MB_WITH(call, packs_doubles, true);
    factor(call, mb_zgetrf_nopiv_chunk(*(const mb_zgetrf_nopiv_args *)arguments, chunk));
}

void mb_zgetrf_nopiv(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    const mb_member_cost cost = {.elements = A.m * A.n,
                                 .in_one_launch = A.m == A.n && A.n <= MB_NOPIV_LEAF};
    if (A.m > 0 && A.n > 0)
        mb_in_chunks(call, A.stack.count, cost, factor_chunk,
                     &(mb_zgetrf_nopiv_args){.uplo = MagmaFull, .A = A, .info = info});
    else
        mb_clear_infos(call, info, A.stack.count);
}

void mb_zgetrs_nopiv(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_zmatrix B)
{
    mb_zfactors F = mb_zlu_factors(trans, A, mb_integers_single(NULL));
    F.has_pivots = false;
    mb_zfactors_solve(call, F, B, NULL);
}

magma_int_t magma_zgetrf_nopiv_batched(magma_int_t m, magma_int_t n, magmaDoubleComplex **dA,
                                       magma_int_t ldda, magma_int_t *dinfo, magma_int_t count,
                                       magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_pointed(dA, m, n, ldda, count);
    const bool empty = m == 0 || n == 0 || count == 0;
    const magma_int_t status = MB_CHECK(m >= 0, n >= 0, MB_POINTED(queue, A, empty),
                                        MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    mb_call call = mb_call_begin(queue, mb_wait_before(queue, status));
    if (!call.status)
        mb_zgetrf_nopiv(&call, A, dinfo);
    return mb_report(__func__, mb_wait_after(queue, mb_call_end(&call)));
}
