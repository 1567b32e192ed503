/* When the SVD reduces in two stages, and their order.
 * @precisions normal z -> s d c */
#include "svd/zgebrd.h"

#include "spectral/zchase.h"
#include "tuning.h"

bool mb_zgebrd_takes_two_stages(const mb_call *call, int64_t m, int64_t n)
{
    return n > 1 && (mb_tuned(MB_STAGES, mb_call_arch(call)) == 2 || !mb_zgebrd_fits(call, m, n));
}

static mb_zelement *room_for_chase(mb_call *call, bool is_wanted, int64_t n)
{
    return is_wanted ? mb_scratch(call, mb_zchase_elements(n), sizeof(mb_zelement)) : NULL;
}

bool mb_zgebrd_two_stages_cuda(mb_call *call, const mb_zgebrd_args *a, const mb_zgebrd_vectors *v)
{
    if (!mb_zgebrd_takes_two_stages(call, a->A.m, a->A.n))
        return false;
    MB_SCOPE(call);
    mb_zgebrd_to_band(call, a);
    mb_zelement *left = room_for_chase(call, v->wants_u, a->A.n),
                *right = room_for_chase(call, v->wants_v, a->A.n);
    mb_zgebrd_chase(call, a, left, right);
    mb_zvectors_find(call, v->B, v->V, v->U);
    if (v->wants_u)
        mb_zchase_apply(call, left, v->U);
    if (v->wants_v)
        mb_zchase_apply(call, right, v->V);
    return true;
}
