/* The operands and the errors of the routines other than syr2k and her2k. */
#pragma once

#include "tile/tester.h"

enum { POTRF, POTRS, POSV, TRSM, GEMM, SYRK, HERK, ROUTINES };

/* `calls` has one function for each routine. */
int tile_routines_main(MORSE_enum dtyp, const char *name, const char *timed,
                       tile_call *const *calls, int argc, char **argv);

/* The same run, for one routine. */
static inline tile_run tile_run_of(const tile_run *run, int routine)
{
    tile_run other = *run;
    other.t = &run->t->routines[routine];
    return other;
}
