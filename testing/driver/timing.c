#include "driver/timing.h"

#include <stdlib.h>

#include "driver/members.h"

enum { SAMPLES = 5, LONGEST_BATCH = 200, TURNS = 25 };
static const double batch_seconds = 2e-3, power_limit_seconds = 5e-3;
/* A call this long gains nothing from a cache, and is sampled only until the budget is spent. */
static const double long_call_seconds = 0.1, long_call_budget = 1;
/* The same for a call that uses up its input: it is timed one call at a time anyway. */
static const double long_refilled_seconds = 5e-3, long_refilled_budget = 0.1;

/* Exactly one of these runs: the routine, a peer, or if both are NULL the limit. */
typedef struct {
    const tester *routine;
    const peer *peer;
    void *copy_to; /* for the copy limit */
    bool refills;
    bool has_run; /* in this process, so its code is loaded */
} contestant;

static size_t limit_bytes(const test_case *c, double share)
{
    const pattern *first = &c->operands[0].pattern;
    return (size_t)fmin(share * c->bytes, (double)first->cells * (double)c->members *
                                              (double)element_bytes(first->type));
}

/* A peer for single matrices loops over a stack. Only its first members are timed. */
static int64_t looped_members(contestant who, const test_case *c)
{
    const bool loops = who.peer && who.peer->kind != BATCHED;
    return loops ? mb_min(c->members, on_gpu(c->queue) ? 4 : 256) : c->members;
}

static void call_peer(contestant who, const test_case *c)
{
    who.peer->call(c);
    for (int64_t k = 1; who.peer->kind != BATCHED && k < looped_members(who, c); k++) {
        const test_case member = member_alone(c, k);
        who.peer->call(&member);
    }
}

static double time_batch(contestant who, const test_case *c, int64_t calls)
{
    const harness *h = harness_of(c->queue);
    const operand *first = &c->operands[0];
    bool failed = false;
    h->start_timer(c->queue);
    for (int64_t i = 0; i < calls; i++)
        if (who.routine)
            failed |= who.routine->call(c) != 0;
        else if (who.peer)
            call_peer(who, c);
        else if (who.copy_to)
            h->copy(first->memory, who.copy_to, limit_bytes(c, 0.5), c->queue);
        else
            h->read(first->memory, limit_bytes(c, 1), c->queue);
    const double seconds = h->stop_timer(c->queue);
    return failed ? NAN : seconds / (double)calls;
}

/* The timer stops for each refill. */
static double time_refilled(contestant who, const test_case *c, int64_t calls)
{
    double seconds = 0;
    for (int64_t i = 0; i < calls; i++) {
        case_reset(c);
        seconds += time_batch(who, c, 1);
    }
    return seconds / (double)calls;
}

static int compare(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *samples, int count)
{
    for (int i = 0; i < count; i++)
        if (isnan(samples[i]))
            return NAN;
    qsort(samples, (size_t)count, sizeof *samples, compare);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

static double time_cold(contestant who, const test_case *c)
{
    double samples[SAMPLES];
    int count = 0;
    const double budget = who.refills ? long_refilled_budget : long_call_budget;
    for (double spent = 0; count < SAMPLES && spent < budget; spent += samples[count++]) {
        if (who.refills)
            case_reset(c);
        harness_of(c->queue)->flush(c->queue);
        samples[count] = time_batch(who, c, 1);
    }
    return median(samples, count);
}

static timing measure(contestant who, const test_case *c)
{
    if (is_emulated())
        return (timing){NAN, NAN};
    double warm[SAMPLES];
    case_reset(c);
    const double first = time_batch(who, c, 1);
    if (isnan(first) || (who.has_run && first > long_call_budget))
        return (timing){first, first};
    const double cold = time_cold(who, c), one_call = fmax(cold, 1e-7);
    if (!(cold <= (who.refills ? long_refilled_seconds : long_call_seconds)))
        return (timing){cold, cold};
    const int64_t calls = mb_max(3, mb_min((int64_t)(batch_seconds / one_call), LONGEST_BATCH));
    harness_of(c->queue)->flush(c->queue);
    for (int i = 0; i < SAMPLES; i++)
        warm[i] = (who.refills ? time_refilled : time_batch)(who, c, calls);
    return (timing){median(warm, SAMPLES), cold};
}

timing time_routine(const tester *t, const test_case *c)
{
    return measure((contestant){.routine = t, .refills = t->refills, .has_run = true}, c);
}

static contestant prepare_peer(const tester *t, const peer *p, const test_case *c)
{
    (void)c;
#ifdef MAGMA_HAVE_CUDA
    if (p->kind != OPENBLAS)
        cublasSetAtomicsMode(c->queue->cublas, p->kind == CUBLAS_ATOMICS
                                                   ? CUBLAS_ATOMICS_ALLOWED
                                                   : CUBLAS_ATOMICS_NOT_ALLOWED);
#endif
    return (contestant){.peer = p, .refills = t->refills};
}

timing time_peer(const tester *t, const peer *p, const test_case *c, bool has_run)
{
    if (t->lacks_peer && t->lacks_peer(p, c))
        return (timing){NAN, NAN};
    /* With an offset, the members' pivots would not follow each other as cuBLAS expects. */
    if (p->kind == BATCHED && (c->offset || (t->batched_columns && c->n > t->batched_columns)))
        return (timing){NAN, NAN};
    contestant who = prepare_peer(t, p, c);
    who.has_run = has_run;
    const timing part = measure(who, c);
    const double parts = (double)c->members / (double)looped_members(who, c);
    return (timing){parts * part.warm, parts * part.cold};
}

void retime_in_turns(const tester *t, const peer *const *peers, int count, const test_case *c,
                     timing *times)
{
    if (!on_gpu(c->queue) || is_emulated() || t->refills || c->is_stack ||
        times[0].cold < power_limit_seconds || times[0].cold > long_call_seconds)
        return;
    double(*samples)[TURNS] = malloc((size_t)count * sizeof *samples);
    REQUIRE(samples);
    for (int turn = 0; turn < TURNS; turn++)
        for (int i = 0; i < count; i++)
            if (i == 0 || peers[i]->kind != OPENBLAS) {
                harness_of(c->queue)->flush(c->queue);
                samples[i][turn] =
                    time_batch(i ? prepare_peer(t, peers[i], c) : (contestant){.routine = t}, c, 1);
            }
    for (int i = 0; i < count; i++)
        if (i == 0 || peers[i]->kind != OPENBLAS)
            times[i].warm = times[i].cold = median(samples[i], TURNS);
    free(samples);
}

timing time_limit(const tester *t, const test_case *c)
{
    if (!t->copy_limit) {
        const timing once = measure((contestant){0}, c);
        const double passes = t->rereads ? fmax(1, c->bytes / (double)limit_bytes(c, 1)) : 1;
        return (timing){passes * once.warm, passes * once.cold};
    }
    void *to = harness_of(c->queue)->allocate(limit_bytes(c, 0.5));
    if (!to)
        return (timing){NAN, NAN};
    const timing time = measure((contestant){.copy_to = to}, c);
    harness_of(c->queue)->release(to, limit_bytes(c, 0.5));
    return time;
}
