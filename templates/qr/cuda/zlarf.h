/* The other ways to apply one reflector.
 * @precisions normal z -> s d c */
#pragma once

#include "qr/zqr.h"

/* Whether mb_zlarf_ring can take this call, and is the faster. */
MAGMA_EXTERN bool mb_zlarf_suits_ring(const mb_call *call, const mb_zlarf_args *args);
MAGMA_EXTERN mb_zlarf_t mb_zlarf_ring;

/* For MagmaRight, with all of v stored. */
MAGMA_EXTERN mb_zlarf_t mb_zlarf_twice;
