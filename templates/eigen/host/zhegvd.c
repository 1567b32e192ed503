/* @precisions normal z -> s d c */
#include "eigen/zhegvd.h"

#include "tuning.h"

/* Arithmetic costs more than calls here. Small blocks save some, and so do uneven parts. */
bool mb_zhegst_cuts_host(mb_call *call, mb_zhegst_cuts *cuts)
{
    *cuts = (mb_zhegst_cuts){.block = mb_min(mb_tuned(MB_HEGST_BLOCK, mb_call_arch(call)), 48),
                             .share = 8};
    return true;
}

void mb_zhegvd_overrule_host(mb_call *call, const magma_int_t *bad_minor, mb_zmatrix L,
                             const mb_zheevd_args *args)
{
    (void)call;
    mb_zhegvd_overrule(bad_minor, L, args, 0, (mb_group){.lane = 0, .size = 1});
}
