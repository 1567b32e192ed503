/* The non-symmetric eigenproblem: what does not depend on the precision. */
#pragma once

enum { MB_LEFT, MB_RIGHT, MB_SIDES };

/* The largest order. Balancing adds up n exponents in an int. */
enum { MB_GEEV_LARGEST = 200000 };

/* The info for a matrix with NaN or Inf, and for one whose QR iteration has reached its limit. */
enum { MB_SCHUR_NOT_FINITE = 1, MB_SCHUR_NOT_CONVERGED = 2 };

/* A balanced matrix's vectors are accurate in norm, but scaling can make their tiny elements the
 * largest of A's. So their residuals are checked and corrected in so many rounds. */
enum { MB_GEEV_ROUNDS = 5 };

/* The steps of schur/zschur_columns.h. */
typedef enum {
    MB_COPY_BALANCED,
    MB_COPY_PLAIN,
    MB_SUBSTITUTE,
    MB_UNBALANCE,
    MB_CORRECT,
    MB_CONCLUDE
} mb_schur_step_kind;
