/* The steps of the generalized eigenproblem, on the terms of zeigen.h.
 * @precisions normal z -> s d c */
#pragma once

#include "eigen/zeigen.h"

/* The order of the square that it takes in scratch memory, for each member. */
MAGMA_EXTERN int64_t mb_zhegst_order(const mb_call *call, mb_zmatrix A);
MAGMA_EXTERN void mb_zhegst(mb_call *call, int64_t itype, magma_uplo_t uplo, mb_zmatrix A,
                            mb_zmatrix B);
/* The most that the steps around heevd take. */
MAGMA_EXTERN int64_t mb_zhegvd_bytes(const mb_call *call, int64_t itype, mb_zmatrix B);
MAGMA_EXTERN void mb_zhegvd(mb_call *call, int64_t itype, mb_zmatrix B, const mb_zheevd_args *args);

/* Puts the failure of B's factorization, if there was one, in place of the results' info and count.
 */
MAGMA_INLINE void mb_zhegvd_overrule(const magma_int_t *bad_minor, const mb_zheevd_args *args,
                                     int64_t member)
{
    if (bad_minor[member])
        args->info[member] = (magma_int_t)args->A.n + bad_minor[member];
    if (bad_minor[member] && args->found)
        args->found[member] = 0;
}

MAGMA_EXTERN void mb_zhegvd_overrule_cuda(mb_call *call, const magma_int_t *bad_minor,
                                          const mb_zheevd_args *args);
MAGMA_EXTERN void mb_zhegvd_overrule_host(mb_call *call, const magma_int_t *bad_minor,
                                          const mb_zheevd_args *args);
