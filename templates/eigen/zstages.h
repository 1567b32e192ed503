/* The reduction in two stages, on the GPU: A = Q1 B Q1^H with a band B, and B = Q2 T Q2^H. Unlike
 * hetrd, it does nearly all its work in matrix products. n is at least 2, and A is at the scale
 * that heevd gives it.
 * @precisions normal z -> s d c */
#pragma once

#include "spectral/zband.h"
#include "spectral/zchase.h"

typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A; /* with vectors, Q1's reflectors go below the band, for either uplo */
    mb_zvector tau;
    mb_zmatrix band; /* each panel's columns of B, from its first row on: 2 MB_BAND x n */
    bool has_vectors;
    mb_zelement *chased; /* Q2's reflectors, as in zchase.h; NULL for values alone */
} mb_zstages;

/* Whether the card can run them, and they are the faster way to `count` vectors. */
MAGMA_EXTERN bool mb_zstages_are_wanted(const mb_call *call, int64_t n, int64_t count);

/* Their state, in scratch memory, apart from `chased`. */
MAGMA_EXTERN mb_zstages mb_zstages_begin(mb_call *call, magma_uplo_t uplo, mb_zmatrix A,
                                         bool with_vectors);

/* For `negligible`, see mb_zhetrd. */
MAGMA_EXTERN void mb_zstages_to_band(mb_call *call, const mb_zstages *s,
                                     const magma_zreal_t *negligible);
MAGMA_EXTERN void mb_zstages_chase(mb_call *call, const mb_zstages *s, mb_dvector d, mb_dvector e,
                                   const magma_zreal_t *negligible);
/* Z = Q1 Z. For Q2, see mb_zchase_apply. */
MAGMA_EXTERN void mb_zstages_apply_q1(mb_call *call, const mb_zstages *s, mb_zmatrix Z);

/* For a panel's V, and S = U^H Y: replaces Y by W = Y - V S / 2, and makes the copies. What V has
 * below its diagonal also goes to `reflectors`, if that has data. */
typedef struct {
    mb_zmatrix V, S, Y, copy_of_v, copy_of_w, reflectors;
} mb_zstages_pair;
MAGMA_EXTERN void mb_zstages_finish_pair(mb_call *call, const mb_zstages_pair *pair);
