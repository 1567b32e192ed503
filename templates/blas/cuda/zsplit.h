/* Products in s and c on the FP16 tensor cores of sm_90, with the accuracy of float.
 *
 * The sums are cut into *steps* of 64 real terms. In each step, a *line*, which is a row of op(A)
 * or a column of op(B), is scaled by a power of two. Each element is then *split* into a high and a
 * low half-precision number. The tensor cores sum high x low, low x high and high x high. Since
 * they truncate, their sum goes into an ordinary float after each step.
 *
 * A term then has an error of about one unit. That is less than float's own error in a sum of many
 * terms of like size, but more than in a sum of few. And elements far below their line's largest
 * lose digits. So a step is left to plain float unless enough of its terms are large, and its
 * elements are finite and of moderate size. That is decided on the device, for each tile of C.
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
} mb_zsplit_args;

/* Returns false, with nothing done, where cuBLAS is as fast: always in d and z. */
MAGMA_EXTERN bool mb_zsplit_try(mb_call *call, const mb_zsplit_args *p);

/* If C has too few tiles for that, the number of parts of its sums that would fill the card.
 * Otherwise 1. */
MAGMA_EXTERN int64_t mb_zsplit_parts(const mb_call *call, const mb_zmatmul_args *p);

/* In real numbers: a tile's side, and the terms of a step. A launch takes up to so many steps. */
enum { MB_SPLIT_TILE = 128, MB_SPLIT_STEP = 64, MB_SPLIT_MOST_STEPS = 32 };

/* The kernels, in s and c. Their scratch memory is about the size of A and B, or in c of A and
 * twice B. */
MAGMA_EXTERN void mb_zsplit_run(mb_call *call, const mb_zsplit_args *p);
