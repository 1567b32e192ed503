/* The symmetric or Hermitian rank-2k update behind every public spelling.
 * @precisions normal z -> s d c */
#pragma once

#include "index.h"
#include "queue.h"

typedef struct {
    magma_uplo_t uplo;
    magma_trans_t trans;
    int64_t n, k;
    magmaDoubleComplex alpha;
    const magmaDoubleComplex *A;
    int64_t lda;
    const magmaDoubleComplex *B;
    int64_t ldb;
    magmaDoubleComplex beta; /* real in a Hermitian update */
    magmaDoubleComplex *C;
    int64_t ldc;
    bool hermitian; /* makes no difference to a real variant */
} mb_zsyr2k_args;

MAGMA_EXTERN magma_int_t mb_zsyr2k_check(const mb_zsyr2k_args *args);
/* Checks its arguments. */
MAGMA_EXTERN magma_int_t mb_zsyr2k(const mb_zsyr2k_args *args, magma_queue_t queue);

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

/* For n > 0, k > 0 and alpha != 0. A real variant gets neither MagmaConjTrans nor `hermitian`. */
typedef magma_int_t mb_zsyr2k_backend(const mb_zsyr2k_args *args, magma_queue_t queue);
MAGMA_EXTERN mb_zsyr2k_backend mb_zsyr2k_cuda;
MAGMA_EXTERN mb_zsyr2k_backend mb_zsyr2k_cublas;
MAGMA_EXTERN mb_zsyr2k_backend mb_zsyr2k_host;
