/* Our own large products on the tensor cores of sm_90. A first kernel *packs* the factors, in the
 * form and order in which the second reads them. zsplit.cuh has the method in s and c, and
 * zpacked_sm90a.cu that in d and z.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"

/* A product for the part `uplo` of C. The diagonal starts at C's row `diagonal`, and becomes real
 * if it is `hermitian`. */
typedef struct {
    mb_zmatmul_args of;
    magma_uplo_t uplo;
    bool hermitian;
    int64_t diagonal;
    /* In a call that `is_normwise`, this may be a flag on the device. If it is set, C stays. */
    const int *is_called_off;
} mb_zpacked_args;

/* Whether the card can run them. */
MAGMA_EXTERN bool mb_zpacked_fits(const mb_call *call);

/* Returns false, with nothing done, where cuBLAS is as fast. */
MAGMA_EXTERN bool mb_zpacked_try(mb_call *call, const mb_zpacked_args *p);

/* If C has too few tiles for that, the number of parts of its sums that would fill the card.
 * Otherwise 1. */
MAGMA_EXTERN int64_t mb_zpacked_parts(const mb_call *call, const mb_zmatmul_args *p);

/* A tile of C, and the terms in one *step* of its sums. */
typedef struct {
    int rows, columns, terms;
} mb_zpacked_shape;

#if DBL_MANT_DIG > 32
#define MB_PACKED_SHAPE(parts)                                                                     \
    {                                                                                              \
        128 / (parts), 64, 16 * (parts)                                                            \
    }
#else
#define MB_PACKED_SHAPE(parts)                                                                     \
    {                                                                                              \
        128, 128 / (parts), 64 / (parts)                                                           \
    }
#endif

/* The kernels, for up to this many terms. Their scratch memory is about the size of A and B, in c
 * of A and twice B, and in z half as much again as A and B. C may be B in a call that
 * `is_normwise`. */
#define MB_PACKED_MOST_TERMS (MAGMA_Z_IS_COMPLEX ? 1024 : 2048)
MAGMA_EXTERN void mb_zpacked_run(mb_call *call, const mb_zpacked_args *args);
