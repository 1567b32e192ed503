/* @precisions normal z -> s d c */
#include "magmablas/zheevd_batched.h"

#include "eigen/zhegvd.h"
#include "magma/report.h"

magma_int_t magmablas_zheevd_batched_strided(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_zreal_t *dw, int64_t stridew,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zheevd_args a = {.jobz = jobz,
                              .uplo = uplo,
                              .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                              .range = {.count = n},
                              .w = mb_dvector_strided(dw, n, 1, stridew, count),
                              .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0, MB_STRIDED(queue, a.A, empty),
                 MB_STRIDED_VECTOR(queue, a.w, n, empty), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    mb_call call = mb_call_begin(queue, status);
    mb_zheevd(&call, &a);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magmablas_zhegvd_batched_strided(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                             magma_int_t n, magmaDoubleComplex_ptr dA,
                                             magma_int_t ldda, int64_t strideA,
                                             magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                             int64_t strideB, magma_zreal_t *dw, int64_t stridew,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zheevd_args a = {.jobz = jobz,
                              .uplo = uplo,
                              .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                              .range = {.count = n},
                              .w = mb_dvector_strided(dw, n, 1, stridew, count),
                              .info = dinfo};
    const mb_zmatrix B = mb_zmatrix_strided(dB, n, n, lddb, strideB, count);
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_itype(itype), mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0,
                 MB_STRIDED(queue, a.A, empty), MB_STRIDED(queue, B, empty),
                 MB_STRIDED_VECTOR(queue, a.w, n, empty), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    mb_call call = mb_call_begin(queue, status);
    mb_zhegvd(&call, itype, B, &a);
    return mb_report(__func__, mb_call_end(&call));
}
