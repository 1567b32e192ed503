/* Times a routine for tools/bench_lapack.py: lapack_time NAME ORDER SECONDS
 * It prints the best time after the first call, or that of a LONG_CALL, and call_sum. */
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "calls.h"
#include "elements.h"

static void copy_arrays(const call *from, call *to)
{
    for (int k = 0; k < ARRAYS; k++)
        memcpy(to->arrays[k].data, from->arrays[k].data, from->arrays[k].bytes);
}

static bool time_order(int number, integer n, double seconds)
{
    call fresh = call_of(number, n), c = call_of(number, n);
    const double began = omp_get_wtime();
    call_run(&c);
    const double now = omp_get_wtime();
    double best = now - began > LONG_CALL ? now - began : INFINITY;
    while (!c.info &&
           (best == INFINITY || (best <= LONG_CALL && omp_get_wtime() < now + seconds))) {
        copy_arrays(&fresh, &c);
        const double start = omp_get_wtime();
        call_run(&c);
        best = fmin(best, omp_get_wtime() - start);
    }
    if (c.info)
        fprintf(stderr, "%s has given info %d at order %d\n", c.name, (int)c.info, (int)n);
    else
        printf("%.9f %.17g\n", best, call_sum(&c));
    call_free(&fresh);
    call_free(&c);
    return !c.info;
}

/* Without arguments, it lists the names. */
int main(int argc, char **argv)
{
    for (int number = 0; number < ROUTINES; number++) {
        char name[8];
        call_name(number, name);
        if (argc == 1)
            puts(name);
        if (argc == 4 && strcmp(name, argv[1]) == 0)
            return !time_order(number, atoi(argv[2]), atof(argv[3]));
    }
    return argc == 1 ? 0 : 2;
}
