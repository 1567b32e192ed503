/* Every routine of one precision.
 * @precisions normal z -> s d c */
#pragma once

#include "magmablas/zblas1.h"
#include "magmablas/zhemv.h"
#include "magmablas/zher2k.h"
#include "magmablas/zlacpy.h"
#include "magmablas/zlaset.h"
#include "magmablas/zmemory.h"
#include "magmablas/zsymv.h"
#include "magmablas/zsyr2k.h"
