/* @precisions normal z -> c */
#pragma once

#include "magmablas/zsymv.h"

/* As magmablas_zsymv, for a Hermitian A. The diagonal's imaginary parts are ignored. */
MAGMA_EXTERN magma_zsymv_t magmablas_zhemv;
MAGMA_SPELLING(magmablas_zhemv_q, magmablas_zhemv);
MAGMA_SPELLING(magma_zhemv, magmablas_zhemv);
/* As magmablas_zsymv_work, for a Hermitian A. */
MAGMA_EXTERN magma_zsymv_work_t magmablas_zhemv_work;
