/* The drivers that the layers for LAPACK and ScaLAPACK call: see magma/lapack_core.h. Every array
 * is on the host, and each driver returns an error, or else its info.
 * @precisions normal z -> s d c */
#pragma once

#include "drivers/zheevx.h"
#include "magmablas_z.h"

typedef struct {
    __typeof__(magma_zheevd) *heevd;
    __typeof__(magma_zhegvd) *hegvd;
    __typeof__(mb_zheevx_solve) *heevx;
    __typeof__(magma_zgesvd) *gesvd;
    __typeof__(magma_zgesdd) *gesdd;
    __typeof__(magma_zgels) *gels;
    __typeof__(magma_zgeev) *geev;
    __typeof__(magma_zgetrf) *getrf;
    __typeof__(magma_zgesv) *gesv;
    __typeof__(magma_zpotrf) *potrf;
    __typeof__(magma_zpotri) *potri;
    __typeof__(magma_zposv) *posv;
    __typeof__(magma_zhetrf) *hetrf;
    __typeof__(magma_zgeqrf) *geqrf;
    __typeof__(magma_zgeqp3) *geqp3;
    __typeof__(magma_zunmqr) *unmqr;

    /* These have no public form, and never move to the host. No array may be empty. Those that have
     * a workspace in LAPACK leave the checks of their arguments to its query. */
    magma_int_t (*gelsd)(mb_zmatrix A, mb_zmatrix B, magma_zreal_t *s, magma_zreal_t rcond,
                         magma_int_t *rank);
    magma_int_t (*getrs)(magma_trans_t trans, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B);
    magma_int_t (*getri)(mb_zmatrix A, magma_int_t *ipiv);
    magma_int_t (*potrs)(magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B);
    magma_int_t (*hesv)(magma_uplo_t uplo, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B);
    magma_int_t (*ungqr)(mb_zmatrix A, magmaDoubleComplex *tau, int64_t k);
} mb_zlapack_table;

MAGMA_EXTERN const mb_zlapack_table mb_zlapack_drivers;
