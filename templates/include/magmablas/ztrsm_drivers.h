/* @precisions normal z -> s d c */
#pragma once

#include "magma_types.h"

/* As magma_ztrsm, with both matrices on the host. It computes on the current device, and waits.
 * @param ngpu [unused] any number from 0 up */
MAGMA_EXTERN magma_int_t magma_ztrsm_m(magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo,
                                       magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                                       magma_int_t n, magmaDoubleComplex alpha,
                                       const magmaDoubleComplex *A, magma_int_t lda,
                                       magmaDoubleComplex *B, magma_int_t ldb);
