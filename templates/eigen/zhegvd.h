/* The steps of the generalized eigenproblem, on the terms of zeigen.h.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/zeigen.h"
#include "group.h"

MAGMA_EXTERN void mb_zhegst(mb_call *call, int64_t itype, magma_uplo_t uplo, mb_zmatrix A,
                            mb_zmatrix B);
MAGMA_EXTERN void mb_zhegvd(mb_call *call, int64_t itype, mb_zmatrix B, const mb_zheevd_args *args);

/* Puts the failure of B's factorization, if there was one, in place of the results' info and count.
 * potrf takes an infinite pivot for positive, and leaves its root on L's diagonal. */
MB_GROUP_CODE void mb_zhegvd_overrule(const magma_int_t *bad_minor, mb_zmatrix L,
                                      const mb_zheevd_args *args, int64_t member, mb_group group)
{
    const mb_zelement *diagonal = mb_zmatrix_member(L, member);
    const int n = (int)L.n;
    int rest = bad_minor[member] ? n + 1 - (int)bad_minor[member] : 0; /* from the bad pivot on */
    MB_SHARED_LOOP(i, 0, n, group, reduction(max : rest))
    rest = mb_larger_int(rest, MAGMA_Z_REAL(diagonal[i * (L.ld + 1)]) > DBL_MAX ? n - i : 0);
    rest = mb_group_largest(group, rest);
    if (rest == 0 || group.lane > 0)
        return;
    args->info[member] = 2 * n + 1 - rest;
    if (args->found)
        args->found[member] = 0;
}

typedef void mb_zhegvd_overrule_t(mb_call *call, const magma_int_t *bad_minor, mb_zmatrix L,
                                  const mb_zheevd_args *args);
MAGMA_EXTERN mb_zhegvd_overrule_t mb_zhegvd_overrule_cuda;
MAGMA_EXTERN mb_zhegvd_overrule_t mb_zhegvd_overrule_host;

/* hegst takes blocks up to this order whole. Of a larger matrix, the part that symm gets has about
 * 1 / share of the rows. */
typedef struct {
    int64_t block, share;
} mb_zhegst_cuts;

/* For MB_TRY_HOST. */
MAGMA_EXTERN bool mb_zhegst_cuts_host(mb_call *call, mb_zhegst_cuts *cuts);
