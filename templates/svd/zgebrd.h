/* The ways from a scaled m x n matrix, with m >= n > 0, to its singular values and vectors.
 *
 * A reduction gives A = Q B P^H, where B is upper bidiagonal and real, or has MB_BAND diagonals
 * above the main one. As in LAPACK, Q's reflectors replace what is below B, and the conjugates of
 * P's what is above it.
 * @precisions normal z -> s d c */
#pragma once

#include "spectral/zvectors.h"

typedef struct {
    mb_zmatrix A;
    mb_zvector tauq, taup;
    mb_dvector d, e;
    const magma_zreal_t
        *negligible; /* for each member: a row or column with no more squares gets no reflector */
} mb_zgebrd_args;

/* In one stage. The GPU keeps A in shared memory, so A must fit. */
typedef void mb_zgebrd_t(mb_call *call, const mb_zgebrd_args *args);
MAGMA_EXTERN mb_zgebrd_t mb_zgebrd_cuda;
MAGMA_EXTERN mb_zgebrd_t mb_zgebrd_host;
MAGMA_EXTERN bool mb_zgebrd_fits(const mb_call *call, int64_t m, int64_t n);

/* V = P V, where B has this many diagonals above the main one. */
MAGMA_EXTERN void mb_zgebrd_apply_p(mb_call *call, const mb_zgebrd_args *args, int64_t diagonals,
                                    mb_zmatrix V);

/* The GPU's two stages, for one plain matrix with n > 1. The first leaves the band in A. The second
 * gives d and e, and for each side the reflectors of zchase.h, unless that is NULL. */
MAGMA_EXTERN void mb_zgebrd_to_band(mb_call *call, const mb_zgebrd_args *args);
MAGMA_EXTERN void mb_zgebrd_chase(mb_call *call, const mb_zgebrd_args *args, mb_zelement *left,
                                  mb_zelement *right);

/* For MB_TRY_CUDA: whether such a matrix takes them. */
MAGMA_EXTERN bool mb_zgebrd_takes_two_stages(const mb_call *call, int64_t m, int64_t n);

/* The vectors of B, and which of them are wanted. */
typedef struct {
    mb_dconquer_args B;
    mb_zmatrix U, V;
    bool wants_u, wants_v;
} mb_zgebrd_vectors;

/* Both stages, and then the band's values and vectors. U and V are from mb_zmatrix_scratch. */
MAGMA_EXTERN bool mb_zgebrd_two_stages_cuda(mb_call *call, const mb_zgebrd_args *a,
                                            const mb_zgebrd_vectors *v);

/* For MB_TRY_CUDA. Jacobi's method gives the values and vectors of a square A itself, up to this
 * order. */
#define MB_SVD_JACOBI_ORDER 8
MAGMA_EXTERN bool mb_zgesvd_takes_jacobi(const mb_call *call, int64_t n);
MAGMA_EXTERN bool mb_zgesvd_jacobi_cuda(mb_call *call, mb_zmatrix A,
                                        const mb_zgebrd_vectors *vectors);
