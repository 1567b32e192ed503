/* Each driver's wall time beside that of its device routine and plain copies.
 * @precisions normal z -> s d c */
#pragma once

#include <stdio.h>

#include "unit/zdrivers_case.h"

/* What a caller would write in place of the driver. */
static void compute_with_copies(const driver *d, const arguments *a, arrays x, magma_queue_t queue)
{
    const magma_int_t n = a->n, sides = POSITION(d, nrhs) ? a->nrhs : n;
    const magma_int_t columns = a->range == MagmaRangeI ? a->iu - a->il + 1 : n;
    const bool reads_pivots = d->op == GETRS || d->op == GETRI;
    if (POSITION(d, A))
        magma_zsetmatrix_async(n, n, a->A, n, x.A, n, queue);
    if (POSITION(d, B))
        magma_zsetmatrix_async(n, sides, a->B, n, x.B, n, queue);
    if (reads_pivots)
        magma_isetvector_async(n, a->ipiv, 1, x.ipiv, 1, queue);
    compute(d->op, a, x, queue);
    if (POSITION(d, A))
        magma_zgetmatrix_async(n, columns, x.A, n, a->A, n, queue);
    if (POSITION(d, B))
        magma_zgetmatrix_async(n, sides, x.B, n, a->B, n, queue);
    if (POSITION(d, ipiv) && !reads_pivots)
        magma_igetvector_async(n, x.ipiv, 1, a->ipiv, 1, queue);
    if (POSITION(d, w))
        magma_getvector_async(n, sizeof *x.w, x.w, 1, a->w, 1, queue);
    if (POSITION(d, e))
        magma_getvector_async(n - 1, sizeof *x.e, x.e, 1, a->e, 1, queue);
    if (POSITION(d, tau))
        magma_zgetvector_async(n, x.tau, 1, a->tau, 1, queue);
    magma_igetvector(2, x.mout, 1, a->mout, 1, queue);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median in ms, after two calls that size the scratch memory. x[0] keeps the input, x[1] is
 * for the call, and x[2] and x[3] are the same on the device. */
static double time_calls(const driver *d, const arguments *a, const arrays x[4], bool plain,
                         magma_queue_t queue)
{
    const magma_int_t calls = a->n <= 512 ? 9 : 3, cells = (magma_int_t)(x->bytes / sizeof *x->A);
    double times[9];
    for (int i = -2; i < calls; i++) {
        if (POSITION(d, A))
            memcpy(x[1].memory, x[0].memory, x->bytes);
        else
            magma_zcopyvector(cells, x[2].A, 1, x[3].A, 1, queue);
        const double start = magma_wtime();
        if (plain)
            compute_with_copies(d, a, x[3], queue);
        else
            REQUIRE(d->call(a) == 0);
        times[mb_max(i, 0)] = 1e3 * (magma_wtime() - start);
    }
    qsort(times, (size_t)calls, sizeof *times, by_value);
    return times[calls / 2];
}

/* Without a name, all but the second spellings. */
static void time_drivers(const char *only, magma_int_t n, bool pinned, magma_queue_t queue)
{
    const arrays x[] = {arrays_create(n, magma_malloc_cpu),
                        arrays_create(n, pinned ? magma_malloc_pinned : magma_malloc_cpu),
                        arrays_create(n, magma_malloc), arrays_create(n, magma_malloc)};
    for (const driver *d = drivers; d->name; d++) {
        const char *name = d->name + strlen("magma_");
        if (only ? strcmp(name, only) != 0
                 : POSITION(d, ngpu) || strstr(name, "2stage") || strstr(name, "native"))
            continue;
        const arguments a = arguments_for(d, n, 0, x[1], x[3]);
        fill(d, &a, x[0]);
        memcpy(x[1].ipiv, x[0].ipiv, (size_t)n * sizeof *a.ipiv);
        magma_zsetvector((magma_int_t)(x->bytes / sizeof *x->A), x[0].A, 1, x[2].A, 1, queue);
        const double plain = time_calls(d, &a, x, true, queue),
                     ours = time_calls(d, &a, x, false, queue);
        const bool is_within = ours <= 1.1 * plain + 0.1;
        printf("%-12s %6lld %9.3f %9.3f %6.2f", name, (long long)n, ours, plain, ours / plain);
        for (int order = 0; order <= 1024 && n <= 256 && POSITION(d, A); order += 1024) {
            set_host_order(order);
            printf(" %9.3f", time_calls(d, &a, x, false, queue));
        }
        set_host_order(-1);
        printf("  %s\n", is_within ? "within" : "over");
        report(is_within, "%s at order %lld takes more than 1.1 times the plain time and 0.1 ms",
               name, (long long)n);
    }
    magma_free_cpu(x[0].memory);
    pinned ? magma_free_pinned(x[1].memory) : magma_free_cpu(x[1].memory);
    magma_free(x[2].memory);
    magma_free(x[3].memory);
}

/* [--pinned] [--only NAME] ORDER... */
static void time_by_options(char **words, magma_queue_t queue)
{
    printf("%% ms: driver        n    driver     plain  ratio    on GPU   on host\n");
    const char *only = NULL;
    for (bool pinned = false; *words; words++) {
        char *end = NULL;
        const long n = strtol(*words, &end, 10);
        if (strcmp(*words, "--pinned") == 0)
            pinned = true;
        else if (strcmp(*words, "--only") == 0 && words[1])
            only = *++words;
        else if (!*end && n >= 1 && n <= 30000)
            time_drivers(only, (magma_int_t)n, pinned, queue);
        else
            report(false, "'%s' is not --pinned, --only NAME or an order up to 30000", *words);
    }
}
