/* What the unit tests of the solvers share.
 * @precisions normal z -> s d c */
#pragma once

#include "unit/zvalues.h"

/* Room for `count` integers, which hold -1. */
static inline magma_int_t *integers(magma_int_t count, magma_queue_t queue)
{
    magma_int_t *memory = NULL;
    REQUIRE(magma_malloc((magma_ptr *)&memory, (size_t)count * sizeof *memory) == MAGMA_SUCCESS);
    magma_int_t *values = malloc((size_t)count * sizeof *values);
    REQUIRE(values);
    memset(values, -1, (size_t)count * sizeof *values);
    magma_setvector(count, sizeof *values, values, 1, memory, 1, queue);
    free(values);
    return memory;
}

static inline magma_int_t integer_at(const magma_int_t *memory, magma_queue_t queue)
{
    magma_int_t value = -1;
    magma_getvector(1, sizeof value, memory, 1, &value, 1, queue);
    return value;
}

/* A random matrix whose diagonal is 2 n, which makes it positive definite, by either triangle. */
static inline magmaDoubleComplex *dominant_matrix(int n)
{
    magmaDoubleComplex *A = random_matrix(n, n);
    for (int i = 0; i < n; i++)
        A[i + i * n] = V(2 * n, 0);
    return A;
}

/* |b - A x| / (|A| |x|), in the largest elements and row sum. */
static inline double backward_error(int n, const magmaDoubleComplex *A, const magmaDoubleComplex *x,
                                    const magmaDoubleComplex *b)
{
    long double residual = 0, norm = 0, largest = 0;
    for (int i = 0; i < n; i++) {
        long double re = MAGMA_Z_REAL(b[i]), im = MAGMA_Z_IMAG(b[i]), sum = 0;
        for (int j = 0; j < n; j++) {
            const long double a_re = MAGMA_Z_REAL(A[i + j * n]), a_im = MAGMA_Z_IMAG(A[i + j * n]);
            re -= a_re * MAGMA_Z_REAL(x[j]) - a_im * MAGMA_Z_IMAG(x[j]);
            im -= a_re * MAGMA_Z_IMAG(x[j]) + a_im * MAGMA_Z_REAL(x[j]);
            sum += hypotl(a_re, a_im);
        }
        if (!isfinite(re) || !isfinite(im))
            return INFINITY;
        residual = fmaxl(residual, hypotl(re, im));
        norm = fmaxl(norm, sum);
        largest = fmaxl(largest, MAGMA_Z_ABS(x[i]));
    }
    return (double)(residual / (norm * largest));
}
