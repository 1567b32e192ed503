/* @precisions normal z -> s d c */
#include "qr/zgeqr2.h"

#include "blas/zblas.h"
#include "qr/zqr.h"

enum { PANEL = 8, BLOCK = 64 };

void mb_zgeqr2_plan_host(mb_call *call, mb_zmatrix A, mb_zgeqr2_plan *plan)
{
    (void)call;
    *plan = (mb_zgeqr2_plan){.inner = PANEL,
                             .outer = A.n > 16 * BLOCK  ? BLOCK
                                      : A.n > 3 * BLOCK ? BLOCK / 2
                                                        : PANEL,
                             .narrow = PANEL,
                             .precise_whole = 2 * BLOCK,
                             .is_whole = A.n <= 3 * PANEL || mb_zqr_is_small_on_host(A)};
}

/* One column at a time. */
void mb_zgeqr2_host(mb_call *call, const mb_zgeqr2_args *p, mb_zgeqr2_plan *plan)
{
    (void)plan;
    for (int64_t j = 0; j < mb_min(p->A.m, p->A.n); j++) {
        const mb_zmatrix rest = mb_zmatrix_from(p->A, j, j);
        const mb_zvector v = mb_zmatrix_column(rest, 0);
        mb_zelement *diagonal = p->A.data + j + j * p->A.ld;
        mb_zlarfg_host(call, diagonal, mb_zvector_part(v, 1, v.n - 1), p->tau.data + j);
        const magmaDoubleComplex beta = *diagonal;
        *diagonal = MAGMA_Z_ONE;
        if (rest.n > 1)
            mb_zlarf_host(call, &(mb_zlarf_args){.side = MagmaLeft,
                                                 .v = v,
                                                 .tau = mb_zvector_part(p->tau, j, 1),
                                                 .C = mb_zmatrix_from(rest, 0, 1),
                                                 .conjugate_tau = true});
        *diagonal = beta;
    }
    if (!p->V.data)
        return;
    const int64_t above = p->V.m - p->A.m;
    const mb_zmatrix E = mb_zmatrix_from(p->V, above, 0);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO,
              mb_zmatrix_block(p->V, 0, 0, above, E.n));
    mb_zlarft_expand_host(call, MagmaForward, MagmaColumnwise, p->A, E);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, E, E, MAGMA_Z_ZERO, p->G);
}
