/* The symmetric or Hermitian rank-2k update.
 * @precisions normal z -> s d c */
#pragma once

#include "view.h"

typedef struct {
    magma_uplo_t uplo;
    magma_trans_t trans;
    bool hermitian;                 /* makes no difference to a real variant */
    bool frugal;                    /* no scratch memory may be taken */
    magmaDoubleComplex alpha, beta; /* beta is real in a Hermitian update */
    mb_zmatrix A, B, C;
} mb_zsyr2k_args;

/* From BLAS's arguments. */
static inline mb_zsyr2k_args mb_zsyr2k_blas(bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                                            int64_t n, int64_t k, magmaDoubleComplex alpha,
                                            const magmaDoubleComplex *A, int64_t lda,
                                            const magmaDoubleComplex *B, int64_t ldb,
                                            magmaDoubleComplex beta, magmaDoubleComplex *C,
                                            int64_t ldc)
{
    const int64_t rows = trans == MagmaNoTrans ? n : k, cols = trans == MagmaNoTrans ? k : n;
    return (mb_zsyr2k_args){.uplo = uplo,
                            .trans = trans,
                            .hermitian = hermitian,
                            .frugal = false,
                            .alpha = alpha,
                            .beta = beta,
                            .A = mb_zmatrix_of(A, rows, cols, lda),
                            .B = mb_zmatrix_of(B, rows, cols, ldb),
                            .C = mb_zmatrix_of(C, n, n, ldc)};
}

MAGMA_INLINE int64_t mb_zsyr2k_rank(const mb_zsyr2k_args *a)
{
    return a->trans == MagmaNoTrans ? a->A.n : a->A.m;
}

/* The one transposition that an update takes. */
static inline magma_trans_t mb_zsyr2k_transposition(bool hermitian)
{
    return MAGMA_Z_IS_COMPLEX && hermitian ? MagmaConjTrans : MagmaTrans;
}

static inline bool mb_zsyr2k_takes(magma_trans_t trans, bool hermitian)
{
    return trans == MagmaNoTrans || trans == mb_zsyr2k_transposition(hermitian) ||
           (!MAGMA_Z_IS_COMPLEX && trans == MagmaConjTrans);
}

/* BLAS's twelve arguments, for arrays in this queue's memory. */
MAGMA_EXTERN magma_int_t mb_zsyr2k_check(const mb_zsyr2k_args *args, magma_queue_t queue);

typedef void mb_zsyr2k_t(mb_call *call, const mb_zsyr2k_args *args);
MAGMA_EXTERN mb_zsyr2k_t mb_zsyr2k;
/* For n > 0, k > 0 and alpha != 0. The GPU's takes strided chunks. A real variant gets neither
 * MagmaConjTrans nor `hermitian`. */
MAGMA_EXTERN mb_zsyr2k_t mb_zsyr2k_cuda;
MAGMA_EXTERN mb_zsyr2k_t mb_zsyr2k_host;
