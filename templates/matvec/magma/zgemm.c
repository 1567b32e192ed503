/* @precisions only z -> dz sc */
#include "magmablas/zgemm.h"

#include "check.h"
#include "magma/report.h"
#include "matvec/zgemm.h"

magma_int_t magmablas_zgemm(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                            magma_int_t n, magma_int_t k, magma_zscalar_t alpha,
                            const magma_zmatrix_t *dA, magma_int_t ldda,
                            magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_zscalar_t beta,
                            magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0,
               unread = empty || k == 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    const mb_zgemm_args args = {.transa = transA,
                                .transb = transB,
                                .alpha = alpha,
                                .beta = beta,
                                .A = mb_transposes(transA) ? mb_zoperator_of(dA, k, m, ldda)
                                                           : mb_zoperator_of(dA, m, k, ldda),
                                .B = mb_transposes(transB) ? mb_zmatrix_of(dB, n, k, lddb)
                                                           : mb_zmatrix_of(dB, k, n, lddb),
                                .C = mb_zmatrix_of(dC, m, n, lddc)};
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_trans(transA), mb_is_trans(transB), m >= 0, n >= 0, k >= 0, MB_ANY,
                        MB_ARRAY(queue, dA, unread), mb_ld_holds(ldda, args.A.m),
                        MB_ARRAY(queue, dB, unread), mb_ld_holds(lddb, args.B.m), MB_ANY,
                        MB_ARRAY(queue, dC, empty), mb_ld_holds(lddc, m), queue));
    mb_zgemm(&call, &args);
    return mb_report(__func__, mb_call_end(&call));
}
