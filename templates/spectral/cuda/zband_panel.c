/* @precisions normal z -> s d c */
#include "spectral/zband.h"

#include "qr/zqr.h"

mb_zband_panels mb_zband_panels_of(mb_call *call, mb_zmatrix largest,
                                   const magma_zreal_t *negligible)
{
    mb_zband_panels panels = {.negligible = negligible,
                              .plan.may_take_gram = true,
                              .G = mb_zmatrix_scratch(call, MB_BAND, MB_BAND)};
    MB_PLAN(call, mb_zgeqr2_plan_cuda, mb_zgeqr2_plan_host, largest, &panels.plan);
    return panels;
}

/* QR's own panel yields V on the way. Its V^H V is too rough. */
void mb_zband_factor(mb_call *call, mb_zband_panels *panels, mb_zmatrix panel, mb_zvector tau,
                     mb_zmatrix V, mb_zmatrix U, int *has_equal_rows)
{
    if (panel.m >= panel.n && panel.m <= panels->plan.wide_rows) {
        MB_RUN(
            call, mb_zgeqr2_cuda, mb_zgeqr2_host,
            &(mb_zgeqr2_args){
                .A = panel, .tau = tau, .V = V, .G = panels->G, .negligible = panels->negligible},
            &panels->plan);
    } else {
        mb_zgeqrf(call, panel, tau, panels->negligible);
        mb_zlarft_expand_cuda(call, MagmaForward, MagmaColumnwise,
                              mb_zmatrix_columns(panel, 0, V.n), V);
    }
    mb_zband_gram(call, V, mb_zmatrix_block(panels->G, 0, 0, V.n, V.n), has_equal_rows);
    mb_zband_times_t(call, V, panels->G, tau, U);
}
