#include "driver/table.h"

#include <stdio.h>

#include "driver/check.h"
#include "driver/choices.h"
#include "driver/loaded.h"
#include "driver/modes.h"
#include "driver/names.h"
#include "driver/timing.h"

enum { MOST_COLUMNS = 8 };

/* Column 0 is the routine, the last is the limit, and the peers are between them. */
typedef struct {
    const tester *t;
    const options *o;
    FILE *csv;
    int columns;
    const char *names[MOST_COLUMNS];
    const peer *peers[MOST_COLUMNS];
    timing times[MOST_COLUMNS];
    bool peers_have_run;
    /* The routine's speed over that of its fastest peer on the same device. */
    int compared;
    double log_speedups, worst_speedup;
} table;

static void choose_columns(table *tab)
{
    const bool gpu = on_gpu(tab->o->settings.queue),
               stacks = takes_stacks(tab->t, tab->o->settings.version);
    tab->names[tab->columns++] = "magmablas";
    for (const peer *p = tab->t->peers; p->name; p++)
        if ((p->kind == OPENBLAS ? tab->o->lapack : gpu && (p->kind != BATCHED || stacks)) &&
            !(tab->t->lacks_peer && tab->t->lacks_peer(p, &tab->o->settings))) {
            tab->peers[tab->columns] = p;
            tab->names[tab->columns++] = p->name;
        }
    tab->names[tab->columns++] = tab->t->copy_limit ? "copy limit" : "read limit";
}

static void print_header(const table *tab)
{
    const tester *t = tab->t;
    print_loaded_versions();
    printf("%% %s", describe(t, &tab->o->settings).text);
    printf("; each column is Gflop/s (ms)\n%%%s",
           (const char *[]){"      n", "      m        n",
                            "      m        n        k"}[t->dimensions - 1]);
    if (takes_stacks(t, tab->o->settings.version))
        printf("    count");
    for (int i = 0; i < tab->columns; i++)
        printf(" %19s", tab->names[i]);
    printf(" %19s    GB/s  of limit     error\n", "magmablas cold");
    if (!tab->csv)
        return;
    fprintf(tab->csv, "routine,backend,");
    for (const mode *m = modes; m < modes + MODE_COUNT; m++)
        fprintf(tab->csv, "%s,", m->name);
    fprintf(tab->csv,
            "m,n,k,count,ld,tuning,contestant,ms,cold_ms,gflops,gbytes_per_s,error,status\n");
}

static void print_time(const test_case *c, double seconds)
{
    printf(" %8.1f (%8.4f)", 1e-9 * c->flops / seconds, 1e3 * seconds);
}

static void print_row(const table *tab, const test_case *c, const char *tuning, verdict v)
{
    const timing ours = tab->times[0];
    const char *status = v.fault ? "failed" : tab->o->check ? "ok" : "unchecked";
    if (*tuning)
        printf("%% %s\n", tuning);
    if (v.fault)
        printf("%% %s\n", v.fault);
    printf("%8lld", (long long)c->m);
    if (tab->t->dimensions > 1)
        printf(" %8lld", (long long)c->n);
    if (tab->t->dimensions > 2)
        printf(" %8lld", (long long)c->k);
    if (c->is_stack)
        printf(" %8lld", (long long)c->members);
    for (int i = 0; i < tab->columns; i++)
        print_time(c, tab->times[i].warm);
    print_time(c, ours.cold);
    printf(" %7.1f %8.1f%%", 1e-9 * c->bytes / ours.warm,
           100 * tab->times[tab->columns - 1].warm / ours.warm);
    if (tab->o->check)
        printf(" %9.2e   %s\n", v.error, status);
    else
        printf(" %9s   %s\n", "unchecked", status);

    for (int i = 0; tab->csv && i < tab->columns; i++) {
        const timing time = tab->times[i];
        fprintf(tab->csv, "%s,%s,", tab->t->versions[c->version - 1].name, magma_backend_name());
        for (const mode *m = modes; m < modes + MODE_COUNT; m++)
            fprintf(tab->csv, "%.1s,", mode_word(m, c));
        fprintf(tab->csv, "%lld,%lld,%lld,%lld,%lld,%s,%s,%.6f,%.6f,%.1f,%.1f,", (long long)c->m,
                (long long)c->n, (long long)c->k, (long long)c->members,
                (long long)c->operands[0].ld, tuning, tab->names[i], 1e3 * time.warm,
                1e3 * time.cold, 1e-9 * c->flops / time.warm, 1e-9 * c->bytes / time.warm);
        if (i == 0 && tab->o->check)
            fprintf(tab->csv, "%.2e", v.error);
        fprintf(tab->csv, ",%s\n", i == 0 ? status : "");
    }
    /* A crash at a later size must not lose this one. */
    if (tab->csv)
        fflush(tab->csv);
}

