/* Checks of an SVD whose arrays are on the host.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <math.h>

#include "driver/check.h"
#include "unit/zvalues.h"
#include "view.h"

static inline wide element_at(mb_zmatrix A, int64_t i, int64_t j)
{
    return WIDE(MAGMA_Z_REAL(A.data[i + j * A.ld]), MAGMA_Z_IMAG(A.data[i + j * A.ld]));
}

/* Within the tolerance of matrices of this size. False for NaN. */
static inline bool is_rounding(long double error, long double scale, mb_zmatrix A)
{
    return error <= (8 + 4 * sqrt((double)mb_max(A.m, A.n))) * DBL_EPSILON * scale;
}

/* Its columns, or its rows. */
static inline bool is_orthonormal(mb_zmatrix X, bool by_rows)
{
    const int64_t count = by_rows ? X.m : X.n, length = by_rows ? X.n : X.m;
    bool is_right = true;
    for (int64_t j = 0; j < count; j++)
        for (int64_t i = 0; i <= j; i++) {
            wide sum = -(i == j);
            for (int64_t k = 0; k < length; k++)
                sum += by_rows ? element_at(X, i, k) * conjl(element_at(X, j, k))
                               : element_at(X, k, i) * conjl(element_at(X, k, j));
            is_right = is_right && is_rounding(cabsl(sum), 1, X);
        }
    return is_right;
}

static inline bool is_svd(mb_zmatrix A, mb_zmatrix U, const magma_zreal_t *s, mb_zmatrix VT)
{
    bool is_right = is_orthonormal(U, false) && is_orthonormal(VT, true);
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i < A.m; i++) {
            wide sum = -element_at(A, i, j);
            for (int64_t k = 0; k < mb_min(A.m, A.n); k++)
                sum += element_at(U, i, k) * s[k] * element_at(VT, k, j);
            is_right = is_right && is_rounding(cabsl(sum), s[0], A);
        }
    return is_right;
}

static inline mb_zmatrix random_view(int m, int n)
{
    return mb_zmatrix_of(random_matrix(m, n), m, n, m);
}
