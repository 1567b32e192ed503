/* The KBLAS-style interface, in libmagmablas and alone in libmagmablas_kblas.
 *
 * These routines need no init call and no queue. They run on the default back end and the current
 * device, take option letters in either case, print nothing, and return 0 or a negative code. The
 * forms without _async use the default stream. */
#pragma once

#include "kblas/cgemv.h"
#include "kblas/chemv.h"
#include "kblas/csymv.h"
#include "kblas/dgemv.h"
#include "kblas/dsymv.h"
#include "kblas/dzgemv2.h"
#include "kblas/scgemv2.h"
#include "kblas/sgemv.h"
#include "kblas/ssymv.h"
#include "kblas/zgemv.h"
#include "kblas/zhemv.h"
#include "kblas/zsymv.h"

#define KBLAS_Lower 'L'
#define KBLAS_Upper 'U'
#define KBLAS_Left 'L'
#define KBLAS_Right 'R'
#define KBLAS_Trans 'T'
#define KBLAS_NoTrans 'N'
#define KBLAS_Unit 'U'
#define KBLAS_NonUnit 'N'
