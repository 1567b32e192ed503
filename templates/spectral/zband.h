/* The parts of a reduction to a band, on the GPU. Each panel beside the band is factored into a
 * block of reflectors I - V T V^H, accurately enough to be applied from both sides.
 * @precisions normal z -> s d c */
#pragma once

#include "qr/zgeqr2.h"

/* The band's diagonals on one side of the main one, and the columns of a panel. */
#define MB_BAND 32

/* What the panels of one reduction have in common. */
typedef struct {
    const magma_zreal_t *negligible; /* as in mb_zgeqr2_args */
    mb_zgeqr2_plan plan;
    mb_zmatrix G;
} mb_zband_panels;

/* For panels that are no larger than this one. It takes scratch memory. */
MAGMA_EXTERN mb_zband_panels mb_zband_panels_of(mb_call *call, mb_zmatrix largest,
                                                const magma_zreal_t *negligible);

/* The QR factorization of a panel, with its V and U = V T. V gets its ones and zeros. For the flag,
 * see mb_zband_gram. */
MAGMA_EXTERN void mb_zband_factor(mb_call *call, mb_zband_panels *panels, mb_zmatrix panel,
                                  mb_zvector tau, mb_zmatrix V, mb_zmatrix U, int *has_equal_rows);
/* That U, from tau and G = V^H V. */
MAGMA_EXTERN void mb_zband_times_t(mb_call *call, mb_zmatrix V, mb_zmatrix G, mb_zvector tau,
                                   mb_zmatrix U);

/* S = U^H Y, for a U and a Y of one shape, with 1 to MB_BAND columns. */
MAGMA_EXTERN void mb_zband_inner(mb_call *call, mb_zmatrix U, mb_zmatrix Y, mb_zmatrix S);
/* Likewise G = V^H V for reflectors, with little more than one rounding. Unless it sums in a wider
 * type, it also sets the flag if a column of V may have elements of equal size close together, and
 * never clears it. */
MAGMA_EXTERN void mb_zband_gram(mb_call *call, mb_zmatrix V, mb_zmatrix G, int *has_equal_rows);
