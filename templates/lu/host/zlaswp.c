/* @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "host/blas.h"
#include "lu/zlu.h"

static inline void swap_in_few(const mb_zlu *lu, mb_zmatrix B)
{
    for (int64_t i = lu->first; i < lu->first + lu->count; i++) {
        const int64_t p = lu->pivots.data[i] - 1;
        for (int64_t j = 0; j < B.n; j++) {
            mb_zelement *x = B.data + j * B.ld;
            const magmaDoubleComplex old = x[i];
            x[i] = x[p];
            x[p] = old;
        }
    }
}

/* Makes the panel's swaps in the columns B. */
static void swap(const mb_zlu *lu, mb_zmatrix B)
{
    const int64_t few = 8;
    MB_EACH(k, mb_ceildiv(B.n, few), B.n * lu->count >= MB_PARALLEL_ELEMENTS,
            swap_in_few(lu, mb_zmatrix_columns(B, k * few, mb_min(few, B.n - k * few))));
}

void mb_zgetrf_rows_host(mb_call *call, mb_zlu *lu)
{
    const mb_zmatrix A = lu->A;
    const int64_t j = lu->first, end = j + lu->count, rank = j - lu->block;
    const mb_zmatrix U = mb_zmatrix_block(A, j, end, lu->count, lu->right - end);
    swap(lu, mb_zmatrix_columns(A, lu->left, j - lu->left));
    swap(lu, mb_zmatrix_columns(A, end, U.n));
    if (rank > 0)
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_NEG_ONE,
                   mb_zmatrix_block(A, j, lu->block, U.m, rank),
                   mb_zmatrix_block(A, lu->block, end, rank, U.n), MAGMA_Z_ONE, U);
    mb_ztrsm(call, MagmaLeft, MagmaLower, MagmaNoTrans, MagmaUnit, MAGMA_Z_ONE,
             mb_zmatrix_block(A, j, j, U.m, U.m), U);
}
