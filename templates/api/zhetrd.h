/* The tridiagonal reduction behind every public spelling.
 *
 * An upper triangle is a lower one with its rows and columns in reverse order, reflectors and all.
 * So the back ends count rows and columns in the order of elimination, and are written for a lower
 * triangle. Step k makes the reflector v of column k, which acts on the rows after k, and the w for
 * which the rest of A loses v w^H + w v^H. A panel gathers these pairs for one rank-2k update.
 * @precisions normal z -> s d c */
#pragma once

#include "api/zsymv.h"
#include "api/zsyr2k.h"

typedef struct {
    magma_uplo_t uplo;
    int64_t n;
    magmaDoubleComplex *A;
    int64_t lda;
    magma_zreal_t *d, *e;
    magmaDoubleComplex *tau;
} mb_zhetrd_args;

enum { MB_HETRD_NB = 32 }; /* columns of magma_zhetrd_gpu's workspace */

/* Both check their arguments. The second has d, e and tau on the host, and a queue of its own. */
MAGMA_EXTERN magma_int_t mb_zhetrd(const mb_zhetrd_args *args, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zhetrd_and_wait(const mb_zhetrd_args *args, magmaDoubleComplex *wA,
                                            int64_t ldwa, magmaDoubleComplex *work, int64_t lwork);

/* For n > 0. */
typedef magma_int_t mb_zhetrd_backend(const mb_zhetrd_args *args, magma_queue_t queue);
MAGMA_EXTERN mb_zhetrd_backend mb_zhetrd_cuda;
MAGMA_EXTERN mb_zhetrd_backend mb_zhetrd_host;

/* Where row or column i is stored. */
MAGMA_INLINE int64_t mb_zhetrd_place(const mb_zhetrd_args *a, int64_t i)
{
    return a->uplo == MagmaLower ? i : a->n - 1 - i;
}

/* The lowest place of the rows from k on. */
MAGMA_INLINE int64_t mb_zhetrd_rest(const mb_zhetrd_args *a, int64_t k)
{
    return a->uplo == MagmaLower ? k : 0;
}

/* Where step k's elements of e and tau are. */
MAGMA_INLINE int64_t mb_zhetrd_step_place(const mb_zhetrd_args *a, int64_t k)
{
    return a->uplo == MagmaLower ? k : a->n - 2 - k;
}

MAGMA_INLINE magmaDoubleComplex *mb_zhetrd_element(const mb_zhetrd_args *a, int64_t i, int64_t j)
{
    return a->A + mb_zhetrd_place(a, i) + mb_zhetrd_place(a, j) * a->lda;
}

/* y = A v in the rows and columns from k on. Both vectors have A's places. */
MAGMA_EXTERN mb_zsymv_args mb_zhetrd_product(const mb_zhetrd_args *a, int64_t k,
                                             const magmaDoubleComplex *v, magmaDoubleComplex *y);
/* The update of the rows and columns from k on by a panel, whose columns are v and w in turn. */
MAGMA_EXTERN mb_zsyr2k_args mb_zhetrd_update(const mb_zhetrd_args *a, int64_t k,
                                             const magmaDoubleComplex *panel, int64_t ld,
                                             int64_t pairs);
