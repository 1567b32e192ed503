/* Scaling general matrices by powers of two. These take the chunks of stack.h, and any sizes.
 * @precisions normal z -> s d c */
#pragma once

#include "exponents.h"
#include "spectral/zscaling.h"

/* Divides each member, or each of its columns, by the power that brings its largest element within
 * 2^-limit to 2^limit. Where there is NaN or Inf, all becomes NaN. `negligible` is NULL, or gets
 * the square of an ulp of that element. */
MAGMA_EXTERN mb_exponents mb_zlascl_within(mb_call *call, mb_zmatrix A, bool by_columns, int limit,
                                           magma_zreal_t *negligible);

/* Multiplies a triangle or all of A by 2^(plus - minus). Either may have no data. */
typedef void mb_zlascl_t(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_exponents plus,
                         mb_exponents minus);
MAGMA_EXTERN mb_zlascl_t mb_zlascl;

/* The leaves, for sizes above 0. */
MAGMA_EXTERN mb_zlascl_t mb_zlascl_cuda;
MAGMA_EXTERN mb_zlascl_t mb_zlascl_host;

typedef struct {
    mb_zmatrix A;
    mb_exponents exponents;
    int limit;
    magma_zreal_t *negligible;
} mb_zlascl_args;

typedef void mb_zlascl_within_t(mb_call *call, const mb_zlascl_args *args);
MAGMA_EXTERN mb_zlascl_within_t mb_zlascl_within_cuda;
MAGMA_EXTERN mb_zlascl_within_t mb_zlascl_within_host;

/* An *item* is what has an exponent: a member or a column. */
MB_GROUP_CODE mb_zmatrix mb_zlascl_item(const mb_zlascl_args *a, int64_t item)
{
    const int64_t columns = a->exponents.columns;
    return columns ? mb_zmatrix_columns(mb_zmatrix_alone(a->A, item / columns), item % columns, 1)
                   : mb_zmatrix_alone(a->A, item);
}

/* From an item's size as in zscaling.h. */
MB_GROUP_CODE int mb_zlascl_exponent(int size, int limit)
{
    if (size == MB_NOT_FINITE || size == MB_SIZE_OF_ZERO)
        return 0;
    return size > limit ? size - limit : size < -limit ? size + limit : 0;
}

MB_GROUP_CODE void mb_zlascl_record(const mb_zlascl_args *a, int64_t item, int size)
{
    const int exponent = mb_zlascl_exponent(size, a->limit);
    const bool has_size = size != MB_NOT_FINITE && size != MB_SIZE_OF_ZERO;
    a->exponents.data[item] = exponent;
    if (a->negligible)
        a->negligible[item] =
            mb_zscaling_power_of_two(2 * ((has_size ? size - exponent : 0) + 1 - DBL_MANT_DIG));
}

MB_GROUP_CODE bool mb_zlascl_changes(int size, int limit)
{
    return size == MB_NOT_FINITE || mb_zlascl_exponent(size, limit) != 0;
}

MB_GROUP_CODE magmaDoubleComplex mb_zlascl_scaled(magmaDoubleComplex a, int size, int limit)
{
    return size == MB_NOT_FINITE ? MAGMA_Z_MAKE(NAN, NAN)
                                 : magma_zscalar_ldexp(a, -mb_zlascl_exponent(size, limit));
}
