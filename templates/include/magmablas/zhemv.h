/* @precisions normal z -> c */
#pragma once

#include "magmablas/zsymv.h"

/* As the symmetric product, for a Hermitian A. The diagonal's imaginary parts are ignored. */
MAGMA_EXTERN magma_zsymv_t magmablas_zhemv;
MAGMA_SPELLING(magmablas_zhemv_q, magmablas_zhemv);
MAGMA_SPELLING(magma_zhemv, magmablas_zhemv);
MAGMA_EXTERN magma_zsymv_work_t magmablas_zhemv_work;
