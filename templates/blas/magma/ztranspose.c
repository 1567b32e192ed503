/* @precisions normal z -> s d c */
#include "magmablas/ztranspose.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"

static magma_int_t apart(bool conjugate, mb_zmatrix A, mb_zmatrix B, magma_queue_t queue)
{
    const bool empty = A.m == 0 || A.n == 0;
    mb_call call =
        mb_call_begin(queue, MB_CHECK(A.m >= 0, A.n >= 0, MB_MATRIX(queue, A, empty),
                                      empty || (B.data != A.data && MB_ARRAY(queue, B.data, false)),
                                      mb_ld_holds(B.ld, B.m), queue));
    mb_ztranspose(&call, MagmaFull, conjugate, A, B);
    return mb_call_end(&call);
}

static magma_int_t in_place(bool conjugate, mb_zmatrix A, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(A.n >= 0, MB_MATRIX(queue, A, A.n == 0), queue));
    mb_ztranspose(&call, MagmaFull, conjugate, A, A);
    return mb_call_end(&call);
}

magma_int_t magmablas_ztranspose(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                 magma_int_t ldda, magmaDoubleComplex_ptr dAT, magma_int_t lddat,
                                 magma_queue_t queue)
{
    return mb_report(__func__, apart(false, mb_zmatrix_of(dA, m, n, ldda),
                                     mb_zmatrix_of(dAT, n, m, lddat), queue));
}

magma_int_t magmablas_ztranspose_inplace(magma_int_t n, magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                         magma_queue_t queue)
{
    return mb_report(__func__, in_place(false, mb_zmatrix_of(dA, n, n, ldda), queue));
}

magma_int_t magmablas_ztranspose_conj(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dA,
                                      magma_int_t ldda, magmaDoubleComplex_ptr dAT,
                                      magma_int_t lddat, magma_queue_t queue)
{
    return mb_report(__func__, apart(true, mb_zmatrix_of(dA, m, n, ldda),
                                     mb_zmatrix_of(dAT, n, m, lddat), queue));
}

magma_int_t magmablas_ztranspose_conj_inplace(magma_int_t n, magmaDoubleComplex_ptr dA,
                                              magma_int_t ldda, magma_queue_t queue)
{
    return mb_report(__func__, in_place(true, mb_zmatrix_of(dA, n, n, ldda), queue));
}
