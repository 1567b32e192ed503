/* What the Fortran procedures are made from: tools/generate_fortran.py writes one for each routine
 * that this header declares. */
#pragma once

#include <stdint.h>

#include "kblas.h"
#include "magma_v2.h"

/* They are all in one object. A program may still bring its own version of any of them. */
#define MB_PROCEDURE __attribute__((weak))
#define MB_UNUSED __attribute__((unused))

/* A user's header may declare a routine that this build does not define. That must not keep every
 * program from linking the shared library. The archive needs strong references to find members. */
#ifdef MB_SHARED
#define MB_CALLS(routine) extern __typeof__(routine)(routine) __attribute__((weak));
#else
#define MB_CALLS(routine)
#endif

/* A subroutine returns nothing, so its routine's status is kept for magmaf_status. */
void mb_fortran_keep_status(magma_int_t status);

/* Fortran's strings have a fixed length, and are cut or padded with blanks. */
void mb_fortran_text(char *output, size_t length, const char *text);

/* Fortran's complex numbers are C's, which are less strictly aligned than CUDA's. */
static inline magmaFloatComplex mb_c_from_fortran(const float _Complex *value)
{
    return MAGMA_C_MAKE(__real__(*value), __imag__(*value));
}

static inline magmaDoubleComplex mb_z_from_fortran(const double _Complex *value)
{
    return MAGMA_Z_MAKE(__real__(*value), __imag__(*value));
}

static inline float _Complex mb_c_to_fortran(magmaFloatComplex value)
{
    return __builtin_complex(value.x, value.y);
}

static inline double _Complex mb_z_to_fortran(magmaDoubleComplex value)
{
    return __builtin_complex(value.x, value.y);
}
