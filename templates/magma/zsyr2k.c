/* @precisions normal z -> s d c */
#include "magmablas/zsyr2k.h"

#include "api/zsyr2k.h"
#include "magma/report.h"

magma_int_t magmablas_zsyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                             magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                             magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magma_queue_t queue)
{
    const mb_zsyr2k_args args = {
        uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC, lddc, .hermitian = false};
    return mb_report(__func__, mb_zsyr2k(&args, queue));
}
MB_ALIAS(magmablas_zsyr2k_q, magmablas_zsyr2k);
MB_ALIAS(magma_zsyr2k, magmablas_zsyr2k);
