/* @precisions normal z -> s d c */
#include "triangular/ztrtri_scaled.h"

/* A panel's zeros are worked on too. Only a large triangle hides that. */
bool mb_ztrtri_narrow_host(const mb_call *call, int64_t n, int64_t *size)
{
    (void)call;
    enum { LARGEST = 1024, PANELS = 12, STEP = 32 };
    *size = mb_roundup(mb_ceildiv(n, PANELS), STEP);
    return n <= LARGEST;
}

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
