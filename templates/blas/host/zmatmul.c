/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

void mb_zmatmul_host(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                     magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                     mb_zmatrix C)
{
    const int64_t k = mb_transposes(transa) ? A.m : A.n;
    if (mb_blas_takes(call, mb_blas_holds(mb_max(C.n, k)) &&
                                mb_blas_holds(mb_max(mb_max(A.ld, B.ld), C.ld))))
        cblas_zgemm(CblasColMajor, mb_blas_trans(transa), mb_blas_trans(transb), (blasint)C.m,
                    (blasint)C.n, (blasint)k, MB_BLAS_SCALAR(alpha), A.data, (blasint)A.ld, B.data,
                    (blasint)B.ld, MB_BLAS_SCALAR(beta), C.data, (blasint)C.ld);
}
