/* When the SVD reduces in two stages, and their order.
 * @precisions normal z -> s d c */
#include "svd/zgebrd.h"

#include "spectral/zchase.h"
#include "tuning.h"

bool mb_zgebrd_takes_two_stages(const mb_call *call, int64_t m, int64_t n)
{
    return n > 1 && (mb_tuned(MB_STAGES, mb_call_arch(call)) == 2 || !mb_zgebrd_fits(call, m, n));
}

bool mb_zgebrd_uses_fp64_cores(const mb_call *call)
{
    return mb_tuned(MB_SVD_FP64_CORES, mb_call_arch(call)) >= (DBL_MANT_DIG > 32 ? 1 : 2);
}

void mb_zgebrd_apply_chased(mb_call *call, const double *reflectors, mb_zmatrix Z)
{
    if (mb_zgebrd_uses_fp64_cores(call) && mb_zchase_apply_fits(call))
        mb_zchase_apply(call, reflectors, Z);
    else
        mb_zchase_apply_plainly(call, reflectors, Z);
}

static double *room_for_chase(mb_call *call, bool is_wanted, int64_t n)
{
    return is_wanted ? mb_scratch(call, mb_zchase_doubles(n), sizeof(double)) : NULL;
}

bool mb_zgebrd_two_stages_cuda(mb_call *call, const mb_zgebrd_args *a, const mb_zgebrd_vectors *v)
{
    if (!mb_zgebrd_takes_two_stages(call, a->A.m, a->A.n))
        return false;
    MB_SCOPE(call);
    mb_zgebrd_to_band(call, a);
    double *left = room_for_chase(call, v->wants_u, a->A.n),
           *right = room_for_chase(call, v->wants_v, a->A.n);
    mb_zgebrd_chase(call, a, left, right);
    mb_zvectors_find(call, v->B, v->V, v->U);
    if (v->wants_u)
        mb_zgebrd_apply_chased(call, left, v->U);
    if (v->wants_v)
        mb_zgebrd_apply_chased(call, right, v->V);
    return true;
}
