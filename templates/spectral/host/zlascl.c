/* @precisions normal z -> s d c */
#include "spectral/zlascl.h"

#include "host/blas.h"

/* As in zscaling.h. Only NaN and Inf make the sum of zeros other than 0. */
MB_VECTORIZED static int size_of(const mb_zmatrix *A)
{
    magma_zreal_t largest = 0, zeros = 0;
    for (int64_t j = 0; j < A->n; j++) {
        const magma_zreal_t *parts = (const magma_zreal_t *)(A->data + j * A->ld);
#pragma omp simd reduction(max : largest) reduction(+ : zeros)
        for (int64_t i = 0; i < A->m * (MAGMA_Z_IS_COMPLEX ? 2 : 1); i++) {
            const magma_zreal_t size = magma_zscalar_abs_part(parts[i]);
            largest = size > largest ? size : largest;
            zeros += 0 * size;
        }
    }
    return mb_zscaling_size(MAGMA_Z_MAKE(largest + zeros, 0), false);
}

void mb_zlascl_within_host(mb_call *call, const mb_zlascl_args *a)
{
    (void)call;
    for (int64_t item = 0; item < mb_max(1, a->exponents.columns); item++) {
        const mb_zmatrix A = mb_zlascl_item(a, item);
        const int size = size_of(&A);
        mb_zlascl_record(a, item, size);
        for (int64_t j = 0; j < A.n && mb_zlascl_changes(size, a->limit); j++)
            for (int64_t i = 0; i < A.m; i++)
                A.data[i + j * A.ld] = mb_zlascl_scaled(A.data[i + j * A.ld], size, a->limit);
    }
}

void mb_zlascl_host(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_exponents plus,
                    mb_exponents minus)
{
    (void)call;
    for (int64_t j = 0; j < A.n; j++) {
        const int exponent = mb_exponent_at(plus, j, 0) - mb_exponent_at(minus, j, 0);
        for (int64_t i = mb_rows_begin(uplo, A.m, j); exponent && i < mb_rows_end(uplo, A.m, j);
             i++)
            A.data[i + j * A.ld] = magma_zscalar_ldexp(A.data[i + j * A.ld], exponent);
    }
}
