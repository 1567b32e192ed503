/* Determinants from the LU factors of equilibrated matrices. Only the result itself can
 * overflow or underflow.
 * @precisions normal z -> s d c */
#pragma once

#include "common/zunbounded.h"
#include "lu/zgeequ.h"
#include "lu/zgesv.h"

typedef struct {
    mb_zgeequ factors;
    mb_integers pivots;
    mb_zdeterminants results; /* from the chunk's first member on */
} mb_zdeterminant_args;

typedef void mb_zdeterminant_t(mb_call *call, const mb_zdeterminant_args *a);
MAGMA_EXTERN mb_zdeterminant_t mb_zdeterminant_cuda;
MAGMA_EXTERN mb_zdeterminant_t mb_zdeterminant_host;

/* The product over every `step`th pivot of member k, from `first` on. */
MAGMA_INLINE mb_zunbounded mb_zdeterminant_of(const mb_zdeterminant_args *a, int64_t k,
                                              int64_t first, int64_t step)
{
    const mb_zgeequ_member m = mb_zgeequ_member_of(&a->factors, k);
    const magma_int_t *pivots = mb_integers_member(a->pivots, k);
    mb_zunbounded product = {MAGMA_Z_ONE, 0};
    for (int64_t i = first; i < m.A.n; i += step) {
        const magmaDoubleComplex pivot = m.A.data[i * (m.A.ld + 1)];
        product = mb_zunbounded_times(
            product, mb_zunbounded_of(pivots[i] == i + 1 ? pivot : MAGMA_Z_NEGATE(pivot),
                                      m.flags[MB_GEEQU_IS_SCALED] ? m.rows[i] + m.columns[i] : 0));
    }
    return product;
}

MAGMA_INLINE void mb_zdeterminant_store(mb_zdeterminants to, int64_t k, mb_zunbounded all)
{
    const magma_zreal_t size = MAGMA_Z_ABS(all.fraction);
    if (to.signs)
        to.signs[k] = size == 0 ? MAGMA_Z_ZERO
                                : MAGMA_Z_MAKE(MAGMA_Z_REAL(all.fraction) / size,
                                               MAGMA_Z_IMAG(all.fraction) / size);
    /* A determinant just below 1 must not be the difference of two logarithms. */
    if (to.logarithms)
        to.logarithms[k] =
            (magma_zreal_t)(mb_abs(all.exponent) < DBL_MANT_DIG
                                ? log(ldexp((double)size, (int)all.exponent))
                                : log((double)size) + (double)all.exponent * log(2.0));
    if (to.values)
        to.values[k] = size == 0 ? MAGMA_Z_ZERO : mb_zunbounded_value(all, 0);
}
