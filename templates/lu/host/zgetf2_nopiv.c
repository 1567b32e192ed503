/* @precisions normal z -> s d c */
#include "blas/host/zblas_inline.h"
#include "common/zdivisor.h"
#include "lu/zgetrf_nopiv.h"

/* Of a full matrix or a lower triangle. Returns the place of the first zero pivot, or 0. */
MB_VECTORIZED static int64_t factor_by_columns(bool is_full, bool hermitian, mb_zmatrix A)
{
    int64_t zero = 0;
    for (int64_t j = 0; j < A.n; j++) {
        mb_zelement *x = A.data + j * A.ld;
        if (hermitian)
            x[j] = MAGMA_Z_MAKE(MAGMA_Z_REAL(x[j]), 0);
        if (!zero && MAGMA_Z_EQUAL(x[j], MAGMA_Z_ZERO))
            zero = j + 1;
        const mb_zdivisor pivot = mb_zdivisor_of_pivot(x[j]);
        magmaDoubleComplex row[MB_NOPIV_LEAF];
        for (int64_t i = j + 1; i < A.n; i++) {
            row[i] = is_full ? A.data[j + i * A.ld] : hermitian ? MAGMA_Z_CONJ(x[i]) : x[i];
            x[i] = mb_zdivisor_apply(x[i], pivot);
        }
        for (int64_t c = j + 1; c < A.n; c++) {
            const int64_t top = is_full ? j + 1 : c;
            mb_zblas_add_multiple(A.n - top, MAGMA_Z_NEGATE(row[c]), x + top,
                                  A.data + top + c * A.ld);
        }
    }
    return zero;
}

/* The transpose of an upper triangle is a lower one, whose factor is U^T. */
static int64_t factor_upper(bool hermitian, mb_zmatrix A)
{
    magmaDoubleComplex lower[MB_NOPIV_LEAF * MB_NOPIV_LEAF];
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i <= j; i++)
            lower[j + i * A.n] = A.data[i + j * A.ld];
    const int64_t zero = factor_by_columns(false, hermitian, mb_zmatrix_of(lower, A.n, A.n, A.n));
    for (int64_t j = 0; j < A.n; j++)
        for (int64_t i = 0; i <= j; i++)
            A.data[i + j * A.ld] = lower[j + i * A.n];
    return zero;
}

void mb_zgetf2_nopiv_host(mb_call *call, mb_zgetrf_nopiv_args f)
{
    (void)call;
    const int64_t zero = f.uplo == MagmaUpper
                             ? factor_upper(f.hermitian, f.A)
                             : factor_by_columns(f.uplo == MagmaFull, f.hermitian, f.A);
    if (f.first == 0 || (zero && !*f.info))
        *f.info = (magma_int_t)(f.first + zero);
}
