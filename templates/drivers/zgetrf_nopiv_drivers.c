/* @precisions normal z -> s d c */
#include "drivers/zdrivers.h"
#include "lu/zgetrf_nopiv.h"
#include "magmablas/zgetrf_nopiv.h"

magma_int_t magma_zgetrf_nopiv_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                                   magma_int_t ldda, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const bool empty = m == 0 || n == 0;
    const magma_int_t status = MB_CHECK(m >= 0, n >= 0, MB_MATRIX(NULL, A, empty), info);
    if (status || empty)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_zgetrf_nopiv(call, A, mb_driver_info(&driver));
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

magma_int_t magma_zgetrs_nopiv_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                   magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                   magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    const magma_int_t status = MB_CHECK(mb_is_blas_trans(trans), n >= 0, nrhs >= 0,
                                        MB_MATRIX(NULL, A, empty), MB_MATRIX(NULL, B, empty), info);
    if (status || empty)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_zgetrs_nopiv(mb_driver_begin(&driver), trans, A, B);
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}

/* Both steps have one plan, so that a lack of memory for the second changes nothing. */
typedef struct {
    mb_driver *driver;
    mb_zmatrix A, B;
    magma_int_t *info;
} steps;

static void factor_and_solve(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    mb_zgetrf_nopiv(call, s->A, s->info);
    if (s->B.n > 0 && mb_driver_succeeds(s->driver))
        mb_zgetrs_nopiv(call, MagmaNoTrans, s->A, s->B);
}

magma_int_t magma_zgesv_nopiv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                                  magma_int_t ldda, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                  magma_int_t *info)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const magma_int_t status = MB_CHECK(n >= 0, nrhs >= 0, MB_MATRIX(NULL, A, n == 0),
                                        MB_MATRIX(NULL, B, n == 0 || nrhs == 0), info);
    if (status || n == 0)
        return mb_report_info(__func__, status, info);
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    mb_in_chunks(call, 1, (mb_member_cost){0}, factor_and_solve,
                 &(steps){&driver, A, B, mb_driver_info(&driver)});
    return mb_report_info(__func__, mb_driver_end(&driver), info);
}
