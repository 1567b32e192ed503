/* One reflector at a time, for matrices too small to pay for blocks.
 * @precisions normal z -> s d c */
#include <string.h>

#include "qr/zqr.h"

static void apply(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zreflectors H,
                  mb_zmatrix C, magmaDoubleComplex *v)
{
    const bool left = side == MagmaLeft, forward = H.direct == MagmaForward,
               adjoint = trans != MagmaNoTrans;
    for (int64_t step = 0, k = H.A.n; step < k; step++) {
        const int64_t j = (left == adjoint) == forward ? step : k - 1 - step, top = forward ? j : 0,
                      rows = H.A.m - (forward ? j : k - 1 - j), one = forward ? 0 : rows - 1;
        memcpy(v, H.A.data + top + j * H.A.ld, (size_t)rows * sizeof *v);
        v[one] = MAGMA_Z_ONE;
        mb_zlarf_host(call, &(mb_zlarf_args){.side = side,
                                             .v = mb_zvector_of(v, rows, 1),
                                             .tau = mb_zvector_part(H.tau, j, 1),
                                             .C = mb_zmatrix_lines(C, left, top, rows),
                                             .conjugate_tau = adjoint});
    }
}

/* Last first, so that each reflector changes only the corner from its own diagonal on. */
static void generate(mb_call *call, mb_zmatrix A, mb_zvector tau, magmaDoubleComplex *v)
{
    for (int64_t j = A.n - 1; j >= 0; j--) {
        mb_zelement *column = A.data + j * A.ld;
        memcpy(v, column + j, (size_t)(A.m - j) * sizeof *v);
        memset(column, 0, (size_t)A.m * sizeof *v);
        v[0] = column[j] = MAGMA_Z_ONE;
        if (j < tau.n)
            mb_zlarf_host(call, &(mb_zlarf_args){.side = MagmaLeft,
                                                 .v = mb_zvector_of(v, A.m - j, 1),
                                                 .tau = mb_zvector_part(tau, j, 1),
                                                 .C = mb_zmatrix_from(A, j, j)});
    }
}

/* Forming a block's T costs as much as applying it to many columns. But where the reflectors are
 * nearly alike, their errors add up, which a precise block avoids. */
static bool suits(magma_side_t side, mb_zreflectors H, mb_zmatrix C)
{
    const int64_t longer = mb_max(C.m, C.n);
    if (H.precise || H.precise_rows)
        return side == MagmaLeft && longer <= 24;
    const bool is_narrow = C.n == 1 || (C.n <= 16 && mb_zqr_is_small_on_host(C));
    return longer <= (MAGMA_Z_IS_COMPLEX ? 64 : 40) || (side == MagmaLeft && is_narrow);
}

bool mb_zunmqr_small_host(mb_call *call, magma_side_t side, magma_trans_t trans, mb_zreflectors H,
                          mb_zmatrix C, const mb_zheadroom *room)
{
    if (!suits(side, H, C))
        return false;
    magmaDoubleComplex *v = mb_scratch(call, H.A.m, sizeof *v);
    if (!mb_is_idle(call)) {
        mb_zheadroom_make(call, room, false);
        apply(call, side, trans, H, C, v);
        mb_zheadroom_undo(call, room, H.A.m);
    }
    return true;
}

bool mb_zungqr_small_host(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    if (!mb_zqr_is_small_on_host(A))
        return false;
    magmaDoubleComplex *v = mb_scratch(call, A.m, sizeof *v);
    if (!mb_is_idle(call))
        generate(call, A, tau, v);
    return true;
}
