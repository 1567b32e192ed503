/* LAPACK and LAPACKE, with our complex types in their prototypes. -llapack lacks LAPACKE, so that
 * is for the tests. The library calls the Fortran routines, through the LAPACK_ macros. */
#pragma once

#include "magma_types.h"

#define lapack_complex_float magmaFloatComplex
#define lapack_complex_double magmaDoubleComplex
#include <lapacke.h>
