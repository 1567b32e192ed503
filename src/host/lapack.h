/* LAPACKE, with our complex types in its prototypes. */
#pragma once

#include "magma_types.h"

#define lapack_complex_float magmaFloatComplex
#define lapack_complex_double magmaDoubleComplex
#include <lapacke.h>
