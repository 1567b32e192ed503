/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zsyr2k.h"

#include "blas/zsyr2k.h"
#include "check.h"
#include "magma/report.h"

static magma_int_t update(const char *routine, mb_zsyr2k_args args, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, mb_zsyr2k_check(&args, queue));
    mb_note(&call, MB_CHECK_FROM(13, queue));
    mb_zsyr2k(&call, &args);
    return mb_report(routine, mb_call_end(&call));
}

magma_int_t magmablas_zsyr2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                             magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                             magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magma_queue_t queue)
{
    return update(
        __func__,
        mb_zsyr2k_blas(false, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC, lddc), queue);
}

#if MAGMA_Z_IS_COMPLEX
#include "magmablas/zher2k.h"

magma_int_t magmablas_zher2k(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                             magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                             magma_zreal_t beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                             magma_queue_t queue)
{
    return update(__func__,
                  mb_zsyr2k_blas(true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                                 MAGMA_Z_MAKE(beta, 0), dC, lddc),
                  queue);
}
#endif
