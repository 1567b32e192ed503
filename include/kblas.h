/* The KBLAS-style interface, in libmagmablas and alone in libmagmablas_kblas.
 *
 * These routines need no init call and no queue. They run on the default back end and the current
 * device, take option letters in either case, print nothing, and return 0 or a negative code. The
 * forms without _async use the default stream. */
#pragma once

#include "kblas_c.h"
#include "kblas_d.h"
#include "kblas_dz.h"
#include "kblas_s.h"
#include "kblas_sc.h"
#include "kblas_z.h"
