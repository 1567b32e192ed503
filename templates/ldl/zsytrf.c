/* The public forms for a complex symmetric matrix.
 * @precisions normal z -> c */
#include "magmablas/zsytrf.h"

#include "ldl/zldl.h"
#include "magma/report.h"

magma_int_t magmablas_zsytrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *dipiv, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, false, mb_zmatrix_of(dA, n, n, ldda), dipiv, 0);
    return mb_report(__func__, mb_zhetrf_checked(f, dinfo, false, queue));
}

magma_int_t magmablas_zsytrf_batched_strided(magma_uplo_t uplo, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_int_t *dipiv,
                                             int64_t strideipiv, magma_int_t *dinfo,
                                             magma_int_t count, magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, false, mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                                 dipiv, strideipiv);
    return mb_report(__func__, mb_zhetrf_checked(f, dinfo, true, queue));
}

magma_int_t magmablas_zsytrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magma_int_t *dipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, false, mb_zmatrix_of(dA, n, n, ldda), dipiv, 0);
    return mb_report(__func__,
                     mb_zhetrs_checked(f, mb_zmatrix_of(dB, n, nrhs, lddb), false, queue));
}

magma_int_t magmablas_zsytrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                             int64_t strideA, const magma_int_t *dipiv,
                                             int64_t strideipiv, magmaDoubleComplex_ptr dB,
                                             magma_int_t lddb, int64_t strideB, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, false, mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                                 dipiv, strideipiv);
    const mb_zmatrix B = mb_zmatrix_strided(dB, n, nrhs, lddb, strideB, count);
    return mb_report(__func__, mb_zhetrs_checked(f, B, true, queue));
}
