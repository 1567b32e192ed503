/* Matrix-vector products. Their public spellings are in magma/ and kblas/.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "options.h"
#include "view.h"

/* z = alpha op(A) x + beta y */
typedef struct {
    magma_trans_t trans;
    magma_zscalar_t alpha, beta;
    mb_zoperator A;
    mb_zvector x, y, z;
    bool conjugate_x;
} mb_zgemv_args;

/* From BLAS's arguments. z is y. */
static inline mb_zgemv_args mb_zgemv_blas(magma_trans_t trans, int64_t m, int64_t n,
                                          magma_zscalar_t alpha, const magma_zmatrix_t *A,
                                          int64_t lda, const magmaDoubleComplex *x, int64_t incx,
                                          magma_zscalar_t beta, const magmaDoubleComplex *y,
                                          int64_t incy)
{
    const mb_zvector result = mb_zvector_of(y, mb_transposes(trans) ? n : m, incy);
    return (mb_zgemv_args){.trans = trans,
                           .alpha = alpha,
                           .beta = beta,
                           .A = mb_zoperator_of(A, m, n, lda),
                           .x = mb_zvector_of(x, mb_transposes(trans) ? m : n, incx),
                           .y = result,
                           .z = result,
                           .conjugate_x = false};
}

static inline bool mb_zgemv_reads_matrix(const mb_zgemv_args *a)
{
    return a->A.m > 0 && a->A.n > 0 && !MAGMA_Z_EQUAL(a->alpha, MAGMA_Z_ZERO);
}

/* Whole calls, which number their arguments as the form in place and the one out of place do. */
MAGMA_EXTERN magma_int_t mb_zgemv_checked(const mb_zgemv_args *args, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zgemv_oop_checked(const mb_zgemv_args *args, magma_queue_t queue);

typedef void mb_zgemv_t(mb_call *call, const mb_zgemv_args *args);
MAGMA_EXTERN mb_zgemv_t mb_zgemv;
/* For a product that reads the matrix. */
MAGMA_EXTERN mb_zgemv_t mb_zgemv_cuda;
MAGMA_EXTERN mb_zgemv_t mb_zgemv_host;

/* Two products that read one matrix, once. The host's takes NULL for either, too. */
typedef void mb_zgemv_pair_t(mb_call *call, const mb_zgemv_args *plain,
                             const mb_zgemv_args *transposed);
MAGMA_EXTERN mb_zgemv_pair_t mb_zgemv_pair_cuda;
MAGMA_EXTERN mb_zgemv_pair_t mb_zgemv_pair_host;

/* y = alpha A x + beta y, from one triangle. */
typedef struct {
    magma_uplo_t uplo;
    bool hermitian;
    magma_zscalar_t alpha, beta;
    mb_zoperator A;
    mb_zvector x, y;
    magmaDoubleComplex *work; /* NULL, or mb_zsymv_lwork(n, n) elements */
} mb_zsymv_args;

static inline mb_zsymv_args mb_zsymv_blas(bool hermitian, magma_uplo_t uplo, int64_t n,
                                          magma_zscalar_t alpha, const magma_zmatrix_t *A,
                                          int64_t lda, const magmaDoubleComplex *x, int64_t incx,
                                          magma_zscalar_t beta, magmaDoubleComplex *y, int64_t incy)
{
    return (mb_zsymv_args){.uplo = uplo,
                           .hermitian = hermitian,
                           .alpha = alpha,
                           .beta = beta,
                           .A = mb_zoperator_of(A, n, n, lda),
                           .x = mb_zvector_of(x, n, incx),
                           .y = mb_zvector_of(y, n, incy),
                           .work = NULL};
}

/* The workspace bound of the interface, in elements. */
static inline int64_t mb_zsymv_lwork(int64_t n, int64_t lda)
{
    return lda * mb_ceildiv(n, 64);
}

/* Whole calls, without and with the caller's workspace. */
MAGMA_EXTERN magma_int_t mb_zsymv_checked(mb_zsymv_args args, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zsymv_work_checked(mb_zsymv_args args, magmaDoubleComplex *work,
                                               int64_t lwork, magma_queue_t queue);

typedef void mb_zsymv_t(mb_call *call, const mb_zsymv_args *args);
MAGMA_EXTERN mb_zsymv_t mb_zsymv;
/* For n > 0 and alpha != 0. */
MAGMA_EXTERN mb_zsymv_t mb_zsymv_cuda;
MAGMA_EXTERN mb_zsymv_t mb_zsymv_host;

/* The largest n that this GPU multiplies in one launch. */
MAGMA_EXTERN int64_t mb_zsymv_direct_limit(int device);
