/* A panel of the Hessenberg reduction.
 * @precisions normal z -> s d c */
#pragma once

#include "stack.h"

enum { MB_GEHRD_MOST_COLUMNS = 32 };

/* A is all from the row below the panel's first diagonal element on. The panel's reflectors are
 * I - V T V^H, and Y is A V T for the A before the panel, without its first column. */
typedef struct {
    mb_zmatrix A, V, T, Y;
    mb_zvector tau;
} mb_zgehrd_panel;

/* Completes column j - 1 of Y, which holds A v, and of T. Then, unless that was the last, brings
 * A's column j up to date and makes its reflector. */
MAGMA_EXTERN void mb_zgehrd_column(mb_call *call, const mb_zgehrd_panel *p, int j);
