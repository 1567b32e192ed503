#include <complex>

#include "kblas.h"
#include "magma.h"
#include "magma_operators.h"

template <class T>
static bool works(T a, T b) // 3 - 4i and 2 + i
{
    T c = a;
    c += b;
    c *= 2;
    c -= b;
    c *= b;
    c /= b;
    return c == 2 * a + b && -a + a == 0 && a != b && real(a * b) == 10 && imag(a * b) == -5 &&
           a * conj(a) == 25 && fabs(a) == 5 && abs1(a) == 7 && 5 / b == conj(b) &&
           1 - a == -(a - 1);
}

int main()
{
    const bool complex_works = works(MAGMA_Z_MAKE(3, -4), MAGMA_Z_MAKE(2, 1)) &&
                               works(MAGMA_C_MAKE(3, -4), MAGMA_C_MAKE(2, 1));
    const bool real_works =
        real(2.0) == 2 && imag(2.0F) == 0 && conj(2.0) == 2 && abs1(-2.0) == 2 && abs1(-2.0F) == 2;
    return !(complex_works && real_works && magma_uplo_const('L') == MagmaLower);
}
