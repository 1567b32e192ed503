#include "magma/fortran.h"

#include <string.h>

static _Thread_local magma_int_t last_status;

void mb_fortran_keep_status(magma_int_t status)
{
    last_status = status;
}

magma_int_t magmaf_status_(void)
{
    return last_status;
}

void mb_fortran_text(char *output, size_t length, const char *text)
{
    memset(output, ' ', length);
    memcpy(output, text, strnlen(text, length));
}

/* The address of element i of a vector, and of element (i, j) of a matrix, both counted from 1. */
#define OFFSETS(letter, type)                                                                      \
    MB_PROCEDURE void magmaf_##letter##off1d_(intptr_t *element, const intptr_t *x,                \
                                              const magma_int_t *inc, const magma_int_t *i)        \
    {                                                                                              \
        *element = *x + ((intptr_t)*i - 1) * *inc * (intptr_t)sizeof(type);                        \
    }                                                                                              \
    MB_PROCEDURE void magmaf_##letter##off2d_(intptr_t *element, const intptr_t *A,                \
                                              const magma_int_t *lda, const magma_int_t *i,        \
                                              const magma_int_t *j)                                \
    {                                                                                              \
        *element = *A + (((intptr_t)*j - 1) * *lda + *i - 1) * (intptr_t)sizeof(type);             \
    }

OFFSETS(s, float)
OFFSETS(d, double)
OFFSETS(c, magmaFloatComplex)
OFFSETS(z, magmaDoubleComplex)
OFFSETS(i, magma_int_t)
