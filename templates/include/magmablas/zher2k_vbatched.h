/* @precisions normal z -> c */
#pragma once

#include "magma_types.h"

/* magmablas_zher2k for each member, with the arrays of magmablas_zsyr2k_vbatched. */
MAGMA_EXTERN magma_int_t magmablas_zher2k_vbatched(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zher2k_vbatched_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zher2k_vbatched_max(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue);
MAGMA_EXTERN magma_int_t magmablas_zher2k_vbatched_max_nocheck(
    magma_uplo_t uplo, magma_trans_t trans, const magma_int_t *n, const magma_int_t *k,
    magmaDoubleComplex alpha, magmaDoubleComplex const *const *dA, const magma_int_t *ldda,
    magmaDoubleComplex const *const *dB, const magma_int_t *lddb, magma_zreal_t beta,
    magmaDoubleComplex **dC, const magma_int_t *lddc, magma_int_t count, magma_int_t max_n,
    magma_int_t max_k, magma_queue_t queue);
