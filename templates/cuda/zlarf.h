/* The two kernels for one reflector.
 * @precisions normal z -> s d c */
#pragma once

#include "api/zlarf.h"

/* Whether mb_zlarf_ring can take this call, and is the faster. */
MAGMA_EXTERN bool mb_zlarf_suits_ring(const mb_zlarf_args *args, magma_queue_t queue);
MAGMA_EXTERN mb_zlarf_backend mb_zlarf_ring;
