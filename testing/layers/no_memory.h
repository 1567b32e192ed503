/* Lets a program deny the host back end its scratch memory, which comes from posix_memalign. */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

/* The program defines this. */
static bool lacks_memory(void);

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    *memptr = lacks_memory() ? NULL : aligned_alloc(alignment, (size / alignment + 1) * alignment);
    return *memptr ? 0 : ENOMEM;
}
