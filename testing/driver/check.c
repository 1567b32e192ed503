#include "driver/check.h"

#include "driver/choices.h"
#include "driver/members.h"
#include "driver/names.h"

const char no_room[] = "the device has too little memory";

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
    members_prepare(t, c, size.count);
    return case_allocate(c);
}

bool case_open_or_skip(const tester *t, test_case *c, shape size, const char *group)
{
    const bool opened = case_open(t, c, size);
    if (!opened)
        report_skip(group, no_room);
    return opened;
}

verdict status_verdict(const test_case *c, magma_int_t status)
{
    if (!status)
        return (verdict){0};
    if (status == MAGMA_ERR_DEVICE_ALLOC || status == MAGMA_ERR_HOST_ALLOC) {
        /* Besides scratch memory, a call may need a cuBLAS handle, and its kernels loaded. */
        const size_t bytes = (size_t)c->scratch_bound + ((size_t)1 << 29);
        void *room = harness_of(c->queue)->allocate(bytes);
        if (!room)
            return (verdict){NAN, no_room};
        harness_of(c->queue)->release(room, bytes);
    }
    return (verdict){NAN, magma_strerror(status)};
}

verdict case_inspect(const tester *t, test_case *c, double tolerance)
{
    case_fetch(c);
    verdict v = {.error = t->error(c)};
    for (int64_t k = 1; k < distinct_members(c) && !isnan(v.error); k++) {
        const double error = t->error(distinct_member(c, k));
        v.error = error <= v.error ? v.error : error;
    }
    if (!(v.error <= tolerance * matrix_allowance(t, c) * unit_roundoff(t->type)))
        v.fault = "the error is too large";
    else if (case_violation(c, false))
        v.fault = "it wrote outside its results";
    else if (!members_agree(c))
        v.fault = "equal matrices of the stack got other bits";
    return v;
}

verdict case_check_once(const tester *t, test_case *c, double tolerance)
{
    case_reset(c);
    harness_of(c->queue)->poison(c->queue);
    memset(&c->queue->last_call, 0, sizeof c->queue->last_call);
    verdict v = status_verdict(c, t->call(c));
    const double scratch = (double)c->queue->last_call.scratch_bytes;
    if (!v.fault && c->queue->last_call.has_exceeded_plan)
        v.fault = "it took more scratch memory than its plan";
    if (!v.fault && c->scratch_bound > 0 &&
        scratch > c->scratch_bound + (on_gpu(c->queue) ? 0 : c->host_scratch))
        v.fault = "it took too much scratch memory";
    if (!v.fault)
        v = case_inspect(t, c, tolerance);
    return v;
}

verdict case_repeat(const tester *t, test_case *c, verdict v, const char *fault)
{
    if (v.fault)
        return v;
    case_reset(c);
    const magma_int_t status = t->call(c);
    if (status)
        return status_verdict(c, status);
    v.fault = case_fetch(c) ? NULL : fault;
    return v;
}

verdict case_check(const tester *t, test_case *c, double tolerance)
{
    return case_repeat(t, c, case_check_once(t, c, tolerance), "a second call gave other bits");
}

void case_report(const tester *t, const test_case *c, const char *group, verdict v)
{
    if (v.fault == no_room)
        report_skip(group, v.fault);
    else
        report(!v.fault,
               "%s, %s: %s (error %.2e). m %lld, n %lld, k %lld, alpha %Lg%+Lgi, beta %Lg%+Lgi, "
               "incx %lld, incy %lld, ld %lld, offset %lld, count %lld, seed %llu",
               group, describe(t, c).text, v.fault ? v.fault : "", v.error, (long long)c->m,
               (long long)c->n, (long long)c->k, creall(c->alpha), cimagl(c->alpha),
               creall(c->beta), cimagl(c->beta), (long long)c->incx, (long long)c->incy,
               (long long)c->operands[0].ld, (long long)c->offset, (long long)c->members,
               (unsigned long long)c->seed);
}
