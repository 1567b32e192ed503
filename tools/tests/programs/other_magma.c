/* Stands in for the real MAGMA, and counts its calls. */
#include <math.h>
#include <stdlib.h>

int other_magma_calls;

/* MAGMA computes its complex constants when it is loaded. */
double MAGMA_Z_NAN[2];

__attribute__((constructor)) static void compute_constants(void)
{
    MAGMA_Z_NAN[0] = MAGMA_Z_NAN[1] = NAN;
}

/* One of the routines that only MAGMA has. */
int magma_buildconnection_mgpu(void)
{
    return other_magma_calls++;
}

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