/* OpenBLAS gets the same case in host memory. */
static timing time_on_host(const table *tab, const peer *p, shape size)
{
    test_case c = tab->o->settings;
    c.timed = true;
    REQUIRE(magma_queue_create_host(&c.queue) == 0 && case_open(tab->t, &c, size));
    const timing time = time_peer(tab->t, p, &c, tab->peers_have_run);
    case_free(&c);
    magma_queue_destroy(c.queue);
    return time;
}

static bool runs_elsewhere(const peer *p, const test_case *c)
{
    return p->kind == OPENBLAS && on_gpu(c->queue);
}

/* Returns the time of the fastest peer on the case's device. */
static double time_rivals(table *tab, const test_case *c, shape size)
{
    const int limit = tab->columns - 1;
    for (int i = 1; i < limit; i++)
        tab->times[i] = runs_elsewhere(tab->peers[i], c)
                            ? time_on_host(tab, tab->peers[i], size)
                            : time_peer(tab->t, tab->peers[i], c, tab->peers_have_run);
    tab->peers_have_run |= size.m > 0 && size.n > 0;
    if (tuning_count(&tab->o->tunings) == 1)
        retime_in_turns(tab->t, tab->peers, limit, c, tab->times);
    tab->times[limit] = time_limit(tab->t, c);
    double fastest = INFINITY;
    for (int i = 1; i < limit; i++)
        if (!runs_elsewhere(tab->peers[i], c))
            fastest = fmin(fastest, tab->times[i].warm);
    return fastest;
}

/* Checks the routine, and puts its time into times[0]. */
static verdict check_and_time(table *tab, test_case *c)
{
    const tester *t = tab->t;
    const options *o = tab->o;
    /* With a fresh input, the last timed call can serve as the check's second. */
    const bool timing_repeats = t->refills && !is_emulated();
    verdict v = o->check ? (timing_repeats ? case_check_once : case_check)(t, c, o->tolerance)
                         : status_verdict(c, t->call(c));
    tab->times[0] = time_routine(t, c);
    if (!v.fault && isnan(tab->times[0].warm) && !is_emulated())
        v.fault = "a timed call returned an error";
    if (!v.fault && o->check && timing_repeats && !case_fetch(c))
        v.fault = "a second call gave other bits";
    return v;
}

static bool refuse_size(test_case *c)
{
    printf("%8lld   too large for the device's memory   failed\n", (long long)c->m);
    case_free(c);
    return false;
}

static bool run_size(table *tab, shape size)
{
    const options *o = tab->o;
    test_case c = o->settings;
    c.timed = true;
    if (!case_open(tab->t, &c, size))
        return refuse_size(&c);
    bool ok = true;
    double fastest = INFINITY;
    for (int i = 0; i < tuning_count(&o->tunings); i++) {
        const char *tuning = tuning_apply(&o->tunings, i);
        const verdict v = check_and_time(tab, &c);
        if (v.fault == no_room)
            return refuse_size(&c);
        if (i == 0)
            fastest = time_rivals(tab, &c, size);
        print_row(tab, &c, tuning, v);
        ok = ok && !v.fault;
    }
    if (ok && isfinite(fastest) && tuning_count(&o->tunings) == 1) {
        tab->compared++;
        tab->log_speedups += log(fastest / tab->times[0].warm);
        tab->worst_speedup = fmin(tab->worst_speedup, fastest / tab->times[0].warm);
    }
    case_free(&c);
    return ok;
}

bool table_run(const tester *t, const options *o)
{
    table tab = {t, o, o->csv ? fopen(o->csv, "w") : NULL, .worst_speedup = INFINITY};
    if (o->csv && !tab.csv) {
        perror(o->csv);
        return false;
    }
    choose_columns(&tab);
    print_header(&tab);
    bool ok = true;
    for (size_t i = 0; i < o->sizes.count; i++)
        for (int64_t repeat = 0; repeat < o->repeats; repeat++)
            ok &= run_size(&tab, o->sizes.shapes[i]);
    if (tab.compared)
        printf("%% over the fastest peer: geometric mean %.3fx, worst %.3fx\n",
               exp(tab.log_speedups / tab.compared), tab.worst_speedup);
    const bool unwritten = tab.csv && ferror(tab.csv);
    if (tab.csv && (fclose(tab.csv) || unwritten)) {
        perror(o->csv);
        return false;
    }
    return ok;
}
