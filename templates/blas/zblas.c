/* Each of these passes over what has nothing to do, and leaves the rest to a leaf.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"

void mb_zmatmul(mb_call *call, magma_trans_t transa, magma_trans_t transb, magmaDoubleComplex alpha,
                mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta, mb_zmatrix C)
{
    if (C.m > 0 && C.n > 0)
        MB_RUN(call, mb_zmatmul_cuda, mb_zmatmul_host, transa, transb, alpha, A, B, beta, C);
}

void mb_zlacpy(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_zlacpy_cuda, mb_zlacpy_host, uplo, A, B);
}

void mb_zlaset(mb_call *call, magma_uplo_t uplo, magmaDoubleComplex offdiag,
               magmaDoubleComplex diag, mb_zmatrix A)
{
    if (A.m > 0 && A.n > 0)
        MB_RUN(call, mb_zlaset_cuda, mb_zlaset_host, uplo, offdiag, diag, A);
}

void mb_zrescale(mb_call *call, magmaDoubleComplex beta, mb_zvector y, mb_zvector z)
{
    if (z.n > 0 && !(z.data == y.data && z.inc == y.inc && MAGMA_Z_EQUAL(beta, MAGMA_Z_ONE)))
        MB_RUN(call, mb_zrescale_cuda, mb_zrescale_host, beta, y, z);
}

void mb_ztrscale(mb_call *call, magma_uplo_t uplo, bool hermitian, magmaDoubleComplex beta,
                 mb_zmatrix C)
{
    if (C.m > 0 && C.n > 0)
        MB_RUN(call, mb_ztrscale_cuda, mb_ztrscale_host, uplo, hermitian, beta, C);
}
