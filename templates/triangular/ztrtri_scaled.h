/* A row of an inverse can fit although its products with the triangle do not, if the triangle's
 * columns differ widely in size. Such a row is found again by zfactors_scaled.h.
 * @precisions normal z -> s d c */
#pragma once

#include "triangular/zfactors_scaled.h"
#include "triangular/ztrtri.h"

/* The least exponent on the diagonal. */
MB_GROUP_CODE int mb_ztrtri_least(mb_group group, const mb_ztrtri_rows *rows)
{
    const mb_zmatrix A = mb_zmatrix_alone(rows->A, 0);
    int negated = MB_NO_EXPONENT;
    for (int64_t i = group.lane; i < A.n && rows->diag == MagmaNonUnit; i += group.size)
        negated = mb_larger_int(negated, -mb_zfactors_exponent(A.data[i * (A.ld + 1)]));
    return -mb_group_largest(group, negated);
}

/* Whether the first unknown that is not finite would have fitted. */
MB_GROUP_CODE bool mb_ztrtri_overflowed(mb_group group, const mb_zfactors_sweep *s, int n)
{
    if (mb_zfactors_is_finite(s->x[(n - 1) * s->step]))
        return false;
    int rest = 0, power = 0;
    for (int i = group.lane; i < n; i += group.size)
        rest = mb_larger_int(rest, mb_zfactors_is_finite(s->x[i * s->step]) ? 0 : n - i);
    const int first = n - mb_group_largest(group, rest);
    const magmaDoubleComplex sum = mb_zfactors_known_part(group, s, first, &power),
                             pivot = s->unit ? MAGMA_Z_ONE : mb_zfactors_element(s, first, first);
    return first > 0 && mb_zfactors_is_finite(sum) && mb_zfactors_is_finite(pivot) &&
           mb_zfactors_exponent(sum) + power - mb_zfactors_exponent(pivot) <= DBL_MAX_EXP;
}

/* Whether a sum was below the normal numbers. That is common and harmless where an inverse decays,
 * so it only counts if the diagonal spans half the exponents from this row's down. */
MB_GROUP_CODE bool mb_ztrtri_underflowed(mb_group group, const mb_zfactors_sweep *s, int n,
                                         int least)
{
    if (s->unit || mb_zfactors_exponent(s->a[0]) - least < DBL_MAX_EXP / 2)
        return false;
    int is_tiny = 0;
    for (int i = group.lane; i < n; i += group.size)
        is_tiny |=
            MAGMA_Z_ABS1(s->x[i * s->step]) * MAGMA_Z_ABS1(mb_zfactors_element(s, i, i)) < DBL_MIN;
    return mb_group_largest(group, is_tiny) > 0;
}

MB_GROUP_CODE void mb_ztrtri_repair_row(mb_group group, const mb_ztrtri_rows *rows, int64_t row,
                                        int least)
{
    const bool lower = rows->uplo == MagmaLower;
    mb_zmatrix A = mb_zmatrix_alone(rows->A, 0);
    const int64_t diagonal = lower ? A.n - rows->X.m + row : row;
    const int n = (int)(lower ? diagonal + 1 : A.n - diagonal);
    A.data += lower ? 0 : diagonal * (A.ld + 1);
    A.m = A.n = n;
    const mb_zfactors_triangle transposed = {MagmaTrans, rows->diag};
    mb_zfactors_sweep s = mb_zfactors_sweep_of(transposed, lower, A, rows->X.data);
    s.x = rows->X.data + row + diagonal * rows->X.ld;
    s.step *= rows->X.ld;
    if (!mb_ztrtri_overflowed(group, &s, n) && !mb_ztrtri_underflowed(group, &s, n, least))
        return;
    mb_group_wait(group);
    for (int i = group.lane; i < n; i += group.size)
        s.x[i * s.step] = i == 0 ? MAGMA_Z_ONE : MAGMA_Z_ZERO;
    mb_group_wait(group);
    int power = 0;
    const bool is_finite = mb_zfactors_substitute(group, s, n, &power);
    mb_group_wait(group);
    for (int i = group.lane; i < n; i += group.size)
        s.x[i * s.step] =
            is_finite ? magma_zscalar_ldexp(s.x[i * s.step], power) : MAGMA_Z_MAKE(NAN, NAN);
}
