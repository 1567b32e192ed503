/* @precisions normal z -> s d c */
#include "magmablas/zlacpy.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"

void magmablas_zlacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                      magmaDoubleComplex_const_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                      magma_int_t lddb, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo) || uplo == MagmaFull, m >= 0, n >= 0,
                                      MB_ARRAY(queue, dA, empty), mb_ld_holds(ldda, m),
                                      MB_ARRAY(queue, dB, empty), mb_ld_holds(lddb, m), queue));
    mb_zlacpy(&call, uplo, mb_zmatrix_of(dA, m, n, ldda), mb_zmatrix_of(dB, m, n, lddb));
    mb_report(__func__, mb_call_end(&call));
}
