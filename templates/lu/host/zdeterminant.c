/* @precisions normal z -> s d c */
#include "lu/zdeterminant.h"

void mb_zdeterminant_host(mb_call *call, const mb_zdeterminant_args *a)
{
    (void)call;
    mb_zdeterminant_store(a->results, 0, mb_zdeterminant_of(a, 0, 0, 1));
}
