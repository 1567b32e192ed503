/* @precisions normal z -> s d c */
#include "blas/zsyr2k.h"
#include "ldl/zldl.h"

/* L W^H is Hermitian, so it is also half of a rank-2k update. */
void mb_zhetrf_update_cuda(mb_call *call, const mb_zhetrf_panel *p, mb_zmatrix rest)
{
    mb_zsyr2k(call, &(mb_zsyr2k_args){.uplo = p->f.uplo,
                                      .trans = MagmaNoTrans,
                                      .hermitian = p->f.hermitian,
                                      .frugal = true,
                                      .alpha = MAGMA_Z_NEG_HALF,
                                      .beta = MAGMA_Z_ONE,
                                      .A = p->L,
                                      .B = p->W,
                                      .C = rest});
}
