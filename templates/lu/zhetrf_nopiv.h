/* L D L^H without pivoting, or L D L^T unless it is `hermitian`, on the terms of zgetrf_nopiv.h.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"
#include "blas/zsyr2k.h"
#include "common/zdivisor.h"

MAGMA_EXTERN void mb_zhetrf_nopiv(mb_call *call, bool hermitian, magma_uplo_t uplo, mb_zmatrix A,
                                  magma_int_t *info);
MAGMA_EXTERN void mb_zhetrs_nopiv(mb_call *call, bool hermitian, magma_uplo_t uplo, mb_zmatrix A,
                                  mb_zmatrix B);

/* The leaves. */

/* Divides the rows of B, or else its columns, by the diagonal of D. In a panel a zero divides like
 * 1, and `halves` gets half of the old B. */
typedef struct {
    bool hermitian, of_rows, is_panel;
    mb_zmatrix D, B, halves;
} mb_zhetrf_nopiv_division;

typedef void mb_zhetrf_nopiv_divide_t(mb_call *call, const mb_zhetrf_nopiv_division *d);
MAGMA_EXTERN mb_zhetrf_nopiv_divide_t mb_zhetrf_nopiv_divide_cuda;
MAGMA_EXTERN mb_zhetrf_nopiv_divide_t mb_zhetrf_nopiv_divide_host;

/* Its work on element (i, j) of member k. */
MAGMA_INLINE void mb_zhetrf_nopiv_divide_at(const mb_zhetrf_nopiv_division *d, int64_t i, int64_t j,
                                            int64_t k)
{
    mb_zelement *b = mb_zmatrix_member(d->B, k) + i + j * d->B.ld;
    magmaDoubleComplex pivot = mb_zmatrix_member(d->D, k)[(d->of_rows ? i : j) * (d->D.ld + 1)];
    if (d->hermitian)
        pivot = MAGMA_Z_MAKE(MAGMA_Z_REAL(pivot), 0);
    if (d->is_panel)
        mb_zmatrix_member(d->halves, k)[i + j * d->halves.ld] = mb_zdivisor_times(0.5F, *b);
    *b = mb_zdivisor_apply(*b, mb_zdivisor_of(pivot, d->is_panel ? 1 : NAN));
}

/* The two terms of the update are equal, so this one product does as well, for any part of C. */
static inline mb_zmatmul_args mb_zhetrf_nopiv_product(const mb_zsyr2k_args *u)
{
    const magma_trans_t other =
        u->trans == MagmaNoTrans ? mb_zsyr2k_transposition(u->hermitian) : MagmaNoTrans;
    const mb_zmatmul_args p = {u->trans, other, MAGMA_Z_ADD(u->alpha, u->alpha), u->beta, u->A,
                               u->B,     u->C};
    return p;
}

/* For MB_TRY_CUDA: that update, unless it is better halved. */
MAGMA_EXTERN bool mb_zhetrf_nopiv_update_cuda(mb_call *call, const mb_zsyr2k_args *u);
