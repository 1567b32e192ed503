/* One reflector at a time, for matrices too small to pay for blocks.
 * @precisions normal z -> s d c */
#include "qr/zqr.h"

static void apply(mb_call *call, magma_trans_t trans, mb_zreflectors H, mb_zmatrix C)
{
    const bool forward = H.direct == MagmaForward, adjoint = trans != MagmaNoTrans;
    for (int64_t step = 0, k = H.A.n; step < k; step++) {
        const int64_t j = adjoint == forward ? step : k - 1 - step, top = forward ? j : 0,
                      rows = C.m - (forward ? j : k - 1 - j), one = forward ? 0 : rows - 1;
        magmaDoubleComplex v[MB_QR_HOST_SMALL];
        for (int64_t i = 0; i < rows; i++)
            v[i] = i == one ? MAGMA_Z_ONE : H.A.data[top + i + j * H.A.ld];
        mb_zlarf_host(call, &(mb_zlarf_args){.side = MagmaLeft,
                                             .v = mb_zvector_of(v, rows, 1),
                                             .tau = mb_zvector_part(H.tau, j, 1),
                                             .C = mb_zmatrix_block(C, top, 0, rows, C.n),
                                             .conjugate_tau = adjoint});
    }
}

/* Last first, so that each reflector changes only the corner from its own diagonal on. */
static void generate(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    for (int64_t j = A.n - 1; j >= 0; j--) {
        mb_zelement *column = A.data + j * A.ld;
        magmaDoubleComplex v[MB_QR_HOST_SMALL];
        for (int64_t i = 0; i < A.m; i++) {
            v[i] = i > j && j < tau.n ? column[i] : MAGMA_Z_ONE;
            column[i] = i == j ? MAGMA_Z_ONE : MAGMA_Z_ZERO;
        }
        if (j < tau.n)
            mb_zlarf_host(call, &(mb_zlarf_args){.side = MagmaLeft,
                                                 .v = mb_zvector_of(v + j, A.m - j, 1),
                                                 .tau = mb_zvector_part(tau, j, 1),
                                                 .C = mb_zmatrix_from(A, j, j)});
    }
}

bool mb_zunmqr_small_host(mb_call *call, magma_trans_t trans, mb_zreflectors H, mb_zmatrix C,
                          const mb_zheadroom *room)
{
    const bool is_small = mb_max(C.m, C.n) <= MB_QR_HOST_SMALL;
    if (is_small && !mb_is_idle(call)) {
        mb_zheadroom_make(call, room, false);
        apply(call, trans, H, C);
        mb_zheadroom_undo(call, room, C.m);
    }
    return is_small;
}

bool mb_zungqr_small_host(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    const bool is_small = A.m <= MB_QR_HOST_SMALL;
    if (is_small && !mb_is_idle(call))
        generate(call, A, tau);
    return is_small;
}
