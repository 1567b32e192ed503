/* Stands in for the real MAGMA, and counts its calls. */
#include <stdlib.h>

int other_magma_calls;

int magma_init(void)
{
    other_magma_calls++;
    return 0;
}

int magma_malloc(void **ptr, size_t bytes)
{
    other_magma_calls++;
    *ptr = calloc(bytes, 1);
    return !*ptr;
}
