/* @precisions normal z -> s d c */
#include "check.h"
#include "lu/zlu.h"
#include "magma/report.h"
#include "magmablas/zgetrf.h"

void mb_zgetrs(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_integers pivots, mb_zmatrix B)
{
    mb_zfactors_solve(call, mb_zlu_factors(trans, A, pivots), B, NULL);
}

magma_int_t magmablas_zgetrs(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magma_int_t *dipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, nrhs, lddb);
    const bool empty = n == 0 || nrhs == 0;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_blas_trans(trans), n >= 0, nrhs >= 0, MB_MATRIX(queue, A, empty),
                        MB_ARRAY(queue, dipiv, empty), MB_MATRIX(queue, B, empty), queue));
    mb_zgetrs(&call, trans, A, mb_integers_single(dipiv), B);
    return mb_report(__func__, mb_call_end(&call));
}
