/* @precisions normal z -> s d c */
#include "ldl/zhetrs_range.h"

#include "host/blas.h"

static const mb_group alone = {.lane = 0, .size = 1};

MB_VECTORIZED static void begin(const mb_zhetrs_state *s)
{
    for (int64_t j = 0; j < s->B.n; j++)
        mb_zhetrs_begin(alone, mb_zhetrs_side_of(s, 0, j));
}

MB_VECTORIZED static void end(const mb_zhetrs_state *s)
{
    const mb_zhetrs_factors f = mb_zhetrs_factors_of(s, 0);
    const magma_zreal_t least_size = mb_zhetrs_least_size(alone, &f);
    for (int64_t j = 0; j < s->B.n; j++)
        mb_zhetrs_end(alone, &f, least_size, mb_zhetrs_side_of(s, 0, j));
}

void mb_zhetrs_range_host(mb_call *call, const mb_zhetrs_state *s, bool is_solved)
{
    (void)call;
    (is_solved ? end : begin)(s);
}
