/* Another name for magma_v2.h.
 * @precisions normal z -> s d c */
#pragma once

#include "magma_v2.h"
