/* @precisions normal z -> s d c */
#include "magmablas/zlaset.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"

void magmablas_zlaset(magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaDoubleComplex offdiag,
                      magmaDoubleComplex diag, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                      magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo) || uplo == MagmaFull, m >= 0,
                                                 n >= 0, MB_ANY, MB_ANY, MB_ARRAY(queue, dA, empty),
                                                 mb_ld_holds(ldda, m), queue));
    mb_zlaset(&call, uplo, offdiag, diag, mb_zmatrix_of(dA, m, n, ldda));
    mb_report(__func__, mb_call_end(&call));
}
