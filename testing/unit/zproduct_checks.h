/* Products of matrices on the host, to check results by.
 * @precisions normal z -> s d c */
#pragma once

#include "unit/zgesvd_checks.h"

/* Whether op(A) B is C, within rounding relative to the largest sum of the sizes of terms. */
static inline bool is_product(bool adjoint, mb_zmatrix A, mb_zmatrix B, mb_zmatrix C)
{
    long double scale = 0, worst = 0;
    for (int64_t j = 0; j < C.n; j++)
        for (int64_t i = 0; i < C.m; i++) {
            wide sum = -element_at(C, i, j);
            long double size = 0;
            for (int64_t k = 0; k < B.m; k++) {
                const wide term = (adjoint ? conjl(element_at(A, k, i)) : element_at(A, i, k)) *
                                  element_at(B, k, j);
                sum += term;
                size += cabsl(term);
            }
            if (!isfinite(cabsl(sum)))
                return false;
            scale = fmaxl(scale, size);
            worst = fmaxl(worst, cabsl(sum));
        }
    return is_rounding(worst, scale, A);
}

/* Hermitian and positive definite. */
static inline mb_zmatrix definite_view(int n)
{
    const mb_zmatrix A = random_view(n, n);
    for (int j = 0; j < n; j++)
        for (int i = 0; i <= j; i++)
            A.data[i + j * n] = i == j ? V(2 * n + i, 0) : MAGMA_Z_CONJ(A.data[j + i * n]);
    return A;
}

/* Sets all but one triangle to `value`. */
static inline void fill_beside(magma_uplo_t uplo, mb_zmatrix A, magmaDoubleComplex value)
{
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i < A.m; i++)
            if (uplo == MagmaLower ? i < j : i > j)
                A.data[i + j * A.ld] = value;
}

/* For a matrix without gaps. */
static inline magmaDoubleComplex *sent(magma_queue_t queue, mb_zmatrix A)
{
    return upload(queue, (magma_int_t)(A.m * A.n), (void *)A.data);
}

static inline void fetch(magma_queue_t queue, const magmaDoubleComplex *dA, mb_zmatrix A)
{
    magma_zgetvector((magma_int_t)(A.m * A.n), dA, 1, (void *)A.data, 1, queue);
}
