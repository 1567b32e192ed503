/* What the tests that compare our errors with LAPACK's share. Errors are in units of rounding. */
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/choices.h"
#include "driver/options.h"
#include "driver/report.h"
#include "reference/eigenpairs.h"

/* Below this, a ratio says nothing. */
static const pair_errors negligible = {8, 8};
enum { EVERY_COLUMN_ORDER = 300 };

/* The program's one argument, if it has any. */
static inline int64_t order_from(int argc, char **argv, int least)
{
    int64_t n = is_emulated() ? 40 : 200;
    const char *text = argc > 1 ? argv[1] : "";
    if (argc > 2 || (argc == 2 && (!parse_integer(&text, least, 30000, &n) || *text))) {
        fprintf(stderr, "usage: %s [ORDER], with an order of %d to 30000\n", argv[0], least);
        exit(1);
    }
    return n;
}

static inline pair_errors in_units(pair_errors errors, element_type type)
{
    return (pair_errors){errors.residual / unit_roundoff(type),
                         errors.orthogonality / unit_roundoff(type)};
}

/* Prints a row of the table. Ours may be three times LAPACK's, or else negligible. */
static inline void report_beside_lapack(const char *routine, const char *method, const char *name,
                                        pair_errors our, pair_errors their)
{
    printf("%% | %s | %s | %-11s | %6.1f | %6.1f | %6.1f | %6.1f |\n", routine, method, name,
           our.residual, their.residual, our.orthogonality, their.orthogonality);
    if (isfinite(our.residual + our.orthogonality) &&
        !isfinite(their.residual + their.orthogonality)) {
        report_skip(name, "LAPACK fails on this matrix");
        return;
    }
    report(our.residual <= fmax(3 * their.residual, negligible.residual), "%s, %s: the residual",
           method, name);
    report(our.orthogonality <= fmax(3 * their.orthogonality, negligible.orthogonality),
           "%s, %s: the orthogonality", method, name);
}
