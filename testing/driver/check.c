#include "driver/check.h"

#include "driver/report.h"

/* The scalar that the routine will really get. */
static wide rounded(element_type type, wide value)
{
    const double re = (double)creall(value), im = type.is_complex ? (double)cimagl(value) : 0;
    return type.is_double ? WIDE(re, im) : WIDE((float)re, (float)im);
}

bool case_open(const tester *t, test_case *c, shape size)
{
    c->m = (magma_int_t)size.m;
    c->n = (magma_int_t)(t->dimensions == 1 ? size.m : size.n);
    c->k = (magma_int_t)size.k;
    c->alpha = rounded(t->type, c->alpha);
    c->beta = rounded(t->type, c->beta);
    t->prepare(c);
    return case_allocate(c);
}

verdict case_inspect(const tester *t, test_case *c, double tolerance)
{
    case_fetch(c);
    const double error = t->error(c), epsilon = (t->type.is_double ? DBL_EPSILON : FLT_EPSILON) / 2;
    if (!(error <= tolerance * epsilon))
        return (verdict){error, "the error is too large"};
    return (verdict){error, case_violation(c, false) ? "it wrote outside its results" : NULL};
}

verdict case_check(const tester *t, test_case *c, double tolerance)
{
    const size_t scratch_before = c->queue->scratch_peak;
    case_reset(c);
    harness_of(c->queue)->poison(c->queue);
    const magma_int_t status = t->call(c);
    if (status)
        return (verdict){NAN, magma_strerror(status)};
    verdict v = case_inspect(t, c, tolerance);
    const size_t scratch = c->queue->scratch_peak;
    if (!v.fault && scratch > scratch_before && c->scratch_bound > 0 &&
        (double)scratch > c->scratch_bound)
        v.fault = "it took too much device memory";
    case_reset(c);
    if (!v.fault && (t->call(c) || !case_fetch(c)))
        v.fault = "a second call gave other bits";
    return v;
}

void case_report(const tester *t, const test_case *c, const char *group, verdict v)
{
    report(!v.fault,
           "%s, %s: %s (error %.2e). m %lld, n %lld, k %lld, uplo %.1s, trans %.1s, side %.1s, "
           "alpha %Lg%+Lgi, beta %Lg%+Lgi, incx %lld, incy %lld, ld %lld, offset %lld, seed %llu, "
           "%s %s",
           group, t->versions[c->version - 1].name, v.fault ? v.fault : "", v.error,
           (long long)c->m, (long long)c->n, (long long)c->k, lapack_uplo_const(c->uplo),
           lapack_trans_const(c->trans), lapack_side_const(c->side), creall(c->alpha),
           cimagl(c->alpha), creall(c->beta), cimagl(c->beta), (long long)c->incx,
           (long long)c->incy, (long long)c->operands[0].ld, (long long)c->offset,
           (unsigned long long)c->seed, fill_name(c->fill),
           t->has_direct ? storage_name(c) : "data");
}
