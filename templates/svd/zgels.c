/* Least squares and least norm for a matrix of full rank, by the QR factorization of A or of its
 * adjoint, whichever is tall.
 * @precisions normal z -> s d c */
#include "magmablas/zgels.h"

#include "blas/zblas3.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zgeqr2.h"
#include "spectral/zlascl.h"
#include "svd/zgels.h"
#include "svd/zsvd.h"
#include "triangular/ztrtri.h"
#include "tuning.h"

static void test_rank(mb_call *call, mb_zmatrix R, int64_t m, double rcond, magma_int_t *info)
{
    MB_SCOPE(call);
    const mb_zmatrix X =
        mb_zmatrix_scratch_stack(call, R.n, mb_min(R.n, MB_GELS_PROBES), R.stack.count);
    const double rounding = fmin(fmax(32, sqrt((double)m)) * DBL_EPSILON, sqrt(DBL_EPSILON));
    MB_RUN(call, mb_zgels_probe_cuda, mb_zgels_probe_host, R, X);
    mb_ztrsm(call, MagmaLeft, MagmaUpper, MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE, R, X);
    mb_zflag_beyond(call, X, (magma_zreal_t)(1 / fmax(rcond, rounding)), info);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zgels_args *p = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(p->A, chunk), B = mb_zmatrix_chunk(p->B, chunk);
    const int64_t m = mb_max(A.m, A.n), n = mb_min(A.m, A.n);
    const bool is_wide = A.m < A.n, is_overdetermined = is_wide != (p->trans == MagmaNoTrans);
    const mb_zmatrix tall = is_wide ? mb_zmatrix_scratch_stack(call, m, n, chunk.count) : A,
                     R = mb_zmatrix_block(tall, 0, 0, n, n),
                     top = mb_zmatrix_block(B, 0, 0, n, B.n), rest = mb_zmatrix_from(B, n, 0);
    const mb_zreflectors Q = {
        .direct = MagmaForward, .A = tall, .tau = mb_zvector_scratch_stack(call, n, chunk.count)};

    /* Only as far as it must, since columns may differ widely in size. */
    enum { LIMIT = DBL_MAX_EXP - 2 * DBL_MANT_DIG };
    const mb_exponents of_a = mb_zlascl_within(call, A, false, LIMIT, NULL),
                       of_b =
                           mb_zlascl_within(call, is_overdetermined ? B : top, true, LIMIT, NULL),
                       none = {0};
    if (is_wide)
        mb_ztranspose(call, MagmaFull, true, A, tall);
    /* A large A's blocks are dear to form again. Otherwise unmqr's wider ones take fewer steps. */
    const int64_t large = (int64_t)mb_tuned(MB_QR_BLOCK_MB, mb_call_arch(call)) << 20;
    const bool applies = is_overdetermined && B.n <= n && m * n * (int64_t)sizeof *A.data >= large;
    mb_zgeqrf_and_apply(call, tall, Q.tau, mb_zmatrix_columns(B, 0, applies ? B.n : 0));
    mb_ztrtri_first_zero(call, R, p->info + chunk.first);
    if (p->rcond > 0)
        test_rank(call, R, m, p->rcond, p->info + chunk.first);
    if (is_overdetermined) {
        if (!applies)
            mb_zunmqr(call, MagmaLeft, MagmaConjTrans, Q, B);
        mb_ztrsm(call, MagmaLeft, MagmaUpper, MagmaNoTrans, MagmaNonUnit, MAGMA_Z_ONE, R, top);
        mb_zlascl(call, MagmaFull, top, of_b, of_a);
        mb_zlascl(call, MagmaFull, rest, of_b, none);
    } else {
        mb_ztrsm(call, MagmaLeft, MagmaUpper, MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE, R, top);
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, rest);
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans, Q, B);
        mb_zlascl(call, MagmaFull, B, of_b, of_a);
    }
    mb_zlascl(call, MagmaUpper, R, of_a, none);
    if (is_wide)
        mb_ztranspose(call, MagmaFull, true, tall, A);
}

void mb_zgels(mb_call *call, const mb_zgels_args *p)
{
    const mb_zmatrix A = p->A, B = p->B;
    if (call->status)
        return;
    if (A.m > 0 && A.n > 0) {
        mb_in_chunks(call, A.stack.count,
                     (mb_member_cost){.elements = A.m * A.n,
                                      .in_one_launch = mb_max(A.m, A.n) <= MB_QR_TINY},
                     solve_chunk, p);
        return;
    }
    mb_clear_infos(call, p->info, A.stack.count);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO,
              mb_zmatrix_block(B, 0, 0, p->trans == MagmaNoTrans ? A.n : A.m, B.n));
}

static magma_int_t solve_checked(const mb_zgels_args *p, magma_queue_t queue,
                                 magma_int_t status_of_arrays)
{
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_plain_or_adjoint(p->trans, MAGMA_Z_IS_COMPLEX),
                                      p->A.m >= 0, p->A.n >= 0, p->B.n >= 0));
    mb_note(&call, status_of_arrays);
    mb_zgels(&call, p);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zgels_args p = {trans, mb_zmatrix_of(dA, m, n, ldda),
                             mb_zmatrix_of(dB, mb_max(m, n), nrhs, lddb), dinfo, 0};
    const magma_int_t status = MB_CHECK_FROM(5, MB_MATRIX(queue, p.A, m == 0 || n == 0),
                                             MB_MATRIX(queue, p.B, p.B.m == 0 || nrhs == 0),
                                             MB_ARRAY(queue, dinfo, false), queue);
    return mb_report(__func__, solve_checked(&p, queue, status));
}

magma_int_t magmablas_zgels_batched_strided(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                            magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                            magma_int_t ldda, int64_t strideA,
                                            magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                            int64_t strideB, magma_int_t *dinfo, magma_int_t count,
                                            magma_queue_t queue)
{
    const mb_zgels_args p = {trans, mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                             mb_zmatrix_strided(dB, mb_max(m, n), nrhs, lddb, strideB, count),
                             dinfo, 0};
    const magma_int_t status =
        MB_CHECK_FROM(5, MB_STRIDED(queue, p.A, m == 0 || n == 0 || count == 0),
                      MB_STRIDED(queue, p.B, p.B.m == 0 || nrhs == 0 || count == 0),
                      MB_ARRAY(queue, dinfo, count == 0), count >= 0, queue);
    return mb_report(__func__, solve_checked(&p, queue, status));
}
