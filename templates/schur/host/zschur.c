/* The steps that the host shares with the GPU.
 * @precisions normal z -> s d c */
#include "host/blas.h"
#include "schur/zgeev_whole.h"
#include "tuning.h"

void mb_zgeev_whole_form_host(const mb_zschur *s)
{
    mb_zgeev_whole_form(s, mb_one_thread());
}

MB_VECTORIZED static void solve_whole(const mb_zschur *s)
{
    mb_zgeev_whole(s, !s->args.wants_form, mb_one_thread());
}

bool mb_zgeev_small_host(mb_call *call, const mb_zgeev_args *a)
{
    if (a->A.n * (MAGMA_Z_IS_COMPLEX ? 3 : 1) > mb_tuned(MB_GEEV_HOST_N, mb_call_arch(call)))
        return false;
    const mb_zschur s = mb_zschur_of(call, a);
    if (!mb_is_idle(call))
        solve_whole(&s);
    return true;
}

bool mb_zschur_may_hold_host(mb_call *call, bool may_wait, const int *flag)
{
    (void)call, (void)may_wait;
    return *flag;
}

void mb_zgebal_host(mb_call *call, const mb_zschur *s, bool scales)
{
    (void)call;
    mb_zgebal_find(s, scales, mb_one_thread());
}

/* On one thread: between the products, others would only spin against those of OpenBLAS. */
void mb_zschur_columns_host(mb_call *call, const mb_zschur *s, const mb_zschur_step *step)
{
    (void)call;
    bool is_spoiled = false;
    for (int j = 0; j < s->H.n; j++)
        is_spoiled |= mb_zschur_take_step(s, step, step->sums, j, mb_one_thread());
    s->summary->is_spoiled[step->round] |= is_spoiled;
}
