/* What the MAGMA-style entry points share. */
#pragma once

#include "magma_auxiliary.h"

/* Passes a status on, after telling magma_xerbla of a failure. */
static inline magma_int_t mb_report(const char *routine, magma_int_t status)
{
    if (status < 0)
        magma_xerbla(routine, -status);
    return status;
}

/* The same, with the status also in *info, if there is one. */
static inline magma_int_t mb_report_info(const char *routine, magma_int_t status, magma_int_t *info)
{
    if (info)
        *info = status;
    return mb_report(routine, status);
}

/* The same for routines that are told where they were called. */
magma_int_t mb_report_at(const char *routine, magma_int_t status, const char *func,
                         const char *file, int line);
