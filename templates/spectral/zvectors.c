/* @precisions normal z -> s d c */
#include "spectral/zvectors.h"

#include "qr/zqr.h"

mb_zmatrix mb_zvectors_scratch(mb_call *call, int64_t n, int64_t count, int64_t members,
                               bool keeps_first_row)
{
    const int64_t top = keeps_first_row && n > MB_UNMQR_SMALL_ROWS ? 3 : 0;
    return mb_zmatrix_from(mb_zmatrix_scratch_stack(call, top + n, count, members), top, 0);
}

void mb_zvectors_find(mb_call *call, mb_dconquer_args T, mb_zmatrix Z, mb_zmatrix U)
{
#if MAGMA_Z_IS_COMPLEX
    MB_SCOPE(call);
    T.Z = mb_dmatrix_scratch_stack(call, Z.m, Z.n, Z.stack.count);
    if (U.n > 0)
        T.U = mb_dmatrix_scratch_stack(call, U.m, U.n, U.stack.count);
    mb_dconquer(call, &T);
    if (Z.n > 0)
        MB_RUN(call, mb_zvectors_widen_cuda, mb_zvectors_widen_host, T.Z, Z);
    if (U.n > 0)
        MB_RUN(call, mb_zvectors_widen_cuda, mb_zvectors_widen_host, T.U, U);
#else
    T.Z = Z;
    T.U = U;
    mb_dconquer(call, &T);
#endif
}
