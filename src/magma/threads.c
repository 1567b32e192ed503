#include <limits.h>
#include <omp.h>

#include "host/openblas.h"
#include "index.h"
#include "magma_auxiliary.h"

magma_int_t magma_get_parallel_numthreads(void)
{
    return omp_get_max_threads();
}

void magma_set_omp_numthreads(magma_int_t threads)
{
    if (threads >= 1)
        omp_set_num_threads((int)mb_min(threads, INT_MAX));
}

magma_int_t magma_get_lapack_numthreads(void)
{
    return openblas_get_num_threads ? openblas_get_num_threads() : omp_get_max_threads();
}

void magma_set_lapack_numthreads(magma_int_t threads)
{
    if (!openblas_set_num_threads)
        magma_set_omp_numthreads(threads);
    else if (threads >= 1)
        openblas_set_num_threads((int)mb_min(threads, INT_MAX));
}
