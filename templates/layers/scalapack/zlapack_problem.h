/* What the exported routines of ScaLAPACK share.
 * @precisions normal z -> s d c */
#pragma once

#include <stdlib.h>

#include "layers/scalapack/grid.h"
#include "layers/zlapack_layer.h"

/* The four arguments of a matrix: as parameters, to pass on, and as one. */
#define MATRIX_PARAMETERS(A)                                                                       \
    magmaDoubleComplex(*(A)), const int *i##A, const int *j##A, const mb_descriptor *desc##A
#define MATRIX_ARGUMENTS(A) A, i##A, j##A, desc##A
#define SUBMATRIX(A) ((mb_submatrix){A, *i##A, *j##A, desc##A})

#define PRECISION .element_bytes = sizeof(magmaDoubleComplex), .redistribute = "pzgemr2d_"

static inline mb_zmatrix mb_zlapack_whole(const mb_problem *problem, int which)
{
    const mb_gathered *A = &problem->matrices[which];
    return mb_zmatrix_of(A->whole, A->m, A->n, A->m);
}
