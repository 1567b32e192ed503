/* The host's one pass over some columns, for the products that OpenBLAS lacks. Only u may be a
 * caller's array.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "view.h"

/* sum + a b */
static inline magmaDoubleComplex mb_zsweep_multiply_add(magma_zmatrix_t a, magmaDoubleComplex b,
                                                        magmaDoubleComplex sum)
{
#if MAGMA_Z_IS_MIXED
    return MAGMA_Z_MAKE(sum.x + a * b.x, sum.y + a * b.y);
#else
    return MAGMA_Z_ADD(sum, MAGMA_Z_MUL(a, b));
#endif
}

/* Columns are taken this many at a time. */
#define MB_SWEEP_WIDTH 4

/* row_sums += A x and col_sums += A^T u for an m x n matrix, on one thread, with unit strides.
 * With `conjugate`, col_sums += A^H u. Either product is left out if its vectors are NULL. */
void mb_zsweep(int64_t m, int64_t n, const mb_zoperator_element *A, int64_t lda,
               const magmaDoubleComplex *x, magmaDoubleComplex *row_sums, const mb_zelement *u,
               magmaDoubleComplex *col_sums, bool conjugate);

/* `sums` holds `parts` vectors as long as z, one after the other. */
typedef struct {
    magmaDoubleComplex *sums;
    int64_t parts;
    bool conjugate;
    magmaDoubleComplex alpha, beta;
    mb_zvector y, z;
} mb_zsweep_result;

/* z = beta y + alpha times their total, or its conjugate. The sums are used up. */
void mb_zsweep_finish(const mb_zsweep_result *result);
