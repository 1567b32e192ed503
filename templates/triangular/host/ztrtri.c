/* @precisions normal z -> s d c */
#include "triangular/ztrtri_scaled.h"

void mb_ztrtri_first_zero_host(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    (void)call;
    *info = 0;
    for (int64_t i = 0; i < A.n && !*info; i++)
        if (MAGMA_Z_EQUAL(A.data[i + i * A.ld], MAGMA_Z_ZERO))
            *info = (magma_int_t)(i + 1);
}

void mb_ztrtri_repair_host(mb_call *call, const mb_ztrtri_rows *rows)
{
    if (mb_is_over(call, rows->info))
        return;
    const mb_group thread = {0, 1};
    const int least = mb_ztrtri_least(thread, rows);
    for (int64_t row = 0; row < rows->X.m; row++)
        mb_ztrtri_repair_row(thread, rows, row, least);
}
