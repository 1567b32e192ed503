/* One root x of the secular equation 1 / rho + sum of weight[i] / distance(pole[i], x) = 0.
 * The distance is pole - x for eigenvalues, and (pole - x)(pole + x) for singular values.
 *
 * The root lies between two poles, and is found as its distance t from the nearer one, the origin,
 * so that its distance from every pole is known to full precision. Seen from there, the function g
 * rises from minus infinity at t = 0. Each step fits c - s / t + S / (gap - t) to g and its slope,
 * and moves to the zero of that. A bracket catches bad steps, and after a while every second step
 * halves it, so the iteration ends on any data.
 * @precisions only z -> s d */
#pragma once

#include "group.h"
#include "magma_types.h"

/* Where a pole without a weight must be, so that x never meets it. Its terms then vanish. */
#define MB_SECULAR_FAR 0x1p50F

/* Give it as a constant, so that the loops do not test it. For squares, no pole is negative. */
typedef enum { MB_SECULAR_LINEAR, MB_SECULAR_SQUARES } mb_dsecular_kind;

MB_GROUP_CODE magma_zreal_t mb_dsecular_distance(mb_dsecular_kind kind, magma_zreal_t pole,
                                                 magma_zreal_t x)
{
    return kind == MB_SECULAR_SQUARES ? (pole - x) * (pole + x) : pole - x;
}

typedef struct {
    mb_dsecular_kind kind;
    const magma_zreal_t *pole, *weight; /* from `begin` up to `end`; those with a weight ascend */
    int begin, end;
    magma_zreal_t rho;
} mb_dsecular_equation;

/* The terms of the poles behind t, which are negative, and of those ahead, with their slopes
 * times t. The slopes themselves could overflow. */
typedef struct {
    magma_zreal_t behind, ahead, behind_slope, ahead_slope;
} mb_dsecular_sums;

MB_GROUP_CODE mb_dsecular_sums mb_dsecular_evaluate(mb_dsecular_equation q, magma_zreal_t origin,
                                                    magma_zreal_t direction, magma_zreal_t t,
                                                    mb_group group)
{
    magma_zreal_t behind = 0, ahead = 0, behind_slope = 0, ahead_slope = 0;
    MB_SHARED_LOOP(i, q.begin, q.end, group, reduction(+ : behind, ahead, behind_slope, ahead_slope))
    {
        const magma_zreal_t inverse =
                                1 /
                                (direction * mb_dsecular_distance(q.kind, q.pole[i], origin) - t),
                            term = q.weight[i] * inverse, nearness = t * inverse;
        const magma_zreal_t back = inverse < 0 ? term : 0, front = term - back;
        behind += back;
        ahead += front;
        behind_slope += back * nearness;
        ahead_slope += front * nearness;
    }
    MB_GROUP_COMBINE(group, behind, +);
    MB_GROUP_COMBINE(group, ahead, +);
    MB_GROUP_COMBINE(group, behind_slope, +);
    MB_GROUP_COMBINE(group, ahead_slope, +);
    const mb_dsecular_sums sums = {behind, ahead, behind_slope, ahead_slope};
    return sums;
}

/* The zero of the model that has g's value and slope at t, and there s / t = pull. The slope comes
 * times t, so that all terms are of g's size. */
MB_GROUP_CODE magma_zreal_t mb_dsecular_step(magma_zreal_t g, magma_zreal_t slope,
                                             magma_zreal_t pull, magma_zreal_t t, magma_zreal_t gap)
{
    const magma_zreal_t part = t / gap, rest = 1 - part,
                        other_slope = slope > pull ? slope - pull : 0;
    const magma_zreal_t s = pull * part, S = other_slope * rest * rest,
                        a = g + pull - other_slope * rest;
    const magma_zreal_t root = sqrt((a - s) * (a - s) + 4 * pull * S);
    return t * (a + s > 0 ? 2 * pull / (a + s + root) : (a + s - root) / (2 * (a * part - S)));
}

/* A pole's distance from the root is its distance from the origin, less the offset. */
typedef struct {
    magma_zreal_t origin, offset;
} mb_dsecular_root;

MB_GROUP_CODE magma_zreal_t mb_dsecular_value(mb_dsecular_kind kind, mb_dsecular_root root)
{
    return kind == MB_SECULAR_SQUARES ? sqrt(root.origin * root.origin + root.offset)
                                      : root.origin + root.offset;
}

/* The root after pole j. The weights add up to at most 2, give or take roundings. A group without a
 * root to find gets an equation without terms. */
MB_GROUP_CODE mb_dsecular_root mb_dsecular_solve(mb_dsecular_equation q, int j, mb_group group)
{
    enum { TRUSTED_STEPS = 12, MOST_STEPS = TRUSTED_STEPS + 2 * 64 };
    /* No pole is nearer than t, so a step leaves a relative error of about the square of its own.
     */
    const magma_zreal_t tolerance = 2 * DBL_EPSILON,
                        last_step = DBL_MANT_DIG > 24 ? 0x1p-28F : 0x1p-14F;
    bool active = q.begin < q.end;
    int next = j + 1;
    while (next < q.end && q.weight[next] == 0)
        next++;
    /* The last root is in the first half of a gap that is made up. */
    const magma_zreal_t gap =
        next < q.end ? mb_dsecular_distance(q.kind, q.pole[next], q.pole[j]) : 4.1F * q.rho;
    magma_zreal_t t = gap / 2, direction = 1, constant = 1 / q.rho;
    mb_dsecular_sums f = mb_dsecular_evaluate(q, q.pole[j], 1, t, group);
    if (next < q.end && constant + f.behind + f.ahead < 0) {
        const mb_dsecular_sums mirrored = {-f.ahead, -f.behind, f.ahead_slope, f.behind_slope};
        f = mirrored;
        j = next;
        direction = -1;
        constant = -constant;
    }
    /* At the root, the origin's term is no larger than all the positive ones. */
    const magma_zreal_t origin = q.pole[j], weight = q.weight[j];
    magma_zreal_t low = weight / 2 / ((constant > 0 ? constant : 0) + f.ahead), high = t,
                  last_g = 0;
    /* s is either the origin's own weight, or takes the slope of all the poles behind. */
    bool lumps = false;
    for (int step = 0;; step++) {
        const magma_zreal_t g = constant + f.behind + f.ahead;
        active = active && step < MOST_STEPS &&
                 fabs(g) > tolerance * (fabs(constant) - f.behind + f.ahead);
        if (active) {
            low = g < 0 ? t : low;
            high = g < 0 ? high : t;
            lumps ^= g * last_g > 0 && 10 * fabs(g) > fabs(last_g);
            last_g = g;
            const magma_zreal_t x = mb_dsecular_step(g, f.behind_slope + f.ahead_slope,
                                                     lumps ? f.behind_slope : weight / t, t, gap);
            active = !(fabs(x - t) <= last_step * t) && high - low > tolerance * high;
            if (x > low && x < high && (!active || step < TRUSTED_STEPS || step % 2))
                t = x;
            else if (active)
                t = sqrt(low) * sqrt(high);
            else
                t = x >= high ? high : low;
        }
        if (!mb_any_group(active))
            break;
        q.end = active ? q.end : q.begin;
        f = mb_dsecular_evaluate(q, origin, direction, t, group);
    }
    const mb_dsecular_root root = {origin, direction * t};
    return root;
}
