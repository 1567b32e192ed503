/* @precisions normal z -> s d c */
#include "magmablas/zlaset.h"

#include "api/zlaset.h"
#include "check.h"
#include "magma/report.h"

void magmablas_zlaset(magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaDoubleComplex offdiag,
                      magmaDoubleComplex diag, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                      magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    magma_int_t status = MB_CHECK(mb_is_triangle(uplo) || uplo == MagmaFull, m >= 0, n >= 0, MB_ANY,
                                  MB_ANY, dA || empty, mb_ld_holds(ldda, m), queue);
    if (!status && !empty)
        status = MB_SELECT(queue, mb_zlaset_cuda, mb_zlaset_host)(uplo, m, n, offdiag, diag, dA,
                                                                  ldda, queue);
    mb_report(__func__, status);
}
