/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zblas3.h"

#include "blas/zblas3.h"
#include "check.h"
#include "magma/report.h"

/* A, where op(A) is m x n. */
static mb_zmatrix operand(magma_trans_t trans, const magmaDoubleComplex *data, int64_t m, int64_t n,
                          int64_t ld)
{
    return mb_transposes(trans) ? mb_zmatrix_of(data, n, m, ld) : mb_zmatrix_of(data, m, n, ld);
}

/* The square matrix on one side of B. */
static mb_zmatrix beside(magma_side_t side, mb_zmatrix B, const magmaDoubleComplex *data,
                         int64_t ld)
{
    const int64_t order = side == MagmaLeft ? B.m : B.n;
    return mb_zmatrix_of(data, order, order, ld);
}

magma_int_t magma_zgemm(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                        magma_int_t k, magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA,
                        magma_int_t ldda, magmaDoubleComplex_const_ptr dB, magma_int_t lddb,
                        magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                        magma_queue_t queue)
{
    const mb_zmatrix A = operand(transA, dA, m, k, ldda), B = operand(transB, dB, k, n, lddb),
                     C = mb_zmatrix_of(dC, m, n, lddc);
    const bool empty = m == 0 || n == 0,
               unread = empty || k == 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_blas_trans(transA), mb_is_blas_trans(transB), m >= 0, n >= 0, k >= 0,
                        MB_ANY, MB_MATRIX(queue, A, unread), MB_MATRIX(queue, B, unread), MB_ANY,
                        MB_MATRIX(queue, C, empty), queue));
    mb_zmatmul(&call, transA, transB, alpha, A, B, beta, C);
    return mb_report(__func__, mb_call_end(&call));
}

static magma_int_t symmetric_product(bool hermitian, magma_side_t side, magma_uplo_t uplo,
                                     magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B,
                                     magmaDoubleComplex beta, mb_zmatrix C, magma_queue_t queue)
{
    const bool empty = C.m == 0 || C.n == 0, unread = empty || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_side(side), mb_is_triangle(uplo), C.m >= 0,
                                                 C.n >= 0, MB_ANY, MB_MATRIX(queue, A, unread),
                                                 MB_MATRIX(queue, B, unread), MB_ANY,
                                                 MB_MATRIX(queue, C, empty), queue));
    mb_zsymm(&call, hermitian, side, uplo, alpha, A, B, beta, C);
    return mb_call_end(&call);
}

static magma_int_t rank_update(bool hermitian, magma_uplo_t uplo, magma_trans_t trans, int64_t k,
                               magmaDoubleComplex alpha, mb_zmatrix A, magmaDoubleComplex beta,
                               mb_zmatrix C, magma_queue_t queue)
{
    const bool unread = C.n == 0 || k == 0 || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    const magma_trans_t refused = hermitian ? MagmaTrans : MagmaConjTrans;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_triangle(uplo),
                        mb_is_blas_trans(trans) && !(MAGMA_Z_IS_COMPLEX && trans == refused),
                        C.n >= 0, k >= 0, MB_ANY, MB_MATRIX(queue, A, unread), MB_ANY,
                        MB_MATRIX(queue, C, C.n == 0), queue));
    mb_zsyrk(&call, hermitian, uplo, trans, alpha, A, beta, C);
    return mb_call_end(&call);
}

magma_int_t magma_zsymm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                        magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magmaDoubleComplex beta,
                        magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    const mb_zmatrix B = mb_zmatrix_of(dB, m, n, lddb), C = mb_zmatrix_of(dC, m, n, lddc);
    return mb_report(__func__, symmetric_product(false, side, uplo, alpha,
                                                 beside(side, B, dA, ldda), B, beta, C, queue));
}

magma_int_t magma_zsyrk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                        magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                        magma_queue_t queue)
{
    return mb_report(__func__,
                     rank_update(false, uplo, trans, k, alpha, operand(trans, dA, n, k, ldda), beta,
                                 mb_zmatrix_of(dC, n, n, lddc), queue));
}

#if MAGMA_Z_IS_COMPLEX
magma_int_t magma_zhemm(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                        magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magmaDoubleComplex beta,
                        magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_queue_t queue)
{
    const mb_zmatrix B = mb_zmatrix_of(dB, m, n, lddb), C = mb_zmatrix_of(dC, m, n, lddc);
    return mb_report(__func__, symmetric_product(true, side, uplo, alpha, beside(side, B, dA, ldda),
                                                 B, beta, C, queue));
}

magma_int_t magma_zherk(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                        magma_zreal_t alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magma_zreal_t beta, magmaDoubleComplex_ptr dC, magma_int_t lddc,
                        magma_queue_t queue)
{
    return mb_report(__func__, rank_update(true, uplo, trans, k, MAGMA_Z_MAKE(alpha, 0),
                                           operand(trans, dA, n, k, ldda), MAGMA_Z_MAKE(beta, 0),
                                           mb_zmatrix_of(dC, n, n, lddc), queue));
}
#endif

static magma_int_t triangular(mb_ztrsm_t *routine, magma_side_t side, magma_uplo_t uplo,
                              magma_trans_t trans, magma_diag_t diag, magmaDoubleComplex alpha,
                              mb_zmatrix A, mb_zmatrix B, magma_queue_t queue)
{
    const bool empty = B.m == 0 || B.n == 0, unread = empty || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_side(side), mb_is_triangle(uplo), mb_is_blas_trans(trans),
                        mb_is_diag(diag), B.m >= 0, B.n >= 0, MB_ANY, MB_MATRIX(queue, A, unread),
                        MB_MATRIX(queue, B, empty), queue));
    routine(&call, side, uplo, trans, diag, alpha, A, B);
    return mb_call_end(&call);
}

magma_int_t magma_ztrsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                        magma_diag_t diag, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                        magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    const mb_zmatrix B = mb_zmatrix_of(dB, m, n, lddb);
    return mb_report(__func__, triangular(mb_ztrsm, side, uplo, trans, diag, alpha,
                                          beside(side, B, dA, ldda), B, queue));
}

magma_int_t magma_ztrmm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                        magma_diag_t diag, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
                        magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                        magmaDoubleComplex_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    const mb_zmatrix B = mb_zmatrix_of(dB, m, n, lddb);
    return mb_report(__func__, triangular(mb_ztrmm, side, uplo, trans, diag, alpha,
                                          beside(side, B, dA, ldda), B, queue));
}
