/* An eigenproblem on the host whose selected vectors go to a matrix of their own.
 * @precisions normal z -> s d c */
#pragma once

#include "view.h"

typedef struct {
    magma_vec_t jobz;
    magma_range_t range;
    magma_uplo_t uplo;
    mb_zmatrix A;
    magma_zreal_t vl, vu;
    magma_int_t il, iu, *mout;
    magma_zreal_t *w;
    mb_zmatrix Z; /* which may be A */
    int itype;    /* 0 for a problem without B */
    mb_zmatrix B;
} mb_zheevx_problem;

/* A driver without its checks. It returns an error, or else info. */
MAGMA_EXTERN magma_int_t mb_zheevx_solve(const mb_zheevx_problem *p);
