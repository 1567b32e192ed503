/* NaN and infinity. The headers declare them const, but they lie in writable memory: MAGMA stores
 * its own under these names when it is loaded, which must not crash a program that has both
 * libraries before it can be told so. */
#include <math.h>

#include "magmablas_base.h"

float MAGMA_S_NAN = NAN, MAGMA_S_INF = INFINITY;
double MAGMA_D_NAN = NAN, MAGMA_D_INF = INFINITY;
cuFloatComplex MAGMA_C_NAN = {NAN, NAN}, MAGMA_C_INF = {INFINITY, INFINITY};
cuDoubleComplex MAGMA_Z_NAN = {NAN, NAN}, MAGMA_Z_INF = {INFINITY, INFINITY};
