/* Every routine of one variant.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "magmablas/zgemv.h"
#include "magmablas/zgemv_pair.h"
#include "magmablas/zsymv.h"

#if MAGMA_Z_IS_MIXED
#include "magmablas/zgemm.h"
#else
#include "magmablas/zblas1.h"
#include "magmablas/zgeqrf.h"
#include "magmablas/zhemv.h"
#include "magmablas/zher2k.h"
#include "magmablas/zhetrd.h"
#include "magmablas/zlacpy.h"
#include "magmablas/zlarf.h"
#include "magmablas/zlarfb.h"
#include "magmablas/zlarfg.h"
#include "magmablas/zlarft.h"
#include "magmablas/zlaset.h"
#include "magmablas/zmemory.h"
#include "magmablas/zsyr2k.h"
#include "magmablas/zungqr.h"
#include "magmablas/zunmqr.h"
#include "magmablas/zunmtr.h"
#endif
