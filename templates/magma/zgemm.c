/* @precisions only z -> dz sc */
#include "magmablas/zgemm.h"

#include "api/zgemm.h"
#include "magma/report.h"

magma_int_t magmablas_zgemm(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                            magma_int_t n, magma_int_t k, magma_zscalar_t alpha,
                            const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    const mb_zgemm_args args = {transA, transB, m, n, k, alpha, dA, ldda, dB, lddb, beta, dC, lddc};
    return mb_report(__func__, mb_zgemm(&args, queue));
}
