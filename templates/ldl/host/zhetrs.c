/* @precisions normal z -> s d c */
#include "ldl/zhetrs.h"

void mb_zhetrs_items_host(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step,
                          int64_t count)
{
    (void)call;
    for (int64_t i = 0; i < count; i++)
        mb_zhetrs_item(s, step, 0, i);
}
