/* @precisions normal z -> s d c */
#include "blas/izamax.h"
#include "blas/zblas.h"
#include "cuda/cublas.h"

void mb_zaxpy_cuda(mb_call *call, magmaDoubleComplex alpha, mb_zvector x, mb_zvector y)
{
    MB_CUBLAS(call, cublasZaxpy_64, x.n, &alpha, mb_zvector_lowest(x), x.inc, mb_zvector_lowest(y),
              y.inc);
}

void mb_zscal_cuda(mb_call *call, magmaDoubleComplex alpha, mb_zvector x)
{
    MB_CUBLAS(call, cublasZscal_64, x.n, &alpha, x.data, x.inc);
}

void mb_zdotc_cuda(mb_call *call, bool conjugate, mb_zvector x, mb_zvector y,
                   magmaDoubleComplex *result)
{
    MB_CUBLAS(call, conjugate ? cublasZdotc_64 : cublasZdotu_64, x.n, mb_zvector_lowest(x), x.inc,
              mb_zvector_lowest(y), y.inc, result);
}

void mb_dznrm2_cuda(mb_call *call, mb_zvector x, magma_zreal_t *result)
{
    MB_CUBLAS(call, cublasDznrm2_64, x.n, x.data, x.inc, result);
}

void mb_zcopy_cuda(mb_call *call, mb_zvector x, mb_zvector y)
{
    MB_CUBLAS(call, cublasZcopy_64, x.n, mb_zvector_lowest(x), x.inc, mb_zvector_lowest(y), y.inc);
}

void mb_zswap_cuda(mb_call *call, mb_zvector x, mb_zvector y)
{
    MB_CUBLAS(call, cublasZswap_64, x.n, mb_zvector_lowest(x), x.inc, mb_zvector_lowest(y), y.inc);
}

void mb_izamax_cuda(mb_call *call, mb_zvector x, int64_t *place)
{
    MB_CUBLAS(call, cublasIzamax_64, x.n, x.data, x.inc, place);
}
