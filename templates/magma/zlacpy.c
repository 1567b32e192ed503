/* @precisions normal z -> s d c */
#include "magmablas/zlacpy.h"

#include "api/zlacpy.h"
#include "check.h"
#include "magma/report.h"

void magmablas_zlacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                      magmaDoubleComplex_const_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                      magma_int_t lddb, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo) || uplo == MagmaFull, m >= 0, n >= 0, dA || empty,
                 mb_ld_holds(ldda, m), dB || empty, mb_ld_holds(lddb, m), queue);
    if (!status && !empty)
        status =
            MB_SELECT(queue, mb_zlacpy_cuda, mb_zlacpy_host)(uplo, m, n, dA, ldda, dB, lddb, queue);
    mb_report(__func__, status);
}
