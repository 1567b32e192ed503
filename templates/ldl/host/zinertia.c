/* @precisions normal z -> s d c */
#include "ldl/zldl.h"

void mb_zinertia_host(mb_call *call, const mb_zldl *f, int *counts)
{
    (void)call;
    int of_kinds[MB_INERTIA_KINDS] = {0};
    for (int64_t k = 0; k < f->A.n; k++)
        of_kinds[mb_zinertia_kind(f, 0, k)]++;
    mb_zinertia_store(of_kinds, counts);
}
