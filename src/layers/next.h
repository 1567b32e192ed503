/* Finding the routine that a caller would have got without the layer. */
#pragma once

#include <stdbool.h>

/* Fortran takes every argument by address, and then the lengths of its strings. */
typedef void mb_fortran();

typedef struct {
    mb_fortran *routine;
    void *library; /* for dlsym */
    bool has_32_bits;
    unsigned long long loads; /* see mb_next_holds */
} mb_next;

/* `caller` is an address in its code. If there is no such routine, this ends the process as the
 * dynamic linker would. */
mb_next mb_find_next(const char *name, const void *caller);
/* False if it was chosen among all libraries, and the process has since loaded another. */
bool mb_next_holds(mb_next next);
/* Another routine, as the library of `next` sees it, or NULL. */
mb_fortran *mb_find_beside(mb_next next, const char *name);

/* Each layer defines this. It calls a routine of the library with small 64-bit integers, of which
 * the low halves come first, and has it store a 0 in `zero`. */
void mb_store_zero(void *library, long long *zero);
