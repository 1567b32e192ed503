/* @precisions normal z -> s d c */
#include "eigen/zhegvd.h"

void mb_zhegvd_overrule_host(mb_call *call, const magma_int_t *bad_minor, mb_zmatrix L,
                             const mb_zheevd_args *args)
{
    (void)call;
    mb_zhegvd_overrule(bad_minor, L, args, 0, (mb_group){.lane = 0, .size = 1});
}
