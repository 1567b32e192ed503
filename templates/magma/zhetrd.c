/* @precisions normal z -> s d c */
#include "magmablas/zhetrd.h"

#include "api/zhetrd.h"
#include "magma/report.h"

magma_int_t magmablas_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *dd, magma_zreal_t *de,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    const mb_zhetrd_args args = {uplo, n, dA, ldda, dd, de, dtau};
    return mb_report(__func__, mb_zhetrd(&args, queue));
}

magma_int_t magma_zhetrd_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *d, magma_zreal_t *e,
                             magmaDoubleComplex *tau, magmaDoubleComplex *wA, magma_int_t ldwa,
                             magmaDoubleComplex *work, magma_int_t lwork, magma_int_t *info)
{
    const mb_zhetrd_args args = {uplo, n, dA, ldda, d, e, tau};
    return mb_report_info(__func__, info ? mb_zhetrd_and_wait(&args, wA, ldwa, work, lwork) : -12,
                          info);
}

magma_int_t magma_get_zhetrd_nb(magma_int_t n)
{
    (void)n;
    return MB_HETRD_NB;
}
