/* The roots of both secular equations on the host, against bisection in long double.
 * @precisions only z -> s d
 * @family spectral */
#include "driver/pattern.h"
#include "driver/report.h"
#include "spectral/dsecular.h"

enum { MOST_POLES = 12, EQUATIONS = 200 };

static long double distance(mb_dsecular_kind kind, long double pole, long double x)
{
    return (pole - x) * (kind == MB_SECULAR_SQUARES ? pole + x : 1);
}

/* The function, where x has this distance from the origin, and the sum of its terms' sizes. */
static long double evaluate(mb_dsecular_equation q, double origin, long double offset,
                            long double *size)
{
    long double sum = *size = 1.0L / q.rho;
    for (int i = q.begin; i < q.end; i++) {
        const long double term = q.weight[i] / (distance(q.kind, q.pole[i], origin) - offset);
        sum += term;
        *size += fabsl(term);
    }
    return sum;
}

/* The offset of the root after pole j. */
static long double bisect(mb_dsecular_equation q, int j, double origin)
{
    int next = j + 1;
    while (next < q.end && q.weight[next] == 0)
        next++;
    long double low = distance(q.kind, q.pole[j], origin), size = 0,
                high = next < q.end ? distance(q.kind, q.pole[next], origin) : 3 * q.rho;
    for (int step = 0; step < 256; step++) {
        const long double middle = (low + high) / 2;
        *(evaluate(q, origin, middle, &size) < 0 ? &low : &high) = middle;
    }
    return low;
}

/* The residual shows that the weights need to change only by roundings, which is what makes vectors
 * accurate. The value shows that it is the right root. */
static bool has_right_root(mb_dsecular_equation q, int j)
{
    const mb_dsecular_root root = mb_dsecular_solve(q, j, (mb_group){.lane = 0, .size = 1});
    const long double origin = root.origin, offset = bisect(q, j, root.origin),
                      value = q.kind == MB_SECULAR_SQUARES ? sqrtl(origin * origin + offset)
                                                           : origin + offset;
    long double size = 0;
    const long double residual = evaluate(q, root.origin, root.offset, &size);
    return fabsl(residual) <= 8 * DBL_EPSILON * size &&
           fabsl(mb_dsecular_value(q.kind, root) - value) <= 16 * DBL_EPSILON * value;
}

/* Between 2 to the power of -bits, and 1. In float, deflation leaves a smaller range. */
static magma_zreal_t draw(uint64_t *seed, int bits)
{
    return (magma_zreal_t)exp2(-bits * fabs(uniform(scramble(++*seed), false)) * DBL_MANT_DIG / 53);
}

/* The poles start at 0, and can be so close that their squares would lose the difference. */
static void test(const char *name, mb_dsecular_kind kind)
{
    uint64_t seed = 0;
    int roots = 0, wrong = 0;
    for (int k = 0; k < EQUATIONS; k++) {
        const int n = 1 + k % MOST_POLES, bits = k % 5 * 10;
        magma_zreal_t pole[MOST_POLES], weight[MOST_POLES], place = 0;
        for (int i = 0; i < n; i++) {
            const bool has_weight = (i + k) % 7 < 6;
            pole[i] = has_weight ? place : MB_SECULAR_FAR;
            weight[i] = has_weight ? 2 * draw(&seed, k % 3 * 30) / n : 0;
            place += draw(&seed, bits) / n;
        }
        const mb_dsecular_equation q = {kind, pole, weight, 0, n, draw(&seed, 10)};
        for (int j = 0; j < n; j++) {
            roots += weight[j] > 0;
            wrong += weight[j] > 0 && !has_right_root(q, j);
        }
    }
    report(roots > EQUATIONS && !wrong, "%s: %d of %d roots are wrong", name, wrong, roots);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test("linear", MB_SECULAR_LINEAR);
    test("squares", MB_SECULAR_SQUARES);
    return report_finish(queue);
}
