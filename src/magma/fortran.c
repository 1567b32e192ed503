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
