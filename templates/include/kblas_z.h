/* Every KBLAS-style routine of one variant. Part of kblas.h.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "magma_types.h"

#if MAGMA_Z_IS_MIXED
#include "kblas/zgemv2.h"
#else
#include "kblas/zgemv.h"
#include "kblas/zhemv.h"
#include "kblas/zsymv.h"
#endif
