/* The drivers that use the reflectors of a QR factorization.
 * @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "drivers/zdrivers.h"
#include "magmablas/zqr_drivers.h"
#include "qr/zqr.h"

static mb_zvector staged_tau(mb_driver *driver, const magmaDoubleComplex *tau, int64_t k)
{
    return mb_zstaged_vector(driver, (magmaDoubleComplex *)tau, k, MB_IN);
}

magma_int_t magma_zungqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, const magmaDoubleComplex *tau,
                             magmaDoubleComplex_ptr dT, magma_int_t nb, magma_int_t *info)
{
    (void)dT, (void)nb;
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0 && n <= m, k >= 0 && k <= n, MB_MATRIX_AT(MB_DEVICE, A, n == 0),
                 tau || k == 0, MB_ANY, MB_ANY, info);
    if (status || n == 0)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zungqr(call, A, staged_tau(&driver, tau, k));
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

static magma_int_t apply(mb_place place, magma_side_t side, magma_trans_t trans, mb_zmatrix A,
                         const magmaDoubleComplex *tau, mb_zmatrix C)
{
    mb_driver driver;
    mb_call *call =
        mb_zdrivers_begin(&driver, place, MB_HOST_REDUCE_N, A, side == MagmaLeft ? C.n : C.m);
    do {
        mb_zreflectors H = {.direct = MagmaForward, .tau = staged_tau(&driver, tau, A.n)};
        H.A = mb_zdrivers_matrix(&driver, place, MagmaFull, A, MB_IN);
        mb_zunmqr(call, side, trans, H,
                  mb_zdrivers_matrix(&driver, place, MagmaFull, C, MB_IN_OUT));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t unmqr(mb_place place, magma_side_t side, magma_trans_t trans, mb_zmatrix A,
                         const magmaDoubleComplex *tau, mb_zmatrix C, mb_zelement *work,
                         magma_int_t lwork, magma_int_t status_of_info)
{
    const bool is_query = lwork == -1, idle = is_query || C.m == 0 || C.n == 0 || A.n == 0;
    magma_int_t status =
        MB_CHECK(mb_is_side(side), mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), C.m >= 0,
                 C.n >= 0, A.n >= 0 && A.n <= A.m, MB_MATRIX_AT(place, A, idle), tau || idle,
                 MB_MATRIX_AT(place, C, idle), MB_WORKSPACE(work, lwork, !idle, is_query));
    if (!status)
        status = status_of_info;
    if (!status && !idle)
        status = apply(place, side, trans, A, tau, C);
    if (!status)
        mb_zworkspace_report(work, lwork != 0, (double)(side == MagmaLeft ? C.n : C.m));
    return status;
}

magma_int_t magma_zunmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                         magma_int_t k, const magmaDoubleComplex *A, magma_int_t lda,
                         const magmaDoubleComplex *tau, magmaDoubleComplex *C, magma_int_t ldc,
                         magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info)
{
    const mb_zmatrix V = mb_zmatrix_of(A, side == MagmaLeft ? m : n, k, lda);
    return mb_report_info(__func__,
                          unmqr(MB_HOST, side, trans, V, tau, mb_zmatrix_of(C, m, n, ldc), work,
                                lwork, MB_CHECK_FROM(13, info)),
                          info);
}

magma_int_t magma_zunmqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dC,
                             magma_int_t lddc, magmaDoubleComplex *work, magma_int_t lwork,
                             magmaDoubleComplex_ptr dT, magma_int_t nb, magma_int_t *info)
{
    (void)dT, (void)nb;
    const mb_zmatrix V = mb_zmatrix_of(dA, side == MagmaLeft ? m : n, k, ldda);
    return mb_report_info(__func__,
                          unmqr(MB_DEVICE, side, trans, V, tau, mb_zmatrix_of(dC, m, n, lddc), work,
                                lwork, MB_CHECK_FROM(15, info)),
                          info);
}

/* Both steps have one plan, so that a lack of memory for the second changes nothing. */
typedef struct {
    mb_zreflectors Q;
    mb_zmatrix B;
} steps;

static void solve(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    const int64_t n = s->Q.A.n;
    mb_zunmqr(call, MagmaLeft, MagmaConjTrans, s->Q, s->B);
    mb_ztrsm(call, MagmaLeft, MagmaUpper, MagmaNoTrans, MagmaNonUnit, MAGMA_Z_ONE,
             mb_zmatrix_block(s->Q.A, 0, 0, n, n), mb_zmatrix_block(s->B, 0, 0, n, s->B.n));
}

magma_int_t magma_zgeqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magmaDoubleComplex *tau, magmaDoubleComplex_ptr dT,
                             magmaDoubleComplex_ptr dB, magma_int_t lddb, magmaDoubleComplex *work,
                             magma_int_t lwork, magma_int_t *info)
{
    (void)dT;
    steps s = {.Q = {.direct = MagmaForward, .A = mb_zmatrix_of(dA, m, n, ldda)},
               .B = mb_zmatrix_of(dB, m, nrhs, lddb)};
    const bool is_query = lwork == -1, idle = is_query || n == 0 || nrhs == 0;
    magma_int_t status =
        MB_CHECK(m >= 0, n >= 0 && n <= m, nrhs >= 0, MB_MATRIX_AT(MB_DEVICE, s.Q.A, idle),
                 tau || idle, MB_ANY, MB_MATRIX_AT(MB_DEVICE, s.B, idle),
                 MB_WORKSPACE(work, lwork, !idle, is_query), info);
    if (!status && !idle) {
        mb_driver driver;
        mb_call *call = mb_driver_begin(&driver);
        s.Q.tau = staged_tau(&driver, tau, n);
        mb_in_chunks(call, 1, (mb_member_cost){0}, solve, &s);
        status = mb_driver_end(&driver);
    }
    if (!status)
        mb_zworkspace_report(work, lwork != 0, (double)nrhs);
    return mb_report_info(__func__, status, info);
}
