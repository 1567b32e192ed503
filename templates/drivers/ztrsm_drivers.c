/* @precisions normal z -> s d c */
#include "magmablas/ztrsm_drivers.h"

#include "blas/zblas3.h"
#include "drivers/zdrivers.h"

magma_int_t magma_ztrsm_m(magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo,
                          magma_trans_t trans, magma_diag_t diag, magma_int_t m, magma_int_t n,
                          magmaDoubleComplex alpha, const magmaDoubleComplex *A, magma_int_t lda,
                          magmaDoubleComplex *B, magma_int_t ldb)
{
    const int64_t order = side == MagmaLeft ? m : n;
    const mb_zmatrix T = mb_zmatrix_of(A, order, order, lda), X = mb_zmatrix_of(B, m, n, ldb);
    const bool empty = m == 0 || n == 0, unread = empty || MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO);
    const magma_int_t status =
        MB_CHECK(ngpu >= 0, mb_is_side(side), mb_is_triangle(uplo), mb_is_blas_trans(trans),
                 mb_is_diag(diag), m >= 0, n >= 0, MB_ANY, MB_MATRIX_AT(MB_HOST, T, unread),
                 MB_MATRIX_AT(MB_HOST, X, empty));
    if (status || empty)
        return mb_report(__func__, status);
    mb_driver driver;
    /* Half the work of a solve with both factors, and no factorization. */
    const double work = (MAGMA_Z_IS_COMPLEX ? 6 : 1.5) * (double)order * (double)m * (double)n;
    mb_call *call = mb_driver_begin_by_size(&driver, MB_HOST_SOLVE_N, work);
    do {
        const mb_zmatrix twin = unread ? T : mb_zstaged_matrix(&driver, uplo, T, MB_IN);
        mb_ztrsm(call, side, uplo, trans, diag, alpha, twin,
                 mb_zstaged_matrix(&driver, MagmaFull, X, MB_IN_OUT));
    } while (mb_driver_retries_on_host(&driver));
    return mb_report(__func__, mb_driver_end(&driver));
}
