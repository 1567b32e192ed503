/* @precisions normal z -> s d c */
#pragma once

#include "qr/zqr.h"

/* mb_zqr for A P, with geqp3's pivots. If jpvt has no data, P is the identity. */
typedef struct {
    mb_zqr_args of;
    mb_integers jpvt;
} mb_zqr_pivoted_args;
MAGMA_EXTERN void mb_zqr_pivoted(mb_call *call, const mb_zqr_pivoted_args *args);
