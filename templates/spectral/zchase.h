/* The reflectors that bulge chasing leaves on one side of a band of order n, and their product Q.
 *
 * Sweep s has a reflector at each position p, which acts on the MB_BAND rows from s + 1 + p MB_BAND
 * on. Q has them in the order of the sweeps.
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
MAGMA_INLINE int64_t mb_zchase_elements(int64_t n)
{
    return mb_zchase_place(n, mb_zchase_positions(n), 0);
}

/* Makes each reflector as nearly unitary as a rounded tau allows. n is at least 2. */
MAGMA_EXTERN void mb_zchase_refine_tau(mb_call *call, mb_zelement *reflectors, int64_t n);

/* Z = Q Z on the GPU, for a Z from mb_zmatrix_scratch with n rows and at least one column. It first
 * refines the reflectors, and takes up to about 7/8 n^2 elements of scratch memory. */
MAGMA_EXTERN void mb_zchase_apply(mb_call *call, mb_zelement *reflectors, mb_zmatrix Z);
/* Its way without the tensor cores, in the variant's own precision. */
MAGMA_EXTERN void mb_zchase_apply_plainly(mb_call *call, const mb_zelement *reflectors,
                                          mb_zmatrix Z);

/* The reflectors of so many `sweeps` from `sweep` on, at as many `positions` from 0 on. Sweeps
 * count from -1 here, which has no reflectors, and the first is one before a multiple of
 * MB_CHASE_PASS. Member k of a stack takes the positions after those of member k - 1. */
#define MB_CHASE_PASS 64
typedef struct {
    const mb_zelement *all;
    int n, sweep, sweeps, positions;
} mb_zchase_part;

/* Z = their product times Z, on the FP64 tensor cores. Each member's rows start with the first that
 * its first sweep would act on. They go on to the matrix's last, or as far as the part could act.
 * It takes `room` elements of scratch memory, or what MB_CHASE_PASS sweeps need. */
MAGMA_EXTERN void mb_zchase_apply_part(mb_call *call, mb_zchase_part part, mb_zmatrix Z,
                                       int64_t room);
MAGMA_EXTERN bool mb_zchase_apply_part_fits(const mb_call *call);
