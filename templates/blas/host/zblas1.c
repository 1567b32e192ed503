/* @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "host/blas.h"

#define VECTOR(x) mb_zvector_lowest(x), (blasint)(x).inc

static bool takes(mb_call *call, mb_zvector x)
{
    return mb_blas_takes(call, mb_blas_holds_vector(x.n, x.inc));
}

void mb_zaxpy_host(mb_call *call, magmaDoubleComplex alpha, mb_zvector x, mb_zvector y)
{
    if (takes(call, x) && takes(call, y))
        cblas_zaxpy((blasint)x.n, MB_BLAS_SCALAR(alpha), VECTOR(x), VECTOR(y));
}

void mb_zscal_host(mb_call *call, magmaDoubleComplex alpha, mb_zvector x)
{
    /* Whether OpenBLAS keeps a NaN in x when alpha is 0 depends on its version. */
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        for (int64_t i = 0; i < x.n; i++)
            x.data[i * x.inc] = MAGMA_Z_MUL(alpha, x.data[i * x.inc]);
    else if (takes(call, x))
        cblas_zscal((blasint)x.n, MB_BLAS_SCALAR(alpha), VECTOR(x));
}

void mb_zdotc_host(mb_call *call, bool conjugate, mb_zvector x, mb_zvector y,
                   magmaDoubleComplex *result)
{
    if (!takes(call, x) || !takes(call, y))
        return;
#if MAGMA_Z_IS_COMPLEX
    (conjugate ? cblas_zdotc_sub : cblas_zdotu_sub)((blasint)x.n, VECTOR(x), VECTOR(y), result);
#else
    (void)conjugate;
    *result = cblas_zdotc((blasint)x.n, VECTOR(x), VECTOR(y));
#endif
}

void mb_dznrm2_host(mb_call *call, mb_zvector x, magma_zreal_t *result)
{
    if (takes(call, x))
        *result = cblas_dznrm2((blasint)x.n, VECTOR(x));
}
