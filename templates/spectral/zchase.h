/* The reflectors that bulge chasing leaves on one side of a band of order n, and their product Q.
 *
 * Sweep s has a reflector at each position p, which acts on the MB_BAND rows from s + 1 + p MB_BAND
 * on. Q has them in the order of the sweeps. They are stored in double for every precision.
 * @precisions normal z -> s d c */
#pragma once

#include "spectral/zband.h"

/* A position takes part in this many sweeps. */
MAGMA_INLINE int64_t mb_zchase_sweeps(int64_t n, int64_t position)
{
    return n - 1 - position * MB_BAND;
}

MAGMA_INLINE int64_t mb_zchase_positions(int64_t n)
{
    return mb_ceildiv(n - 1, MB_BAND);
}

/* Where a reflector starts, in elements. tau stands in the place of its leading 1. */
MAGMA_INLINE int64_t mb_zchase_place(int64_t n, int64_t position, int64_t sweep)
{
    return (position * (n - 1) - position * (position - 1) / 2 * MB_BAND + sweep) * MB_BAND;
}

/* The room for all of them. */
MAGMA_INLINE int64_t mb_zchase_doubles(int64_t n)
{
    return mb_zchase_place(n, mb_zchase_positions(n), 0) * (MAGMA_Z_IS_COMPLEX ? 2 : 1);
}

/* Whether the card can run mb_zchase_apply. */
MAGMA_EXTERN bool mb_zchase_apply_fits(const mb_call *call);
/* Z = Q Z on the GPU, for a Z from mb_zmatrix_scratch with n rows and at least one column. */
MAGMA_EXTERN void mb_zchase_apply(mb_call *call, const double *reflectors, mb_zmatrix Z);
/* The same on any card, without the tensor cores, and in the variant's own precision. */
MAGMA_EXTERN void mb_zchase_apply_plainly(mb_call *call, const double *reflectors, mb_zmatrix Z);
