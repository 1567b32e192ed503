/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zblas3_batched.h"

#include "blas/zblas3.h"
#include "magma/pointers.h"
#include "magma/report.h"
#include "stack.h"

/* A and B come with the sizes of op(A) and op(B). */
static mb_zmatmul_args as_stored(mb_zmatmul_args p)
{
    const mb_zmatrix A = p.A, B = p.B;
    p.A = mb_transposes(p.transa) ? mb_zmatrix_block(A, 0, 0, A.n, A.m) : A;
    p.B = mb_transposes(p.transb) ? mb_zmatrix_block(B, 0, 0, B.n, B.m) : B;
    return p;
}

static bool is_empty(mb_zmatrix A)
{
    return A.m == 0 || A.n == 0 || A.stack.count == 0;
}

static bool is_unread(const mb_zmatmul_args *p)
{
    return is_empty(p->C) || mb_zmatmul_is_zero(p->alpha, p->A);
}

static magma_int_t multiply(const mb_zmatmul_args *p, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zmatmul(&call, p->transa, p->transb, p->alpha, p->A, p->B, p->beta, p->C);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                    magma_int_t n, magma_int_t k, magmaDoubleComplex alpha,
                                    magmaDoubleComplex const *const *dA, magma_int_t ldda,
                                    magmaDoubleComplex const *const *dB, magma_int_t lddb,
                                    magmaDoubleComplex beta, magmaDoubleComplex **dC,
                                    magma_int_t lddc, magma_int_t count, magma_queue_t queue)
{
    const mb_zmatmul_args p =
        as_stored((mb_zmatmul_args){.transa = transA,
                                    .transb = transB,
                                    .alpha = alpha,
                                    .beta = beta,
                                    .A = mb_zmatrix_pointed(dA, m, k, ldda, count),
                                    .B = mb_zmatrix_pointed(dB, k, n, lddb, count),
                                    .C = mb_zmatrix_pointed(dC, m, n, lddc, count)});
    const bool unread = is_unread(&p);
    const magma_int_t status =
        MB_CHECK(mb_is_blas_trans(transA), mb_is_blas_trans(transB), m >= 0, n >= 0, k >= 0, MB_ANY,
                 MB_POINTED(queue, p.A, unread), MB_POINTED(queue, p.B, unread), MB_ANY,
                 MB_POINTED(queue, p.C, is_empty(p.C)), count >= 0, queue);
    return mb_report(__func__, multiply(&p, queue, status));
}

magma_int_t magmablas_zgemm_batched_strided(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex alpha, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
    magma_int_t strideA, magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_int_t strideB,
    magmaDoubleComplex beta, magmaDoubleComplex_ptr dC, magma_int_t lddc, magma_int_t strideC,
    magma_int_t count, magma_queue_t queue)
{
    const mb_zmatmul_args p =
        as_stored((mb_zmatmul_args){.transa = transA,
                                    .transb = transB,
                                    .alpha = alpha,
                                    .beta = beta,
                                    .A = mb_zmatrix_strided(dA, m, k, ldda, strideA, count),
                                    .B = mb_zmatrix_strided(dB, k, n, lddb, strideB, count),
                                    .C = mb_zmatrix_strided(dC, m, n, lddc, strideC, count)});
    const bool unread = is_unread(&p);
    const magma_int_t status =
        MB_CHECK(mb_is_blas_trans(transA), mb_is_blas_trans(transB), m >= 0, n >= 0, k >= 0, MB_ANY,
                 MB_MATRIX(queue, p.A, unread), MB_ANY, MB_MATRIX(queue, p.B, unread), MB_ANY,
                 MB_ANY, MB_STRIDED(queue, p.C, is_empty(p.C)), count >= 0, queue);
    return mb_report(__func__, multiply(&p, queue, status));
}

magma_int_t magmablas_ztrsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                    magma_diag_t diag, magma_int_t m, magma_int_t n,
                                    magmaDoubleComplex alpha, magmaDoubleComplex **dA,
                                    magma_int_t ldda, magmaDoubleComplex **dB, magma_int_t lddb,
                                    magma_int_t count, magma_queue_t queue)
{
    const int64_t order = side == MagmaLeft ? m : n;
    const mb_zmatrix A = mb_zmatrix_pointed(dA, order, order, ldda, count),
                     B = mb_zmatrix_pointed(dB, m, n, lddb, count);
    const bool empty = is_empty(B), unread = empty || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_side(side), mb_is_triangle(uplo),
                                                 mb_is_blas_trans(trans), mb_is_diag(diag), m >= 0,
                                                 n >= 0, MB_ANY, MB_POINTED(queue, A, unread),
                                                 MB_POINTED(queue, B, empty), count >= 0, queue));
    mb_ztrsm(&call, side, uplo, trans, diag, alpha, A, B);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magma_zset_pointer(magmaDoubleComplex **dout, magmaDoubleComplex *dA, magma_int_t ldda,
                               magma_int_t row, magma_int_t column, magma_int_t stride,
                               magma_int_t count, magma_queue_t queue)
{
    return mb_report(__func__,
                     mb_set_pointers((void **)dout, dA, sizeof *dA, row + (int64_t)column * ldda,
                                     mb_strided(stride, count), queue));
}
