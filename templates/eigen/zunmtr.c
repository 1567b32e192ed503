/* @precisions normal z -> s d c */
#include "magmablas/zunmtr.h"

#include "check.h"
#include "eigen/zeigen.h"
#include "magma/report.h"
#include "qr/zqr.h"

/* Without its first row, a lower triangle holds the reflectors of a QR factorization, and without
 * its first column an upper one those of a QL factorization. */
void mb_zunmtr(mb_call *call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
               mb_zmatrix A, mb_zvector tau, bool precise, mb_zmatrix C)
{
    const int64_t k = A.n - 1, skipped = uplo == MagmaLower;
    if (call->status || k <= 0)
        return;
    const mb_zreflectors H = {.direct = uplo == MagmaLower ? MagmaForward : MagmaBackward,
                              .A = mb_zmatrix_block(A, skipped, 1 - skipped, k, k),
                              .tau = tau,
                              .precise = precise};
    mb_zunmqr(call, side, trans, H,
              side == MagmaLeft ? mb_zmatrix_block(C, skipped, 0, k, C.n)
                                : mb_zmatrix_columns(C, skipped, k));
}

magma_int_t magmablas_zunmtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                             magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dtau,
                             magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    const int64_t order = side == MagmaLeft ? m : n;
    const bool empty = m == 0 || n == 0 || order == 1;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_side(side), mb_is_triangle(uplo),
                                      mb_is_plain_or_adjoint(trans, MAGMA_Z_IS_COMPLEX), m >= 0,
                                      n >= 0, MB_ARRAY(queue, dA, empty), mb_ld_holds(ldda, order),
                                      MB_ARRAY(queue, dtau, empty), MB_ARRAY(queue, dC, empty),
                                      mb_ld_holds(lddc, m), queue));
    mb_zunmtr(&call, side, uplo, trans, mb_zmatrix_of(dA, order, order, ldda),
              mb_zvector_of(dtau, order - 1, 1), false, mb_zmatrix_of(dC, m, n, lddc));
    return mb_report(__func__, mb_call_end(&call));
}
