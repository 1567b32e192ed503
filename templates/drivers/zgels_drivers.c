/* @precisions normal z -> s d c */
#include "drivers/zdrivers.h"
#include "magmablas/zgesvd_drivers.h"
#include "svd/zsvd.h"

static magma_int_t solve(mb_place place, magma_trans_t trans, mb_zmatrix A, mb_zmatrix B)
{
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_REDUCE_N, A, B.n);
    do {
        const mb_zmatrix matrix = mb_zdrivers_matrix(&driver, place, MagmaFull, A, MB_IN_OUT),
                         sides = mb_zdrivers_matrix(&driver, place, MagmaFull, B, MB_IN_OUT);
        mb_zgels(call, &(mb_zgels_args){trans, matrix, sides, mb_driver_info(&driver), 0});
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t gels(mb_place place, magma_trans_t trans, mb_zmatrix A, mb_zmatrix B,
                        mb_zelement *work, magma_int_t lwork, const magma_int_t *info)
{
    const int64_t k = mb_min(A.m, A.n);
    const bool is_query = lwork == -1;
    magma_int_t status = MB_CHECK(mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), A.m >= 0,
                                  A.n >= 0, B.n >= 0, MB_MATRIX_AT(place, A, is_query || k == 0),
                                  MB_MATRIX_AT(place, B, is_query || B.m == 0 || B.n == 0),
                                  MB_WORKSPACE(work, lwork, k > 0, is_query), info);
    if (!status && !is_query && B.m > 0)
        status = solve(place, trans, A, B);
    if (status >= 0)
        mb_zworkspace_report(work, lwork != 0, (double)(k + mb_max(k, B.n)));
    return status;
}

magma_int_t magma_zgels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                        magmaDoubleComplex *A, magma_int_t lda, magmaDoubleComplex *B,
                        magma_int_t ldb, magmaDoubleComplex *work, magma_int_t lwork,
                        magma_int_t *info)
{
    return mb_report_info(__func__,
                          gels(MB_HOST, trans, mb_zmatrix_of(A, m, n, lda),
                               mb_zmatrix_of(B, mb_max(m, n), nrhs, ldb), work, lwork, info),
                          info);
}

magma_int_t magma_zgels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magmaDoubleComplex *work, magma_int_t lwork,
                            magma_int_t *info)
{
    return mb_report_info(__func__,
                          gels(MB_DEVICE, trans, mb_zmatrix_of(dA, m, n, ldda),
                               mb_zmatrix_of(dB, mb_max(m, n), nrhs, lddb), work, lwork, info),
                          info);
}
