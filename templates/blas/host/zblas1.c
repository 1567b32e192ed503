/* @precisions normal z -> s d c */
#include "blas/izamax.h"
#include "blas/zblas.h"
#include "host/blas.h"

#define VECTOR(x) mb_zvector_lowest(x), (blasint)(x).inc

static bool takes(mb_call *call, mb_zvector x)
{
    return mb_blas_takes(call, mb_blas_holds_vector(x.n, x.inc));
}

/* The part of x from element `first` on that OpenBLAS reaches, beside the same part of `other`. */
static mb_zvector reachable(mb_zvector x, mb_zvector other, int64_t first)
{
    const int64_t reach = mb_min(mb_blas_reach(x.inc), mb_blas_reach(other.inc));
    x = mb_zvector_part(x, first, mb_min(reach, x.n - first));
    x.inc = x.n == 1 ? 1 : x.inc;
    return x;
}

void mb_zaxpy_host(mb_call *call, magmaDoubleComplex alpha, mb_zvector x, mb_zvector y)
{
    if (!takes(call, x) || !takes(call, y))
        return;
    for (int64_t done = 0; done < x.n;) {
        const mb_zvector u = reachable(x, y, done), v = reachable(y, x, done);
        cblas_zaxpy((blasint)u.n, MB_BLAS_SCALAR(alpha), VECTOR(u), VECTOR(v));
        done += u.n;
    }
}

void mb_zscal_host(mb_call *call, magmaDoubleComplex alpha, mb_zvector x)
{
    /* Whether OpenBLAS keeps a NaN in x when alpha is 0 depends on its version. */
    if (MAGMA_Z_EQUAL(alpha, MAGMA_Z_ZERO))
        for (int64_t i = 0; i < x.n; i++)
            x.data[i * x.inc] = MAGMA_Z_MUL(alpha, x.data[i * x.inc]);
    else if (takes(call, x))
        for (int64_t done = 0; done < x.n;) {
            const mb_zvector u = reachable(x, x, done);
            cblas_zscal((blasint)u.n, MB_BLAS_SCALAR(alpha), VECTOR(u));
            done += u.n;
        }
}

void mb_zdotc_host(mb_call *call, bool conjugate, mb_zvector x, mb_zvector y,
                   magmaDoubleComplex *result)
{
    if (!takes(call, x) || !takes(call, y))
        return;
    /* With a stride, OpenBLAS 0.3.21's zdot reads one more element, so the last is a part alone. */
    const int64_t count = x.n, most = count - (MAGMA_Z_IS_COMPLEX && (x.inc != 1 || y.inc != 1));
    for (int64_t done = 0; done < count;) {
        x.n = y.n = done < most ? most : count;
        const mb_zvector u = reachable(x, y, done), v = reachable(y, x, done);
        magmaDoubleComplex part;
#if MAGMA_Z_IS_COMPLEX
        (conjugate ? cblas_zdotc_sub : cblas_zdotu_sub)((blasint)u.n, VECTOR(u), VECTOR(v), &part);
#else
        (void)conjugate;
        part = cblas_zdotc((blasint)u.n, VECTOR(u), VECTOR(v));
#endif
        *result = done ? MAGMA_Z_ADD(*result, part) : part;
        done += u.n;
    }
}

void mb_dznrm2_host(mb_call *call, mb_zvector x, magma_zreal_t *result)
{
    if (!takes(call, x))
        return;
    for (int64_t done = 0; done < x.n;) {
        const mb_zvector u = reachable(x, x, done);
        const magma_zreal_t part = cblas_dznrm2((blasint)u.n, VECTOR(u));
        *result = done ? (magma_zreal_t)hypot((double)*result, (double)part) : part;
        done += u.n;
    }
}

static void move(mb_call *call, bool both_ways, mb_zvector x, mb_zvector y)
{
    for (int64_t done = 0; done < x.n && takes(call, x) && takes(call, y);) {
        const mb_zvector u = reachable(x, y, done), v = reachable(y, x, done);
        if (both_ways)
            cblas_zswap((blasint)u.n, VECTOR(u), VECTOR(v));
        else
            cblas_zcopy((blasint)u.n, VECTOR(u), VECTOR(v));
        done += u.n;
    }
}

void mb_zcopy_host(mb_call *call, mb_zvector x, mb_zvector y)
{
    move(call, false, x, y);
}

void mb_zswap_host(mb_call *call, mb_zvector x, mb_zvector y)
{
    move(call, true, x, y);
}

void mb_izamax_host(mb_call *call, mb_zvector x, int64_t *place)
{
    (void)call;
    magma_zreal_t largest = -1;
    *place = 1;
    for (int64_t i = 0; i < x.n; i++) {
        const magma_zreal_t size = MAGMA_Z_ABS1(x.data[i * x.inc]);
        if (size > largest) {
            largest = size;
            *place = i + 1;
        }
    }
}
