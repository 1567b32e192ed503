/* @precisions only z -> dz sc */
#include "kblas/zgemv2.h"

#include "blas/zblas.h"
#include "check.h"
#include "matvec/zmatvec.h"

int kblas_zgemv2_oop_async(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA,
                           int lda, const magmaDoubleComplex *dx, magma_zreal_t beta,
                           const magmaDoubleComplex *dy, magmaDoubleComplex *dz,
                           cudaStream_t stream)
{
    mb_zgemv_args args = mb_zgemv_blas(mb_trans(trans), n, n, MAGMA_Z_MAKE(alpha, 0), dA, lda, dx,
                                       1, MAGMA_Z_MAKE(beta, 0), dy, 1);
    args.z = mb_zvector_of(dz, n, 1);
    struct magma_queue queue;
    magma_int_t status = mb_queue_on_stream(stream, &queue);
    if (!status)
        status = mb_zgemv_oop_checked(&args, &queue);
    /* Where each argument of the general form stands in this one. */
    static const int places[] = {0, 1, 2, 2, 3, 4, 5, 6, 0, 7, 8, 0, 9, 0, 0};
    return mb_is_bad_argument(status) ? -places[-status] : (int)status;
}

int kblas_zgemv2_oop(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA, int lda,
                     const magmaDoubleComplex *dx, magma_zreal_t beta, const magmaDoubleComplex *dy,
                     magmaDoubleComplex *dz)
{
    return kblas_zgemv2_oop_async(trans, n, alpha, dA, lda, dx, beta, dy, dz, NULL);
}

int kblas_zgemv2_async(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA, int lda,
                       const magmaDoubleComplex *dx, magma_zreal_t beta, magmaDoubleComplex *dy,
                       cudaStream_t stream)
{
    const int status = kblas_zgemv2_oop_async(trans, n, alpha, dA, lda, dx, beta, dy, dy, stream);
    return status == -9 ? -8 : status;
}

int kblas_zgemv2(char trans, int n, magma_zreal_t alpha, const magma_zmatrix_t *dA, int lda,
                 const magmaDoubleComplex *dx, magma_zreal_t beta, magmaDoubleComplex *dy)
{
    return kblas_zgemv2_async(trans, n, alpha, dA, lda, dx, beta, dy, NULL);
}

int kblas_zscal_oop_async(int n, magma_zreal_t alpha, const magmaDoubleComplex *dx,
                          magmaDoubleComplex *dy, cudaStream_t stream)
{
    struct magma_queue queue;
    mb_call call =
        mb_call_begin(&queue, MB_CHECK(n >= 0, MB_ANY, MB_ARRAY(NULL, dx, n == 0 || alpha == 0),
                                       MB_ARRAY(NULL, dy, n == 0)));
    mb_note(&call, mb_queue_on_stream(stream, &queue));
    mb_zrescale(&call, MAGMA_Z_MAKE(alpha, 0), mb_zvector_of(dx, n, 1), mb_zvector_of(dy, n, 1));
    return (int)mb_call_end(&call);
}

int kblas_zscal_oop(int n, magma_zreal_t alpha, const magmaDoubleComplex *dx,
                    magmaDoubleComplex *dy)
{
    return kblas_zscal_oop_async(n, alpha, dx, dy, NULL);
}

int kblas_zscal_async(int n, magma_zreal_t alpha, magmaDoubleComplex *dx, cudaStream_t stream)
{
    const int status = kblas_zscal_oop_async(n, alpha, dx, dx, stream);
    return status == -4 ? -3 : status;
}

int kblas_zscal(int n, magma_zreal_t alpha, magmaDoubleComplex *dx)
{
    return kblas_zscal_async(n, alpha, dx, NULL);
}
