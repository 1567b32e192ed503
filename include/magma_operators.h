/* C++ operators for magmaFloatComplex and magmaDoubleComplex, and real, imag, conj, fabs and abs1.
 */
#pragma once

#ifdef __cplusplus
#include "magmablas/coperators.h"
#include "magmablas/doperators.h"
#include "magmablas/soperators.h"
#include "magmablas/zoperators.h"
#endif
