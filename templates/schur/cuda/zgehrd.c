/* The Hessenberg reduction in panels (Quintana-Orti and van de Geijn, 2006). Each column takes one
 * small kernel and one product with the rest of the matrix.
 * @precisions normal z -> s d c */
#include "schur/cuda/zgehrd.h"

#include "matvec/zmatvec.h"
#include "qr/zqr.h"
#include "schur/zschur.h"
#include "tuning.h"

static void reduce_panel(mb_call *call, mb_zmatrix H, int64_t first, mb_zvector tau)
{
    MB_SCOPE(call);
    const int64_t rows = H.m - first - 1, width = tau.n, members = H.stack.count;
    mb_zgehrd_panel p = {.A = mb_zmatrix_from(H, first + 1, first), .tau = tau};
    p.V = mb_zmatrix_scratch_stack(call, rows, width, members);
    p.Y = mb_zmatrix_scratch_stack(call, rows, width, members);
    p.T = mb_zmatrix_scratch_stack(call, width, width, members);
    for (int j = 0; j < width; j++) {
        const mb_zvector y = mb_zmatrix_column(p.Y, j);
        mb_zgehrd_column(call, &p, j);
        mb_zgemv(call,
                 &(mb_zgemv_args){.trans = MagmaNoTrans,
                                  .alpha = MAGMA_Z_ONE,
                                  .A = mb_zmatrix_from(p.A, 0, j + 1),
                                  .x = mb_zvector_part(mb_zmatrix_column(p.V, j), j, rows - j),
                                  .y = y,
                                  .z = y});
    }
    mb_zgehrd_column(call, &p, (int)width);
    const mb_zblock block = {.V = p.V, .T = p.T};
    const mb_zmatrix rest = mb_zmatrix_from(p.A, 0, width);
    mb_zblock_apply(call, MagmaRight, MagmaNoTrans, block,
                    mb_zmatrix_block(H, 0, first + 1, first + 1, rows));
    mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_NEG_ONE, p.Y,
               mb_zmatrix_from(p.V, width - 1, 0), MAGMA_Z_ONE, rest);
    mb_zblock_apply(call, MagmaLeft, MagmaConjTrans, block, rest);
}

void mb_zgehrd_cuda(mb_call *call, const mb_zschur *s, mb_zvector tau)
{
    const int64_t width =
        mb_min(mb_tuned(MB_GEHRD_COLUMNS, mb_call_arch(call)), MB_GEHRD_MOST_COLUMNS);
    for (int64_t first = 0; first < tau.n; first += width)
        reduce_panel(call, s->H, first, mb_zvector_part(tau, first, mb_min(width, tau.n - first)));
}
