/* Quotients over the whole range of numbers, against long double.
 * @precisions normal z -> s d c */
#include <complex.h>

#include "common/zdivisor.h"
#include "unit/zvalues.h"

enum { LEAST = DBL_MIN_EXP - DBL_MANT_DIG + 2, SPAN = DBL_MAX_EXP - LEAST + 1 };

static long double complex wide(magmaDoubleComplex a)
{
    return __builtin_complex((long double)MAGMA_Z_REAL(a), (long double)MAGMA_Z_IMAG(a));
}

/* One part is between 1/2 and 1 before the scaling, and the other may be far smaller. */
static magmaDoubleComplex draw_number(uint64_t seed)
{
    const double large = 0.75 + uniform(scramble(4 * seed), false) / 4.1,
                 small = ldexp(uniform(scramble(4 * seed + 1), false), seed % 5 ? 0 : -40);
    const magmaDoubleComplex a =
        MAGMA_Z_IS_COMPLEX && seed % 3 ? V(small, large) : V(-large, small);
    return magma_zscalar_ldexp(a, LEAST + (int)(scramble(4 * seed + 2) % SPAN));
}

static magmaDoubleComplex by_divisor(magmaDoubleComplex a, magmaDoubleComplex d)
{
    return mb_zdivisor_apply(a, mb_zdivisor_exact(d));
}

static magmaDoubleComplex by_macro(magmaDoubleComplex a, magmaDoubleComplex d)
{
    return MAGMA_Z_DIV(a, d);
}

static void test(const char *name,
                 magmaDoubleComplex divide(magmaDoubleComplex, magmaDoubleComplex))
{
    int wrong = 0, not_one = 0, fitting = 0;
    for (uint64_t seed = 1; seed < 40000; seed++) {
        const magmaDoubleComplex a = draw_number(2 * seed), d = draw_number(2 * seed + 1);
        const long double complex right = wide(a) / wide(d);
        not_one += !MAGMA_Z_EQUAL(divide(d, d), MAGMA_Z_ONE);
        if (cabsl(right) > DBL_MAX)
            continue;
        fitting++;
        wrong += !(cabsl(wide(divide(a, d)) - right) <= 3 * DBL_EPSILON * (cabsl(right) + DBL_MIN));
    }
    for (int k = 1; k < 1000; k++)
        not_one += !MAGMA_Z_EQUAL(divide(V(k, k % 7), V(k, k % 7)), MAGMA_Z_ONE);
    report(fitting > 20000 && !wrong && !not_one, "%s: %d of %d are wrong, and %d are not 1", name,
           wrong, fitting, not_one);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test("a divisor", by_divisor);
    test("the macro", by_macro);
    EXPECT(isnan(MAGMA_Z_REAL(by_divisor(MAGMA_Z_ONE, V(INFINITY, 0)))));
    EXPECT(isnan(MAGMA_Z_REAL(by_divisor(MAGMA_Z_ONE, MAGMA_Z_ZERO))));
    EXPECT(MAGMA_Z_EQUAL(mb_zdivisor_apply(MAGMA_Z_ZERO, mb_zdivisor_of_pivot(MAGMA_Z_ZERO)),
                         MAGMA_Z_ZERO));
    return report_finish(queue);
}
