/* The steps of the Hermitian eigensolver. Arguments are not checked, and sizes are those of the
 * views. Vectors have an increment of 1.
 * @precisions normal z -> s d c */
#pragma once

#include "options.h"
#include "view.h"

MAGMA_EXTERN void mb_zhetrd(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d,
                            mb_dvector e, mb_zvector tau);
MAGMA_EXTERN void mb_zunmtr(mb_call *call, magma_side_t side, magma_uplo_t uplo,
                            magma_trans_t trans, mb_zmatrix A, mb_zvector tau, mb_zmatrix C);
