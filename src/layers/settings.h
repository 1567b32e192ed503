/* The environment's settings, as they were at the first call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t least_order; /* MAGMABLAS_LAPACK_MIN, or -1 */
    bool logs;           /* MAGMABLAS_LAPACK_LOG */
} mb_settings;

const mb_settings *mb_layer_settings(void);
