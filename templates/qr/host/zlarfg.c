/* LAPACK's larfg overflows in alpha - beta near the top of the range. This one works on the input
 * times a power of two that brings its largest part near 1.
 * @precisions normal z -> s d c */
#include "qr/zqr.h"

/* Unlike fmax, this keeps a NaN. */
static double larger(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}

static double largest_part(magmaDoubleComplex a)
{
    return larger(fabs((double)MAGMA_Z_REAL(a)), fabs((double)MAGMA_Z_IMAG(a)));
}

static magmaDoubleComplex times(double scale, magmaDoubleComplex a)
{
    return MAGMA_Z_MAKE(scale * MAGMA_Z_REAL(a), scale * MAGMA_Z_IMAG(a));
}

static double square(double scale, magmaDoubleComplex a)
{
    const double re = scale * MAGMA_Z_REAL(a), im = scale * MAGMA_Z_IMAG(a);
    return re * re + im * im;
}

void mb_zlarfg_host(mb_call *call, mb_zelement *alpha, mb_zvector x, mb_zelement *tau)
{
    (void)call;
    double largest = 0;
    for (int64_t i = 0; i < x.n; i++)
        largest = larger(largest, largest_part(x.data[i * x.inc]));
    if (largest == 0 && MAGMA_Z_IMAG(*alpha) == 0) {
        *tau = MAGMA_Z_ZERO;
        return;
    }
    /* The limits keep the scale itself a normal number, also for Inf and NaN. */
    const int exponent = ilogb(larger(largest, largest_part(*alpha)));
    const double scale = ldexp(1, -(int)mb_max(-1000, mb_min(exponent, 1000)));
    long double squares = square(scale, *alpha);
    for (int64_t i = 0; i < x.n; i++)
        squares += square(scale, x.data[i * x.inc]);

    const double re = scale * MAGMA_Z_REAL(*alpha);
    const double beta = -copysign((double)sqrtl(squares), re);
    const magmaDoubleComplex pivot = MAGMA_Z_MAKE(re - beta, scale * MAGMA_Z_IMAG(*alpha));
    const magmaDoubleComplex inverse = MAGMA_Z_DIV(MAGMA_Z_ONE, pivot);
    for (int64_t i = 0; i < x.n; i++)
        x.data[i * x.inc] = MAGMA_Z_MUL(times(scale, x.data[i * x.inc]), inverse);
    *tau = MAGMA_Z_MAKE((beta - re) / beta, -MAGMA_Z_IMAG(pivot) / beta);
    *alpha = MAGMA_Z_MAKE(beta / scale, 0);
}
