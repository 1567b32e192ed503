/* @precisions normal z -> s d c */
#include "magmablas/zlange.h"

#include "blas/zlange.h"
#include "check.h"
#include "magma/report.h"

static double measure(mb_call *call, magma_norm_t norm, double scale, mb_zmatrix A)
{
    double result = 0;
    MB_RUN(call, mb_zlange_cuda, mb_zlange_host, norm, scale, A, &result);
    return result;
}

/* If the squares have underflowed or overflowed, a second pass scales them. */
static double frobenius(mb_call *call, mb_zmatrix A)
{
    const double squares = measure(call, MagmaFrobeniusNorm, 1, A);
    const double scale = squares < 0x1p-900 ? 0x1p600 : isinf(squares) ? 0x1p-600 : 1;
    return sqrt(scale == 1 ? squares : measure(call, MagmaFrobeniusNorm, scale, A)) / scale;
}

magma_zreal_t magmablas_zlange(magma_norm_t norm, magma_int_t m, magma_int_t n,
                               magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                               magma_zreal_t *dwork, magma_int_t lwork, magma_queue_t queue)
{
    (void)dwork, (void)lwork;
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const bool empty = m == 0 || n == 0, is_norm = norm == MagmaOneNorm || norm == MagmaInfNorm ||
                                                   norm == MagmaFrobeniusNorm ||
                                                   norm == MagmaMaxNorm;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(is_norm, m >= 0, n >= 0, MB_MATRIX(queue, A, empty), MB_ANY,
                                      MB_ANY, queue));
    double result = 0;
    if (!empty)
        result = norm == MagmaFrobeniusNorm ? frobenius(&call, A) : measure(&call, norm, 1, A);
    const magma_int_t status = mb_report(__func__, mb_call_end(&call));
    return status ? (magma_zreal_t)status : (magma_zreal_t)result;
}
