/* LAPACK's larfg overflows in alpha - beta near the top of the range. Where the squares leave a
 * safe range, this one works on the input times a power of two that brings its largest part near 1.
 * @precisions normal z -> s d c */
#include "host/blas.h"
#include "qr/zqr.h"

enum { RUN = 128, LANES = 8 };

/* Unlike fmax, this keeps a NaN. */
static double larger(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}

static double largest_part(magmaDoubleComplex a)
{
    return larger(fabs((double)MAGMA_Z_REAL(a)), fabs((double)MAGMA_Z_IMAG(a)));
}

MB_ALWAYS_INLINE magmaDoubleComplex times(double scale, magmaDoubleComplex a)
{
    return MAGMA_Z_MAKE(scale * MAGMA_Z_REAL(a), scale * MAGMA_Z_IMAG(a));
}

MB_ALWAYS_INLINE double square(double scale, magmaDoubleComplex a)
{
    const double re = scale * MAGMA_Z_REAL(a), im = scale * MAGMA_Z_IMAG(a);
    return re * re + im * im;
}

/* The total is kept in long double, so that rounding hardly grows with the length. */
MB_VECTORIZED static long double sum_of_squares(double scale, mb_zvector x)
{
    long double total = 0;
    for (int64_t first = 0; first < x.n; first += RUN) {
        const int64_t end = mb_min(first + RUN, x.n);
        const int64_t rest = x.inc == 1 && end - first >= 2 * LANES ? end - end % LANES : first;
        for (int64_t i = rest; i < end; i++)
            total += square(scale, x.data[i * x.inc]);
        if (rest == first)
            continue;
        double sums[LANES] = {0};
        for (int64_t i = first; i < rest; i += LANES)
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += square(scale, x.data[i + lane]);
        for (int lane = 0; lane < LANES; lane++)
            total += sums[lane];
    }
    return total;
}

MB_VECTORIZED static void rescale(double scale, magmaDoubleComplex factor, mb_zvector x)
{
    if (x.inc == 1) {
#pragma omp simd
        for (int64_t i = 0; i < x.n; i++)
            x.data[i] = MAGMA_Z_MUL(times(scale, x.data[i]), factor);
    } else {
        for (int64_t i = 0; i < x.n; i++)
            x.data[i * x.inc] = MAGMA_Z_MUL(times(scale, x.data[i * x.inc]), factor);
    }
}

void mb_zlarfg_host(mb_call *call, mb_zelement *alpha, mb_zvector x, mb_zelement *tau)
{
    (void)call;
    const double safe = sizeof(magma_zreal_t) == sizeof(double) ? 0x1p800 : 0x1p80;
    double scale = 1;
    long double squares = sum_of_squares(1, x);
    if (!(squares > 1 / safe && squares + square(1, *alpha) < safe)) {
        double largest = 0;
        for (int64_t i = 0; i < x.n; i++)
            largest = larger(largest, largest_part(x.data[i * x.inc]));
        if (largest == 0 && MAGMA_Z_IMAG(*alpha) == 0) {
            *tau = MAGMA_Z_ZERO;
            return;
        }
        /* The limits keep the scale itself a normal number, also for Inf and NaN. */
        const int exponent = ilogb(larger(largest, largest_part(*alpha)));
        scale = ldexp(1, -(int)mb_max(-1000, mb_min(exponent, 1000)));
        squares = sum_of_squares(scale, x);
    }
    squares += square(scale, *alpha);

    const double re = scale * MAGMA_Z_REAL(*alpha);
    const double beta = -copysign((double)sqrtl(squares), re);
    const magmaDoubleComplex pivot = MAGMA_Z_MAKE(re - beta, scale * MAGMA_Z_IMAG(*alpha));
    const double inverse = MAGMA_Z_IS_COMPLEX ? 1 / square(1, pivot) : 1;
    rescale(scale,
            MAGMA_Z_IS_COMPLEX ? times(inverse, MAGMA_Z_CONJ(pivot))
                               : MAGMA_Z_MAKE(1 / MAGMA_Z_REAL(pivot), 0),
            x);
    *tau = MAGMA_Z_MAKE((beta - re) / beta, -MAGMA_Z_IMAG(pivot) / beta);
    *alpha = MAGMA_Z_MAKE(beta / scale, 0);
}
